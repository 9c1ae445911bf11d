/* The input files of the two contest problems. Every case is read before any is solved. */
#pragma once

#include "api/grid/alphabet.h"
#include "base/grid.h"

struct contest_case {
    struct grid grid;
    size_t k; /* for a board */
};

struct contest {
    struct contest_case *cases;
    size_t count, capacity;
};

/* Both fill a zeroed contest, which the caller frees in any case. */

/* SDUT 2410: the number of cases, then for each "n m" and n rows. */
bool contest_read_mines(struct span text, const struct alphabet *clues, struct contest *contest,
                        struct problem *problem);

/* POJ 1321: cases of "n k" and n rows, ended by "-1 -1". */
bool contest_read_boards(struct span text, struct contest *contest, struct problem *problem);

void contest_free(struct contest *contest);
