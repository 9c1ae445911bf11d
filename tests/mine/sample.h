/* Seeded puzzles, and the rules written out plainly. */
#pragma once

#include "mine/mine.h"

enum { RULES = MINE_MINESWEEPER + 1, MOST_COUNTED = 9 };

struct recipe {
    enum mine_rule rule;
    size_t rows, cols;
    double mines, hidden, marked; /* shares of the cells */
    bool has_total;
};

/* The indexes of the cells that the clue at `index` counts. Returns how many. */
size_t counted_cells(const struct mine_puzzle *puzzle, size_t index, size_t cells[MOST_COUNTED]);

struct grid random_layout(uint64_t *seed, const struct recipe *recipe);

/* A puzzle that the layout solves, with `explain` set. */
struct mine_puzzle puzzle_from(uint64_t *seed, const struct recipe *recipe,
                               const struct grid *layout);
struct mine_puzzle random_puzzle(uint64_t *seed, const struct recipe *recipe);

/* Changes one fact of that kind a little, if the puzzle has any. */
void spoil(uint64_t *seed, struct mine_puzzle *puzzle, int kind);

void puzzle_free(struct mine_puzzle *puzzle);
