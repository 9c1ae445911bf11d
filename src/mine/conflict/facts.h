/* Lists of a puzzle's facts. */
#pragma once

#include "mine/mine.h"

/* Start from the zero value. */
struct facts {
    struct mine_fact *items;
    size_t count, capacity;
};

void facts_add(struct facts *facts, struct mine_fact fact);

/* Adds the mark and the clue of a cell, where it has them. */
void facts_add_cell(struct facts *facts, const struct mine_puzzle *puzzle, struct cell at);

/* The grid that holds a clue's or a mark's value. */
static inline uint8_t *fact_value(const struct mine_puzzle *puzzle, struct mine_fact fact)
{
    const struct grid *grid = fact.kind == MINE_FACT_CLUE ? &puzzle->clues : &puzzle->known;
    return &grid_row(grid, fact.at.row)[fact.at.col];
}
