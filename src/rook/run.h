/* Carries out plans. run_marginals(), run_draws() and run_estimate() do what their namesakes in
 * `struct method` do, but answer in the rows, columns and cells of the board's source. */
#pragma once

#include "rook/plan.h"

/* Gives a plan and its steps the true threads, and their portions of `progress`, of which `seconds`
 * of estimated work are the whole. */
void run_prepare(struct plan *plan, unsigned threads, struct progress *progress, double seconds);

/* `values` holds hi + 1 zeros. The plan's goal may also be a count. */
void run_values(const struct plan *plan, struct wide *values);

/* For a method with more steps than it can keep plans for, which has priced a sample of them. Plans
 * a count as plan_step() does, and runs it with all of the plan's effort. `seconds` is what it is
 * expected to take. It stops the solve for want of memory if no plan fits. Any thread may call it.
 */
void run_late_count(const struct plan *plan, struct board board, size_t lo, size_t hi,
                    double seconds, mpz_t *counts);

/* How many such counts to run side by side, for the time that they take and the memory. */
unsigned run_late_threads(const struct plan *plan);

/* Adds to `marginals`, which is indexed by the cells of `source`. A NULL mix stands for `hi` rooks.
 */
void run_marginals(const struct plan *plan, const double *mix, const struct board *source,
                   double *marginals);

void run_draws(const struct plan *plan, struct draw *draws, size_t count);

/* `marginals` is as for run_marginals(), or NULL. */
struct estimate run_estimate(const struct plan *plan, const struct board *source,
                             double *marginals);
