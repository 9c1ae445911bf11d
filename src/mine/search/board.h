/* A puzzle as the search sees it: the cells that are proved, and what each clue still asks of the
 * open ones. A margin of safe cells without clues spares all code from checking for the edge. */
#pragma once

#include "mine/mine.h"

/* A cell's index, margin included. Offsets between spots wrap around. */
typedef uint32_t spot;

enum { BLOCK = 9 };

struct spots {
    spot *items;
    size_t count, capacity;
};

/* All zeros where there is no clue, or nothing is left of it. */
struct clue {
    uint16_t open;       /* bit i: the cell at offset around[i] counts, and is open */
    int8_t mines, safes; /* among those cells */
};

struct board {
    size_t rows, cols;
    spot stride, size;
    spot around[BLOCK]; /* the 3x3 block in reading order */
    unsigned shape;     /* the bits of that block that the rule counts */
    uint8_t *values;    /* MINE_UNKNOWN while a cell is open */
    struct clue *clues;
};

/* Every cell is open: neither marks nor the safety of a clue's own cell are applied. A clue that
 * is too high has negative `safes`. */
struct board board_new(const struct mine_puzzle *puzzle);
void board_free(struct board *board);

spot board_spot(const struct board *board, struct cell cell);
struct cell board_cell(const struct board *board, spot at);

void spots_add(struct spots *spots, spot at);

/* The spots around `centre` that the bits of `mask` pick. Returns how many. */
static inline size_t board_pick(const struct board *board, spot centre, unsigned mask,
                                spot picked[BLOCK])
{
    size_t count = 0;
    for (; mask; mask &= mask - 1)
        picked[count++] = centre + board->around[__builtin_ctz(mask)];
    return count;
}

/* The open cells that a clue counts. */
static inline size_t board_cells_of(const struct board *board, spot clue, spot cells[BLOCK])
{
    return board_pick(board, clue, board->clues[clue].open, cells);
}

/* The clues that count an open cell. */
static inline size_t board_clues_of(const struct board *board, spot cell, spot clues[BLOCK])
{
    size_t count = 0;
    for (unsigned mask = board->shape; mask; mask &= mask - 1) {
        clues[count] = cell + board->around[__builtin_ctz(mask)];
        count += board->clues[clues[count]].open != 0;
    }
    return count;
}

/* How many mines too many a layout, indexed by spot, gives a clue. */
static inline int board_excess(const struct board *board, const uint8_t *layout, spot clue)
{
    int excess = -board->clues[clue].mines;
    for (unsigned mask = board->clues[clue].open; mask; mask &= mask - 1)
        excess += layout[clue + board->around[__builtin_ctz(mask)]];
    return excess;
}
