/* The planner, and the interface of the methods that it chooses among. */
#pragma once

#include <gmp.h>

#include "base/random.h"
#include "rook/board.h"
#include "rook/costs.h"
#include "rook/effort.h"
#include "rook/rook.h"

/* Methods that could hand work on without end stop here, to bound the stack and the planning. */
enum { MAX_DEPTH = 16 };

/* What the plans for anything but a count are priced with, so that they are the same anywhere. */
enum { NOMINAL_THREADS = 2 };

/* About the placements of lo to hi rooks. For any goal but a count, no weight is negative. */
struct question {
    struct board board; /* tidy */
    size_t lo, hi;
    enum rook_goal goal;
    size_t samples;      /* ASK_DRAWS: how many */
    double tolerance;    /* ASK_ESTIMATE: the error that is aimed at */
    bool with_marginals; /* ASK_ESTIMATE: the marginals too, each within the tolerance */
    bool may_round;      /* the marginals may be off by 1e-9; true for all real weights */
    bool has_slack;      /* the request's board is from board_add_slack() */
    uint64_t seed;       /* for estimates, and for any trials in price() */
};

/* What the methods bid under. */
struct terms {
    struct budget budget;        /* for any goal but a count, with NOMINAL_THREADS */
    double *allowance;           /* the estimated seconds of searching that the planner has left */
    double to_beat;              /* the seconds that the best plan so far needs */
    const struct method *parent; /* whose step this is, or NULL */
    unsigned depth;              /* of steps within steps */
    bool *is_cut_short;          /* if not NULL, is set when a search ends for want of allowance */
    bool is_in_branch;           /* it is below a `branch`, which is not tried again */

    /* For a count in so many parts, or else 0. Then plans are priced for one part on one thread. */
    size_t parts;
};

/* One placement to be drawn. All its chance comes from `random`, a state for base/random.h. */
struct draw {
    size_t rooks; /* from lo to hi, and that many fit */
    uint64_t random;
    struct cell *cells; /* room for its rooks, in any order */
};

/* One of the parts that a count is split into. There may be more parts than a method has tasks. */
struct part {
    size_t index, count;
};

/* What one part adds to a count. It depends on the question and the part alone, and every part has
 * the same modulus and fingerprint. */
struct share {
    mpz_t *counts; /* hi + 1 zeros before. Those from lo to hi may get any sign and size. */

    /* If it stays 0, the parts' counts add up to r_k. Otherwise it exceeds twice the size of every
     * r_k, and they add up to r_k modulo it. */
    mpz_t modulus;

    uint64_t fingerprint; /* a plan_hash() of the choices that decide what each part adds up */
};

struct plan {
    struct question question;
    struct terms terms;

    /* The threads are those of the terms until run_prepare() gives the true number, on which the
     * answer must not depend. The portion is the plan's own work, without its steps. */
    struct effort effort;

    const struct method *method; /* NULL only where plan_choose() found no work to do */
    double seconds;              /* estimated wall time, steps included */
    double bytes;                /* of the tables that are needed at one time */
    double pieces;               /* the most parts that count_part() keeps busy, or 0 for any */
    bool is_spread;              /* every part does some of it, and the seconds are those of one */
    struct plan *steps; /* the questions that the method hands on; owned, boards included */
    size_t step_count;
    void *notes; /* one owned block that price() leaves for the work */
};

struct split;

/* A method is asked to price only the goals for which it has a function. It may assume that
 * lo <= hi <= rows, that hi is not 0, and for any goal but a count that hi rooks fit. */
struct method {
    const char *name;
    bool takes_weights;

    /* Fills in the plan for `plan->question`, or returns false if the method does not apply. */
    bool (*price)(struct plan *plan);

    /* `counts` holds hi + 1 zeros. Sets counts[k] to r_k from lo to hi; the rest is scratch. */
    void (*count)(const struct plan *plan, mpz_t *counts);

    /* Suppose k rooks stand with probability mix[k], for k from lo to hi. Sets marginals[cell],
     * which is 0 before, to the probability that the cell holds one, within one part in 10^13 if it
     * is above 1e-290. The caller sees to it that exactly the certain cells get 0 or 1. May be
     * called again. */
    void (*marginals)(const struct plan *plan, const double *mix, double *marginals);

    /* Fills in `count` draws, which is at most the question's samples. */
    void (*draw)(const struct plan *plan, struct draw *draws, size_t count);

    /* Comes as near to the tolerance as plan->seconds allow. `marginals` is as above, or NULL. */
    struct estimate (*estimate)(const struct plan *plan, double *marginals);

    /* Does one of so many even parts of count(), and reports that as all of its progress. */
    void (*count_part)(const struct plan *plan, struct part part, struct share *share);

    /* For a method with steps: says what count() makes of them, as parts/split.h describes. Without
     * this or count_part(), one part does all of the count. */
    void (*split)(const struct plan *plan, struct split *split);

    /* As count(), in floating point. On real weights it may also be called after marginals(). */
    void (*values)(const struct plan *plan, struct wide *values);
    bool takes_reals;
};

extern const struct method method_branch_ferrers;
extern const struct method method_branch_ties;
extern const struct method method_chain;
extern const struct method method_components;
extern const struct method method_components_real;
extern const struct method method_darts;
extern const struct method method_each;
extern const struct method method_exact;
extern const struct method method_factors;
extern const struct method method_few;
extern const struct method method_glynn;
extern const struct method method_glynn_real;
extern const struct method method_hessenberg;
extern const struct method method_hinge;
extern const struct method method_holes;
extern const struct method method_importance;
extern const struct method method_kinds;
extern const struct method method_minors;
extern const struct method method_nested;
extern const struct method method_partitions;
extern const struct method method_planar;
extern const struct method method_prune;
extern const struct method method_rejection;
extern const struct method method_ryser;
extern const struct method method_slack;
extern const struct method method_slices;
extern const struct method method_subsets;
extern const struct method method_sweep;

/* Whether the method has a function for the question's goal, and takes its weights. */
bool plan_may_ask(const struct method *method, const struct question *question);

/* A plan that is yet to be priced. */
struct plan plan_new(struct question question, struct terms terms, const struct method *method);

/* The best plan: one that is timely and fits if there is any, and among those the quickest. It
 * borrows the question's board, and may lower `hi` to the most rooks that fit. It has no method if
 * that is 0 or below `lo`, and takes infinite time if no method applies. */
struct plan plan_choose(struct question question, struct terms terms);

/* Plans the same goal on another board, which it tidies and takes over, as the next step of `plan`,
 * and adds the cost. The caller has made room in `plan->steps`. */
void plan_add_step(struct plan *plan, struct board board, size_t lo, size_t hi);

/* The same for another goal. */
void plan_add_step_for(struct plan *plan, enum rook_goal goal, struct board board, size_t lo,
                       size_t hi);

/* The same on other terms, such as a fraction of the time to beat. */
void plan_add_step_under(struct plan *plan, struct terms terms, enum rook_goal goal,
                         struct board board, size_t lo, size_t hi);

/* The plan of such a step, which is not added. The caller frees the plan, and its board. */
struct plan plan_step(const struct plan *plan, struct terms terms, enum rook_goal goal,
                      struct board board, size_t lo, size_t hi);

/* In a count in parts, turns the seconds of a plan with count_part() into those of one part. */
void plan_spread(struct plan *plan);

/* Replaces `best` by `bid` if that applies and is at least as good, and frees the other. */
void plan_keep_better(struct plan *best, struct plan *bid, bool applies);

/* Appends to `names` those of the plan's methods that it lacks, joined by '+', as far as they fit.
 */
void plan_name_methods(const struct plan *plan, char *names, size_t size);

/* The estimated time to copy a board and to plan for it, searches apart. */
double plan_look_seconds(const struct board *board);

/* Takes the estimated time of a search for a better plan from the allowance, if that has enough. */
bool plan_spend(const struct plan *plan, double seconds);

/* Notes that a search would have gone on with more allowance. */
void plan_cut_short(const struct plan *plan);

/* False only where the estimate is so far past the budget that the plan cannot finish. */
bool plan_is_timely(const struct plan *plan);

/* Whether its tables fit the budget's bytes. */
bool plan_fits(const struct plan *plan);

/* Whether it is at least as good as `other`, in the sense of plan_choose(). */
bool plan_is_better(const struct plan *plan, const struct plan *other);

/* The seconds of the quickest plan so far that fits: this one, or the one to beat. */
double plan_time_to_beat(const struct plan *plan);

/* How many of `threads` are worth starting for work that takes one of them `seconds`. */
unsigned plan_threads(unsigned threads, double seconds);

/* Reports that a further `fraction` of the method's own work is done. Any thread may call it. */
static inline void plan_progress(const struct plan *plan, double fraction)
{
    progress_add(plan->effort.progress, fraction * plan->effort.portion);
}

/* Tells whoever watches which method is at work. Returns false if the plan needs none. */
bool plan_begin(const struct plan *plan);

/* As a method's count(). */
void plan_count(const struct plan *plan, mpz_t *counts);

/* A count() for a method that has count_part(): the only part of one. */
void plan_count_by_parts(const struct plan *plan, mpz_t *counts);

/* Replaces a number by the one nearest to 0 that is congruent to it, unless the modulus is 0. */
void share_center(mpz_t number, const mpz_t modulus);

/* Adds a value to a hash. */
static inline uint64_t plan_hash(uint64_t hash, uint64_t value)
{
    hash = random_next(&hash) ^ value;
    return random_next(&hash);
}

void plan_free(struct plan *plan);
