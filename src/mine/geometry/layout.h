/* Layouts of mines: the clues that one gives, and whether it solves a puzzle. */
#pragma once

#include "mine/geometry/puzzle.h"

/* Three neighbouring rows of a layout. A row outside the board is all zeros. */
struct band {
    const uint8_t *above, *middle, *below;
    size_t cols;
};

/* Writes the clues of the band's middle row, modulo 256, on a plain board. They count 3x3 blocks,
 * or crosses if the blocks have no `corners`. */
void layout_count_band(bool corners, struct band band, uint8_t *restrict clues);

size_t layout_mines(const struct grid *layout);

/* Whether the layout agrees with all of the puzzle but its clues. */
bool layout_fits_all_but_clues(const struct mine_puzzle *puzzle, const struct grid *layout);

/* Whether the layout agrees with the whole puzzle. It shares no code with the engines. */
bool layout_solves(const struct mine_puzzle *puzzle, const struct grid *layout);

/* Aborts unless it does, or is no grid. A crash costs one request; a wrong layout would be
 * believed. */
void layout_check(const struct mine_puzzle *puzzle, const struct grid *layout);
