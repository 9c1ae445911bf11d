#include "mine/geometry/layout.h"

#include "base/alloc.h"

/* The loops over whole rows have no branches or early exits, so that the compiler vectorises them.
 */

/* What a column adds to the clues on either side of it. */
static inline uint8_t flank(bool corners, struct band band, size_t col)
{
    return (uint8_t)(band.middle[col] + (corners ? band.above[col] + band.below[col] : 0));
}

static inline void count_band(bool corners, struct band band, uint8_t *restrict clues)
{
    const size_t last = band.cols - 1;
    clues[0] = (uint8_t)(flank(true, band, 0) + (last ? flank(corners, band, 1) : 0));
    for (size_t col = 1; col < last; col++)
        clues[col] = (uint8_t)(flank(corners, band, col - 1) + flank(true, band, col) +
                               flank(corners, band, col + 1));
    if (last)
        clues[last] = (uint8_t)(flank(corners, band, last - 1) + flank(true, band, last));
}

void layout_count_band(bool corners, struct band band, uint8_t *restrict clues)
{
    if (corners)
        count_band(true, band, clues);
    else
        count_band(false, band, clues);
}

/* The mines in `count` cells that lie `step` apart. */
static inline size_t mines_along(const uint8_t *cells, size_t step, size_t count)
{
    size_t mines = 0;
    for (size_t i = 0; i < count; i++)
        mines += cells[i * step];
    return mines;
}

size_t layout_mines(const struct grid *layout)
{
    return mines_along(layout->cells, 1, grid_area(layout));
}

/* Whether `values` has the value of each entry of `wanted` that is not MINE_UNKNOWN. */
static bool matches(const uint8_t *wanted, const uint8_t *values, size_t count)
{
    uint8_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= (wanted[i] ^ values[i]) & (wanted[i] == MINE_UNKNOWN ? 0 : UINT8_MAX);
    return !differences;
}

static bool fits_lines(const size_t *totals, const uint8_t *cells, size_t lines, size_t line_step,
                       size_t length, size_t step)
{
    for (size_t line = 0; totals && line < lines; line++)
        if (totals[line] != MINE_NO_TOTAL &&
            totals[line] != mines_along(cells + line * line_step, step, length))
            return false;
    return true;
}

static bool fits_groups(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    for (size_t i = 0; i < puzzle->group_count; i++) {
        const struct mine_group group = puzzle->groups[i];
        size_t mines = 0;
        for (size_t k = 0; k < group.count; k++)
            mines += layout->cells[puzzle->group_cells[group.first + k]];
        if (mines < group.least || mines > group.most)
            return false;
    }
    return true;
}

bool layout_fits_all_but_clues(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    const size_t rows = layout->rows, cols = layout->cols;
    return matches(puzzle->known.cells, layout->cells, grid_area(&puzzle->known)) &&
           matches(puzzle->given.cells, layout->cells, grid_area(&puzzle->given)) &&
           (!puzzle->has_total || layout_mines(layout) == puzzle->total) &&
           fits_lines(puzzle->row_totals, layout->cells, rows, cols, cols, 1) &&
           fits_lines(puzzle->col_totals, layout->cells, cols, 1, rows, cols) &&
           fits_groups(puzzle, layout);
}

static bool fits_clues_one_by_one(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    const struct neighbourhood near =
        geometry_neighbourhood(&puzzle->geometry, layout->rows, layout->cols);
    for (struct cell at = {0, 0}; at.row < layout->rows; at.row++)
        for (at.col = 0; at.col < layout->cols; at.col++) {
            size_t cells[MOST_AROUND], missing = grid_row(&puzzle->clues, at.row)[at.col];
            if (missing == MINE_UNKNOWN)
                continue;
            for (size_t i = geometry_around(&near, at, cells); i--;)
                missing -= layout->cells[cells[i]];
            if (missing)
                return false;
        }
    return true;
}

static bool fits_clues_by_bands(const struct mine_puzzle *puzzle, const struct grid *layout,
                                bool corners)
{
    const size_t rows = layout->rows, cols = layout->cols;
    uint8_t *outside = alloc_zeroed(2, cols), *counts = outside + cols;
    bool fits = true;
    for (size_t row = 0; fits && row < rows; row++) {
        const uint8_t *middle = grid_row(layout, row);
        struct band band = {row ? middle - cols : outside, middle,
                            row + 1 < rows ? middle + cols : outside, cols};
        layout_count_band(corners, band, counts);
        fits = matches(grid_row(&puzzle->clues, row), counts, cols);
    }
    free(outside);
    return fits;
}

/* Whole rows at once are many times as fast, on the boards that allow it. */
static bool fits_clues(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    const struct geometry *geometry = &puzzle->geometry;
    const bool has_blocks =
        geometry_is_plain(geometry, MINE_SQUARE) || geometry_is_plain(geometry, MINE_MINESWEEPER);
    return has_blocks || geometry_is_plain(geometry, MINE_CROSS)
               ? fits_clues_by_bands(puzzle, layout, has_blocks)
               : fits_clues_one_by_one(puzzle, layout);
}

/* Whether every cell is 0 or 1, and 0 where the rule keeps a shown clue safe. */
static bool has_legal_cells(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    const size_t area = grid_area(layout);
    uint8_t bits = 0;
    for (size_t i = 0; i < area; i++)
        bits |= layout->cells[i];
    const size_t safe_area = geometry_has_safe_clues(&puzzle->geometry) ? area : 0;
    for (size_t i = 0; i < safe_area; i++)
        bits |= puzzle->clues.cells[i] == MINE_UNKNOWN ? 0 : 2 * layout->cells[i];
    return bits <= MINE_PRESENT;
}

bool layout_solves(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    return has_legal_cells(puzzle, layout) && layout_fits_all_but_clues(puzzle, layout) &&
           fits_clues(puzzle, layout);
}

void layout_check(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    if (layout->cells && !layout_solves(puzzle, layout))
        abort();
}
