/* The covered cell to open next, in a game whose total is known. */
#pragma once

#include "base/buffer.h"
#include "mine/play/position.h"

/* The best cell, and the next best few. */
enum { GUESS_CELLS = 4 };

struct candidate {
    struct cell at;
    double safety;
    double
        win; /* the exact chance to clear the board by perfect play from there, or 0 if unknown */
};

struct guess {
    struct candidate cells[GUESS_CELLS];
    size_t count;       /* 0 if every covered cell is a mine */
    struct buffer text; /* why the first is best; owned */
};

/* For arguments as those of position_init(), and false where that is. */
bool guess_find(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                const struct budget *budget, struct guess *guess);

/* Only the first cell of that, in a position that has one. A safe cell comes without `win`. */
struct candidate guess_best(const struct position *position);
