/* Recovers layouts of mines from facts that count them: the one entry for all questions about a
 * puzzle. */
#pragma once

#include <gmp.h>

#include "base/context.h"
#include "mine/geometry/puzzle.h"
#include "mine/hint/help.h"
#include "mine/search/solutions.h"

/* What is asked beside the verdict. */
struct mine_request {
    bool explain; /* the forced cells, or a conflict */
    bool count, marginals;
    bool samples; /* whether mine_next_sample() will be called */
    size_t list;  /* how many layouts, at most */
    size_t room;  /* how many the caller can hold: no more are searched for one by one */
    struct help_request help;
};

enum mine_status {
    MINE_ANSWERED,
    MINE_TOO_WIDE, /* to count within the budget's bytes */
    MINE_TOO_WIDE_TO_HELP,
};

struct mine_answer {
    enum mine_status status;
    struct solutions solutions;
    struct mine_facts conflict; /* for `explain`, if there is no layout: none can be spared */
    mpz_t count;
    /* In reading order, unless there is no layout. Each is right to 12 digits, and is 0 or 1 only
     * if that is certain: any other is at least 1e-300. */
    double *marginals;
    size_t listed;
    bool may_list_more; /* `listed` is past the room, and is not known to be all */
    struct help help;

    /* Samples and lists can be large, so their layouts are made one at a time. */
    struct layouts *all, *some;
    uint64_t seed;
};

/* The answer depends on the puzzle, the request, the seed and the budget's bytes alone. The puzzle
 * must outlive it. Every layout is checked against the puzzle. */
struct mine_answer mine_solve(const struct mine_puzzle *puzzle, const struct mine_request *request,
                              const struct context *context);

/* Any layout of a puzzle that has one, all being equally likely. */
struct grid mine_next_sample(struct mine_answer *answer);

/* The layout at a place in the list, which is below `listed`. */
struct grid mine_listed(struct mine_answer *answer, size_t place);

void mine_answer_free(struct mine_answer *answer);
