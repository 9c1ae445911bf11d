/* Full placements without short cycles, where the rows and the columns are the same people. */
#pragma once

#include "rook/diagram.h"

/* As rook_solve(), for a request with a min_cycle above 2, on a square board. It has no estimate,
 * and a count only without weights. */
struct rook_answer cycles_solve(const struct matrix *matrix, const struct rook_request *request,
                                const struct context *context);

/* What follows is for the folder itself. */

/* A person is numbered by their row. */
struct group {
    struct board board;      /* the cells that some full placement uses; no line is empty */
    const uint32_t *own_col; /* of each person */
    uint32_t *person;        /* of each column */
    size_t shortest;         /* the cycle that is allowed: everyone, or at most half of them */
};

/* The rule for a decision diagram. Release its `context` with free(). */
struct diagram_rule group_rule(const struct group *group, const struct sequence *sequence);

/* The cycles that are too short, where each person takes the column in `col_of`. */
struct short_cycles {
    size_t count, member; /* some person on one of them */
} group_short_cycles(const struct group *group, const uint32_t *col_of);

/* Fair draws, of which those without a short cycle are kept. */
struct filter {
    /* Set by the caller, with the rest zero. */
    const struct matrix *matrix;
    const struct group *group;
    const struct context *context;
    size_t wanted;
    uint64_t random;

    double trials, seconds; /* so far, the latter by estimate */
    struct placements kept; /* for the caller to free */
    size_t room;
    struct rook_answer latest; /* the planner's; it owns nothing */
};

/* For one loop without weights: keeps random loops that meet no hole (Sattolo's shuffle), for as
 * long as that is the quicker way. */
void filter_shuffle(struct filter *filter);

/* Goes on until it has all, or has taken `seconds` in all. Returns whether it has all. */
bool filter_run(struct filter *filter, double seconds);

/* The seconds that it seems to need in all; INFINITY if there is no hope. */
double filter_seconds(const struct filter *filter);

/* A local search for distinct placements. They are not fair draws. */
struct patching {
    const struct group *group;
    uint32_t *col_of, *row_of, *before; /* the last is a copy of the first two */
    struct short_cycles faults;
    uint64_t random;
    double seconds; /* so far, by estimate */
    struct placements found;
    size_t room;
    struct states hashes; /* of those found */
};

/* Starts from any full placement. */
struct patching patching_new(const struct group *group, const uint32_t *col_of);
void patching_free(struct patching *patching);

/* Goes on until it has found `most`, or has taken `seconds` in all. Returns how many it has. */
size_t patching_run(struct patching *patching, size_t most, double seconds);
