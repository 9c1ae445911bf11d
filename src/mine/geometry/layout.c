#include "mine/layout.h"

#include "base/alloc.h"

/* The loops here have no branches or early exits, so that the compiler vectorises them. */

/* What a column adds to the clues on either side of it. */
static inline uint8_t flank(enum mine_rule rule, struct band band, size_t col)
{
    uint8_t corners = (uint8_t)(band.above[col] + band.below[col]);
    return (uint8_t)(band.middle[col] + (rule == MINE_CROSS ? 0 : corners));
}

static inline void count_band(enum mine_rule rule, struct band band, uint8_t *restrict clues)
{
    const size_t last = band.cols - 1;
    clues[0] = (uint8_t)(flank(MINE_SQUARE, band, 0) + (last ? flank(rule, band, 1) : 0));
    for (size_t col = 1; col < last; col++)
        clues[col] = (uint8_t)(flank(rule, band, col - 1) + flank(MINE_SQUARE, band, col) +
                               flank(rule, band, col + 1));
    if (last)
        clues[last] = (uint8_t)(flank(rule, band, last - 1) + flank(MINE_SQUARE, band, last));
}

void layout_count_band(enum mine_rule rule, struct band band, uint8_t *restrict clues)
{
    if (rule == MINE_CROSS)
        count_band(MINE_CROSS, band, clues);
    else
        count_band(MINE_SQUARE, band, clues);
}

size_t layout_mines(const struct grid *layout)
{
    size_t mines = 0;
    for (size_t i = 0; i < grid_area(layout); i++)
        mines += layout->cells[i];
    return mines;
}

/* Whether `values` has the value of each entry of `wanted` that is not MINE_UNKNOWN. */
static bool matches(const uint8_t *wanted, const uint8_t *values, size_t count)
{
    uint8_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= (wanted[i] ^ values[i]) & (wanted[i] == MINE_UNKNOWN ? 0 : UINT8_MAX);
    return !differences;
}

bool layout_fits_marks_and_total(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    return matches(puzzle->known.cells, layout->cells, grid_area(&puzzle->known)) &&
           (!puzzle->has_total || layout_mines(layout) == puzzle->total);
}

static bool fits_clues(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    const size_t rows = layout->rows, cols = layout->cols;
    uint8_t *outside = alloc_zeroed(2, cols), *counts = outside + cols;
    bool fits = true;
    for (size_t row = 0; fits && row < rows; row++) {
        const uint8_t *middle = grid_row(layout, row);
        struct band band = {row ? middle - cols : outside, middle,
                            row + 1 < rows ? middle + cols : outside, cols};
        layout_count_band(puzzle->rule, band, counts);
        fits = matches(grid_row(&puzzle->clues, row), counts, cols);
    }
    free(outside);
    return fits;
}

/* Whether every cell is 0 or 1, and 0 where the rule keeps a shown clue safe. */
static bool has_legal_cells(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    const size_t area = grid_area(layout);
    uint8_t bits = 0;
    for (size_t i = 0; i < area; i++)
        bits |= layout->cells[i];
    for (size_t i = 0; puzzle->rule == MINE_MINESWEEPER && i < area; i++)
        bits |= puzzle->clues.cells[i] == MINE_UNKNOWN ? 0 : 2 * layout->cells[i];
    return bits <= MINE_PRESENT;
}

bool layout_solves(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    return has_legal_cells(puzzle, layout) && layout_fits_marks_and_total(puzzle, layout) &&
           fits_clues(puzzle, layout);
}

void layout_check(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    if (layout->cells && !layout_solves(puzzle, layout))
        abort();
}
