/* Seeded puzzles, and the rules written out plainly. */
#pragma once

#include "mine/geometry/puzzle.h"

/* The plain rules, which count crosses or blocks, come first. */
enum { PLAIN_RULES = MINE_MINESWEEPER + 1, RULES = MINE_KNIGHT + 1, MOST_COUNTED = 9 };

struct recipe {
    enum mine_rule rule;
    size_t rows, cols;
    double mines, hidden, marked; /* fractions of the cells */
    bool has_total;
    bool
        any_board; /* by chance it wraps, and has neighbours, line totals, groups and given cells */
};

/* The indexes of the cells that the clue at `index` counts. Returns how many. */
size_t counted_cells(const struct mine_puzzle *puzzle, size_t index, size_t cells[MOST_COUNTED]);

/* Some cells, by index, that hold `least` to `most` mines. */
struct bounded {
    struct ids cells;
    size_t least, most;
};

/* Calls `visit` with all that a puzzle says but its total. */
void visit_bounds(const struct mine_puzzle *puzzle, void (*visit)(void *state, struct bounded *),
                  void *state);

struct grid random_layout(uint64_t *seed, const struct recipe *recipe);

/* A puzzle that the layout solves. */
struct mine_puzzle puzzle_from(uint64_t *seed, const struct recipe *recipe,
                               const struct grid *layout);
struct mine_puzzle random_puzzle(uint64_t *seed, const struct recipe *recipe);

/* Adds a group of these cells, by index. */
void add_group(struct mine_puzzle *puzzle, const uint32_t *cells, size_t count, size_t least,
               size_t most);

/* Changes one fact of that kind a little, if the puzzle has any. */
void spoil(uint64_t *seed, struct mine_puzzle *puzzle, int kind);
