/* Holds any method's answer to any goal against the enumeration of all placements. */
#pragma once

#include "rook/plan.h"

/* Takes over a grid, and gives each of its cells a weight from `least` to `most`, other than 0. */
struct matrix oracle_weighted(struct grid grid, int64_t least, int64_t most, uint64_t *seed);

/* The plan of one method, or of the planner for NULL. `hi` is cut to the most rooks that fit, and
 * the plan's method is NULL if there is nothing to do or the method does not apply. */
struct plan oracle_plan(const struct method *method, const struct matrix *matrix,
                        enum rook_goal goal, size_t lo, size_t hi, size_t samples);
void oracle_plan_free(struct plan *plan);

/* Whether the method, or the planner for NULL, applies. If so, asserts that it answers rightly:
 * - counts exactly, and marginals for an uneven mix within 1e-12;
 * - draws, of all k in turn, that are valid, the same on one thread and three, and that pass
 *   tests of their cells' and their placements' frequencies;
 * - an estimate within twice its error, and its marginals within the tolerance.
 * The board should have at most some 100,000 placements of up to `hi` rooks. */
bool oracle_check(const struct method *method, const struct matrix *matrix, enum rook_goal goal,
                  size_t lo, size_t hi);
