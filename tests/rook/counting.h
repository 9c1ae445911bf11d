/* Ways for the tests to count, and to compare. */
#pragma once

#include "rook/plan.h"
#include "rook/rook.h"

/* r_lo to r_hi, each at its own k. */
struct rook_numbers {
    size_t lo, hi;
    mpz_t *at;
};

extern const struct budget AMPLE;

/* A matrix that borrows the grid. */
#define MATRIX(of) (&(struct matrix){.rows = (of).rows, .cols = (of).cols, .grid = (of)})

/* Asks the public interface for r_lo if lo = hi, and else for all k. */
struct rook_answer answer_for(const struct grid *board, size_t lo, size_t hi,
                              const struct budget *budget);

size_t shorter_side(const struct grid *board);

/* Tries every placement. */
struct rook_numbers count_by_search(const struct grid *board);

/* Goes through the longer side with a GMP integer for each subset of the shorter one. */
struct rook_numbers count_plainly(const struct grid *board);

/* The closed form for a board that is all cells. */
struct rook_numbers count_full_board(size_t rows, size_t cols);

/* Through the planner, which must not decline. */
struct rook_numbers count_planned(const struct grid *board, size_t lo, size_t hi);

/* The plan of one method for the tidied board, with `hi` cut to its rows. Its method is NULL if it
 * does not apply. */
struct plan forced_plan(const struct method *method, const struct grid *board, size_t lo, size_t hi,
                        unsigned threads);
struct rook_numbers count_forced(const struct plan *plan);
void forced_plan_free(struct plan *plan);

/* Whether the method applies. If so, asserts that it gives the expected counts from lo to hi. */
bool check_method(const struct method *method, const struct grid *board, size_t lo, size_t hi,
                  const struct rook_numbers *expected);

/* Asserts that `actual` agrees with `expected` over its own range, and frees it. */
void assert_counts(struct rook_numbers actual, const struct rook_numbers *expected);
void counts_free(struct rook_numbers *counts);

/* An AMPLE budget, a fresh allowance and nothing to beat. */
struct terms ample_terms(void);
