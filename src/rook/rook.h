/* Answers questions about the placements of non-attacking rooks on a board. A placement weighs the
 * product of its cells. The folder's only public header. */
#pragma once

#include <gmp.h>
#include <stdbool.h>

#include "base/context.h"
#include "base/matrix.h"
#include "base/wide.h"

/* The questions that need a plan. */
enum rook_goal {
    ASK_COUNT,     /* r_k, the total weight of the placements of k rooks */
    ASK_VALUES,    /* the same in floating point, within one part in 10^9 */
    ASK_MARGINALS, /* the probability of each cell */
    ASK_DRAWS,     /* some placements, each with exactly its probability */
    ASK_ESTIMATE,  /* r_k within a tolerance */
    ROOK_GOALS,
    ASK_LIST = ROOK_GOALS /* has no plan, but may be declined under a rule on cycles */
};

/* Only `count` and `cover` go with all k. Chance needs weights that are not negative. */
struct rook_request {
    enum { ROOKS_ALL, ROOKS_GIVEN, ROOKS_MOST, ROOKS_ANY } rooks; /* any: every size together */
    size_t k;                                                     /* ROOKS_GIVEN: any number */
    bool count, probabilities, estimate, example, cover;
    bool real; /* `values` replace `counts`, and probabilities may be off by 1e-9 */
    double tolerance;
    size_t samples, list;

    /* If not NULL, this is told the estimated seconds before the work begins. */
    void (*on_price)(void *listener, double seconds);
    void *listener;

    /* At most one of these two rules. Their headers say which questions go with them. */
    const uint32_t *capacity; /* of each row and then each column, or NULL for 1 */
    size_t min_cycle;         /* 0, or from 3: the fewest people in a cycle, */
    const uint32_t *own_col;  /* where this column is the same person as each row */
};

enum rook_outcome {
    ROOK_ANSWERED,
    ROOK_TOO_SLOW,  /* the best plan's estimate is far past the budget's seconds */
    ROOK_TOO_LARGE, /* a plan would be quick enough, but none such fits the budget's bytes */
    ROOK_TOO_VAGUE, /* the estimate's error is above the tolerance */
    ROOK_IMPATIENT  /* a trial run would not finish */
};

struct estimate {
    double log_value; /* the natural logarithm */
    double error;     /* the 99% interval is value * (1 +- error); INFINITY if there is none */
};

/* Stands for any probability that is not 0, but is smaller or was never met by an estimate. */
#define LEAST_PROBABILITY 1e-300

#define NO_ROW SIZE_MAX

/* Placements with room for k rooks each, in order of rows. With ROOKS_ANY, a shorter one ends at
 * the first cell whose row is NO_ROW. */
struct placements {
    size_t count;
    struct cell *cells;
};

struct rook_answer {
    enum rook_outcome outcome;
    char method[64]; /* the methods used or considered: lower-case names joined by '+' */

    /* The plan that was declined, or else all plans together. Either figure may be INFINITY. */
    enum rook_goal declined;
    double seconds, bytes;
    bool is_cut_short; /* the search for a plan was, so that a longer limit may find a better one */

    /* What was asked, when answered. */
    size_t k;
    mpz_t *counts; /* r_k alone, or r_0 up to that for the shorter side */
    struct wide *values;
    size_t size;
    double *probabilities; /* of every square in reading order; NULL if k rooks do not fit */
    struct estimate estimate;
    struct placements example, samples, list;
    bool *cover; /* for each row and then each column, whether it is in the cover */
};

/* Declines only what could not have finished, before any of the work, and takes a small fraction of
 * the budget to find out. */
struct rook_answer rook_solve(const struct matrix *board, const struct rook_request *request,
                              const struct context *context);

void rook_answer_free(struct rook_answer *answer);
