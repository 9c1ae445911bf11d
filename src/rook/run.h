/* Carries out plans for probabilities, draws and estimates. Each function does what its namesake in
 * `struct method` does, but answers in the rows, columns and cells of the board's source. */
#pragma once

#include "rook/plan.h"

/* Gives a plan and its steps the true threads, and their portions of `progress`, of which `seconds`
 * of estimated work are the whole. */
void run_prepare(struct plan *plan, unsigned threads, struct progress *progress, double seconds);

/* `values` holds hi + 1 zeros. The plan's goal may also be a count. */
void run_values(const struct plan *plan, struct wide *values);

/* Adds to `marginals`, which is indexed by the cells of `source`. A NULL mix stands for `hi` rooks.
 */
void run_marginals(const struct plan *plan, const double *mix, const struct board *source,
                   double *marginals);

void run_draws(const struct plan *plan, struct draw *draws, size_t count);

/* `marginals` is as for run_marginals(), or NULL. */
struct estimate run_estimate(const struct plan *plan, const struct board *source,
                             double *marginals);
