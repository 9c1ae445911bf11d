/* Reasoning by a few facts at a time, written out plainly: it tries every layout of small boards.
 * A set of cells is a mask with a bit for each, in reading order. */
#pragma once

#include "mine/hint/walkthrough.h"

enum { MOST_CELLS = 16, MOST_SUMS = 2 * MOST_CELLS + 8 };

struct sum {
    unsigned cells;
    size_t least, most;
};

struct knowledge {
    unsigned board, closed, mines; /* the mines are among the closed cells */
    struct sum facts[MOST_SUMS];
    size_t count;
};

struct sum sum_of(const struct mine_puzzle *puzzle, struct mine_fact fact);

/* The puzzle's givens and facts. */
struct knowledge knowledge_of(const struct mine_puzzle *puzzle);

/* Whether mines in these open cells, and in no others, meet the facts. */
bool meets(const struct knowledge *known, const struct sum *facts, size_t count, unsigned mines);

/* The open cells that have one value in all layouts of the closed cells and these facts, of which
 * there must be some. `mines` gets the mines among them. */
unsigned certain_cells(const struct knowledge *known, const struct sum *facts, size_t count,
                       unsigned *mines);

/* Closes the cells that follow in one step at that grade. Returns whether there were any. */
bool take_step(struct knowledge *known, enum mine_grade grade);

/* Whether steps at that grade close every cell. */
bool is_settled_by(const struct mine_puzzle *puzzle, enum mine_grade grade);
