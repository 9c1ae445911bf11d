/* The planner, and the interface of the methods that it chooses among. */
#pragma once

#include <gmp.h>

#include "base/budget.h"
#include "rook/board.h"

/* The rook numbers r_lo to r_hi of a tidy board. */
struct job {
    struct board board;
    size_t lo, hi;
    struct budget budget;
    double deadline;             /* the clock_now() after which planning does only what it must */
    const struct method *parent; /* whose step this is, or NULL */
    unsigned depth;
};

struct plan {
    struct job job;
    const struct method *method; /* NULL if not even `lo` rooks fit */
    double seconds;              /* estimated wall time, steps included */
    double bytes;                /* of the largest table */
    struct plan *steps;          /* the jobs that the method hands on; owned, boards included */
    size_t step_count;
    void *notes; /* one owned block that price() leaves for count() */
};

/* A method may assume that lo <= hi <= rows. Every constant in a price was measured on a 2.45 GHz
 * AMD EPYC (Zen 3) with AVX2. */
struct method {
    const char *name;

    /* Fills in the plan for `plan->job`, or returns false if the method does not apply. Another
     * method needs `rival` seconds, so pricing should take much less than that. */
    bool (*price)(struct plan *plan, double rival);

    /* `counts` holds hi + 1 zeros. Sets counts[k] to r_k from lo to hi; the rest is scratch. */
    void (*count)(const struct plan *plan, mpz_t *counts);
};

extern const struct method method_subsets, method_nested, method_chain, method_few, method_ryser,
    method_glynn, method_kinds, method_sweep, method_parts, method_prune, method_holes;

/* The best plan: one that is timely and fits if there is any, and among those the quickest. It
 * borrows the job's board, and may lower `hi` to the most rooks that fit. */
struct plan plan_choose(struct job job);

/* Plans the counting of another board, which it tidies and takes over, as the next step of `plan`,
 * and adds the cost. The caller has made room in `plan->steps`. */
void plan_add_step(struct plan *plan, struct board board, size_t lo, size_t hi);

/* False only where the estimate is so far past the budget that the plan cannot finish. */
bool plan_is_timely(const struct plan *plan);
bool plan_fits(const struct plan *plan);

/* How many threads are worth starting for work that takes one of them `seconds`. */
unsigned plan_threads(const struct plan *plan, double seconds);

/* As a method's count(). */
void plan_count(const struct plan *plan, mpz_t *counts);
void plan_free(struct plan *plan);
