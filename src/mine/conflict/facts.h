/* Lists of a puzzle's facts. */
#pragma once

#include "mine/mine.h"

/* Start from the zero value. */
struct facts {
    struct mine_fact *items;
    size_t count, capacity;
};

void facts_add(struct facts *facts, struct mine_fact fact);

/* The clues and marks from `first` to before the row and the column of `end`, in reading order. */
struct facts facts_between(const struct mine_puzzle *puzzle, struct cell first, struct cell end);

/* Where a puzzle keeps a clue or a mark. */
static inline uint8_t *fact_value(const struct mine_puzzle *puzzle, struct mine_fact fact)
{
    const struct grid *grid = fact.kind == MINE_FACT_CLUE ? &puzzle->clues : &puzzle->known;
    return &grid_row(grid, fact.at.row)[fact.at.col];
}
