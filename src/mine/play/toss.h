/* Coin tosses, the "50/50s" of a game. A toss is a set of cells with two sides, of which one holds
 * mines and the other none. Every observer counts as many cells of each side, but for a few covered
 * ones, its witnesses. If those are mines as well, no clue will ever tell the two ways apart. */
#pragma once

#include "mine/play/chain.h"

enum { TOSS_CELLS = 8, TOSS_WITNESSES = 3, MOST_TOSSES = 64 };

struct toss {
    size_t size, witnesses;
    uint32_t cells[TOSS_CELLS + TOSS_WITNESSES]; /* its own, and then the witnesses */
    bool sides[TOSS_CELLS];
    bool is_certain; /* every layout has one of its two ways */
};

struct tosses {
    struct toss items[MOST_TOSSES];
    size_t count;
    /* By undecided cell: its safety, among the layouts that tosses do not lose in any case. That is
     * 1 for a cell of a toss that is certain to come. */
    double *worth;
};

/* Finds the small tosses that may be likely enough to matter. The caller frees `worth`. */
void tosses_find(struct chain *chain, struct tosses *tosses);
