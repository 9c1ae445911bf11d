/* The layouts of a puzzle, found by solving it again and again with more marks. That suits puzzles
 * that have few, however wide they are, and fully clued ones. */
#pragma once

#include <gmp.h>

#include "mine/questions/verdict.h"

/* One layout, and lines that flip independently of each other in the cells that are not forced. */
struct family {
    struct grid layout, forced; /* `forced` is no grid if there are no such lines */
    bool by_cols;               /* whether a cell where two lines cross flips with its column */
    size_t *bits;               /* by line that flips: how many before it do */
    size_t flips;
};

/* Start from the zero value. */
struct families {
    struct family *items;
    size_t count, capacity;
};

/* Adds the layouts of a puzzle that has some, and adds their number to `count`. Stops early once
 * that is at least `enough`, unless that is 0. */
void families_find(struct families *families, const struct mine_puzzle *puzzle, size_t enough,
                   mpz_t count);

/* The same for a puzzle whose only layout is known. */
void families_add_layout(struct families *families, const struct grid *layout, mpz_t count);

void families_free(struct families *families);

/* Writes each cell's probability of a mine, in reading order. */
void families_marginals(const struct families *families, double *marginals);

/* The layout with that rank, which is below the count. */
struct grid families_layout(const struct families *families, mpz_srcptr rank);
