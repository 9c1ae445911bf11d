#include "mine/linear/lattice.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"

enum { PERIOD = 3 };

int lattice_wave(size_t index)
{
    static const int WAVE[PERIOD] = {1, -1, 0};
    return WAVE[index % PERIOD];
}

/* Undoes the sum of three, along each row and then down the columns. */
static struct grid base_of(const struct grid *clues)
{
    struct grid base = grid_new(clues->rows + 1, clues->cols + 1);
    for (size_t row = 0; row < clues->rows; row++) {
        const uint8_t *given = grid_row(clues, row);
        const uint8_t *above = grid_row(&base, row ? row - 1 : 0), *middle = grid_row(&base, row);
        uint8_t *below = grid_row(&base, row + 1), left = 0, here = 0;
        for (size_t col = 1; col < base.cols; col++) {
            uint8_t right = (uint8_t)(given[col - 1] - left - here);
            below[col] = (uint8_t)(right - above[col] - middle[col]);
            left = here;
            here = right;
        }
    }
    return base;
}

struct lattice lattice_new(const struct mine_puzzle *puzzle)
{
    struct lattice lattice = {.puzzle = puzzle, .base = base_of(&puzzle->clues)};
    lattice.count = lattice.base.rows + lattice.base.cols;
    lattice.levels = alloc_array(lattice.count, sizeof *lattice.levels);
    lattice.stack = alloc_array(lattice.count, sizeof *lattice.stack);
    return lattice;
}

void lattice_free(struct lattice *lattice)
{
    free(lattice->stack);
    free(lattice->levels);
    grid_free(&lattice->base);
}

/* What a cell's two lines add to its base. */
static uint8_t shift_at(const struct lattice *lattice, struct cell at, int row_level, int col_level)
{
    const int down = lattice_wave(at.row), across = lattice_wave(at.col);
    const int a = (col_level == HIGH) != (across < 0), b = (row_level == HIGH) != (down > 0);
    return (uint8_t)(down * a + across * b - down * across * lattice->corner);
}

static bool marks_allow(const struct grid *marks, struct cell at, uint8_t value)
{
    return !marks->cells || grid_row(marks, at.row)[at.col] != !value;
}

bool lattice_allows(const struct lattice *lattice, struct cell at, int row_level, int col_level)
{
    const uint8_t value = (uint8_t)(grid_row(&lattice->base, at.row)[at.col] +
                                    shift_at(lattice, at, row_level, col_level));
    if (at.row + 1 == lattice->base.rows || at.col + 1 == lattice->base.cols)
        return value == MINE_SAFE;
    return value <= MINE_PRESENT && marks_allow(&lattice->puzzle->known, at, value) &&
           marks_allow(&lattice->puzzle->given, at, value);
}

struct cell lattice_crossing(const struct lattice *lattice, size_t line, size_t index)
{
    const size_t rows = lattice->base.rows;
    return line < rows ? (struct cell){line, index} : (struct cell){index, line - rows};
}

static void narrow(struct lattice *lattice, size_t line, int levels)
{
    assert(levels && !(levels & ~lattice->levels[line]));
    if (lattice->levels[line] != levels)
        lattice->stack[lattice->stacked++] = line;
    lattice->levels[line] = (uint8_t)levels;
}

/* Drops the levels that a cell rules out. False if it rules out all. */
static bool revise(struct lattice *lattice, struct cell at)
{
    const size_t column = lattice->base.rows + at.col;
    const uint8_t row_levels = lattice->levels[at.row], col_levels = lattice->levels[column];
    int row_kept = 0, col_kept = 0;
    for (int row_level = LOW; row_level <= HIGH; row_level++)
        for (int col_level = LOW; col_level <= HIGH; col_level++)
            if (row_levels & row_level && col_levels & col_level &&
                lattice_allows(lattice, at, row_level, col_level)) {
                row_kept |= row_level;
                col_kept |= col_level;
            }
    if (!row_kept)
        return false;
    narrow(lattice, at.row, row_kept);
    narrow(lattice, column, col_kept);
    return true;
}

/* Cells between decided lines, which are nearly all, are left to the check of the whole layout. */
static bool revise_line(struct lattice *lattice, size_t line, size_t end)
{
    const uint8_t *others =
        line < lattice->base.rows ? lattice->levels + lattice->base.rows : lattice->levels;
    for (size_t index = 0; index < end; index++) {
        if (lattice->levels[line] != EITHER) {
            const uint8_t *undecided = memchr(others + index, EITHER, end - index);
            if (!undecided)
                break;
            index = (size_t)(undecided - others);
        }
        if (!revise(lattice, lattice_crossing(lattice, line, index)))
            return false;
    }
    return true;
}

/* Revises each cell in reading order, and again the earlier cells of a line that gets its level. */
bool lattice_settle(struct lattice *lattice)
{
    const size_t rows = lattice->base.rows;
    memset(lattice->levels, EITHER, lattice->count);
    lattice->levels[0] = lattice->corner ? LOW : HIGH;
    lattice->levels[rows] = lattice->corner ? HIGH : LOW;
    lattice->stacked = 0;
    for (size_t row = 0; row < rows; row++) {
        if (!revise_line(lattice, row, lattice->base.cols))
            return false;
        while (lattice->stacked) {
            const size_t line = lattice->stack[--lattice->stacked];
            if (!revise_line(lattice, line, line < rows ? lattice->base.cols : row + 1))
                return false;
        }
    }
    return true;
}

struct grid lattice_layout(const struct lattice *lattice, int level)
{
    struct grid layout = grid_new(lattice->base.rows - 1, lattice->base.cols - 1);
    const uint8_t *rows = lattice->levels, *cols = rows + lattice->base.rows;
    /* What the lines add to the base, for each of the few kinds of row. */
    struct grid shifts = grid_new(2 * PERIOD, layout.cols);
    for (size_t kind = 0; kind < shifts.rows; kind++)
        for (size_t col = 0; col < layout.cols; col++)
            grid_row(&shifts, kind)[col] =
                shift_at(lattice, (struct cell){kind, col}, kind < PERIOD ? LOW : HIGH,
                         cols[col] == EITHER ? level : cols[col]);
    for (size_t row = 0; row < layout.rows; row++) {
        const bool high = (rows[row] == EITHER ? level : rows[row]) == HIGH;
        const uint8_t *base = grid_row(&lattice->base, row);
        const uint8_t *shift = grid_row(&shifts, row % PERIOD + (high ? PERIOD : 0));
        uint8_t *cells = grid_row(&layout, row);
        for (size_t col = 0; col < layout.cols; col++)
            cells[col] = (uint8_t)(base[col] + shift[col]);
    }
    grid_free(&shifts);
    return layout;
}
