/* The first row a, the first column b and their corner c fix a layout:
 *
 *     x[i][j] = base[i][j] + u(i) a[j] + u(j) b[i] - u(i) u(j) c,     u = 1, -1, 0, 1, -1, 0, ...
 *
 * where `base` is what an empty first row and column would give. Each cell must come out 0 or 1,
 * and 0 in the row and the column just outside the board. For a given corner that bounds the
 * difference of u(j) a[j] and -u(i) b[i], the levels of the cell's two lines. Bounds on differences
 * need no search: once no cell rules out a level, all lines low is a solution, and so is all high.
 * Every solution has the same number of mines. */
#include "mine/linear/square.h"

#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "mine/answer.h"
#include "mine/layout.h"

enum { PERIOD = 3 };

/* Sets of levels. */
enum { LOW = 1, HIGH = 2, EITHER = LOW | HIGH };

/* Lines are numbered from 0 for rows, and from `base.rows` for columns. */
struct lines {
    const struct mine_puzzle *puzzle;
    struct grid base; /* modulo 256, and one row and column larger than the board */
    size_t count;
    int corner;
    uint8_t *levels;
    size_t *stack, stacked;
};

static int wave(size_t index)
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

/* What a cell's two lines add to its base. */
static uint8_t shift_at(const struct lines *lines, struct cell at, int row_level, int col_level)
{
    const int down = wave(at.row), across = wave(at.col);
    const int a = (col_level == HIGH) != (across < 0), b = (row_level == HIGH) != (down > 0);
    return (uint8_t)(down * a + across * b - down * across * lines->corner);
}

static bool allows(const struct lines *lines, struct cell at, int row_level, int col_level)
{
    const struct grid *known = &lines->puzzle->known;
    const uint8_t value = (uint8_t)(grid_row(&lines->base, at.row)[at.col] +
                                    shift_at(lines, at, row_level, col_level));
    if (at.row + 1 == lines->base.rows || at.col + 1 == lines->base.cols)
        return value == MINE_SAFE;
    return value <= MINE_PRESENT && (!known->cells || grid_row(known, at.row)[at.col] != !value);
}

/* A line meets `crossings` others; `crossing` is the cell where it meets one of them. */
static size_t crossings(const struct lines *lines, size_t line)
{
    return line < lines->base.rows ? lines->base.cols : lines->base.rows;
}

static struct cell crossing(const struct lines *lines, size_t line, size_t index)
{
    const size_t rows = lines->base.rows;
    return line < rows ? (struct cell){line, index} : (struct cell){index, line - rows};
}

static void narrow(struct lines *lines, size_t line, int levels)
{
    if (lines->levels[line] != levels)
        lines->stack[lines->stacked++] = line;
    lines->levels[line] = (uint8_t)levels;
}

/* Drops the levels that a cell rules out. False if it rules out all. */
static bool revise(struct lines *lines, struct cell at)
{
    const size_t column = lines->base.rows + at.col;
    const uint8_t row_levels = lines->levels[at.row], col_levels = lines->levels[column];
    int row_kept = 0, col_kept = 0;
    for (int row_level = LOW; row_level <= HIGH; row_level++)
        for (int col_level = LOW; col_level <= HIGH; col_level++)
            if (row_levels & row_level && col_levels & col_level &&
                allows(lines, at, row_level, col_level)) {
                row_kept |= row_level;
                col_kept |= col_level;
            }
    if (!row_kept)
        return false;
    narrow(lines, at.row, row_kept);
    narrow(lines, column, col_kept);
    return true;
}

/* Cells between decided lines, which are nearly all, are left to the check of the whole layout. */
static bool revise_line(struct lines *lines, size_t line, size_t end)
{
    const uint8_t *others =
        line < lines->base.rows ? lines->levels + lines->base.rows : lines->levels;
    for (size_t index = 0; index < end; index++) {
        if (lines->levels[line] != EITHER) {
            const uint8_t *undecided = memchr(others + index, EITHER, end - index);
            if (!undecided)
                break;
            index = (size_t)(undecided - others);
        }
        if (!revise(lines, crossing(lines, line, index)))
            return false;
    }
    return true;
}

/* Revises each cell in reading order, and again the earlier cells of a line that gets its level. */
static bool settle(struct lines *lines)
{
    const size_t rows = lines->base.rows;
    memset(lines->levels, EITHER, lines->count);
    lines->levels[0] = lines->corner ? LOW : HIGH;
    lines->levels[rows] = lines->corner ? HIGH : LOW;
    lines->stacked = 0;
    for (size_t row = 0; row < rows; row++) {
        if (!revise_line(lines, row, lines->base.cols))
            return false;
        while (lines->stacked) {
            const size_t line = lines->stack[--lines->stacked];
            if (!revise_line(lines, line, line < rows ? lines->base.cols : row + 1))
                return false;
        }
    }
    return true;
}

/* The layout with every undecided line at `level`. */
static struct grid layout_at(const struct lines *lines, int level)
{
    struct grid layout = grid_new(lines->base.rows - 1, lines->base.cols - 1);
    const uint8_t *rows = lines->levels, *cols = rows + lines->base.rows;
    /* What the lines add to the base, for each of the few kinds of row. */
    struct grid shifts = grid_new(2 * PERIOD, layout.cols);
    for (size_t kind = 0; kind < shifts.rows; kind++)
        for (size_t col = 0; col < layout.cols; col++)
            grid_row(&shifts, kind)[col] =
                shift_at(lines, (struct cell){kind, col}, kind < PERIOD ? LOW : HIGH,
                         cols[col] == EITHER ? level : cols[col]);
    for (size_t row = 0; row < layout.rows; row++) {
        const bool high = (rows[row] == EITHER ? level : rows[row]) == HIGH;
        const uint8_t *base = grid_row(&lines->base, row);
        const uint8_t *shift = grid_row(&shifts, row % PERIOD + (high ? PERIOD : 0));
        uint8_t *cells = grid_row(&layout, row);
        for (size_t col = 0; col < layout.cols; col++)
            cells[col] = (uint8_t)(base[col] + shift[col]);
    }
    grid_free(&shifts);
    return layout;
}

/* A depth-first search along "if this line is at `level`, so is that one". */
struct tour {
    int level;
    size_t *group; /* by line: 0 until it is reached */
    size_t *tried; /* by line: how many of its crossings */
    size_t *finished, count;
};

static void visit(struct lines *lines, struct tour *tour, size_t start)
{
    if (tour->group[start] || lines->levels[start] != EITHER)
        return;
    tour->group[start] = start + 1;
    lines->stack[lines->stacked++] = start;
    while (lines->stacked) {
        const size_t line = lines->stack[lines->stacked - 1];
        if (tour->tried[line] == crossings(lines, line)) {
            tour->finished[tour->count++] = lines->stack[--lines->stacked];
            continue;
        }
        const struct cell at = crossing(lines, line, tour->tried[line]++);
        const bool is_row = line < lines->base.rows;
        const size_t other = is_row ? lines->base.rows + at.col : at.row;
        const int row_level = is_row ? tour->level : EITHER - tour->level;
        if (!tour->group[other] && lines->levels[other] == EITHER &&
            !allows(lines, at, row_level, EITHER - row_level)) {
            tour->group[other] = start + 1;
            lines->stack[lines->stacked++] = other;
        }
    }
}

/* A cell between two undecided lines is the same with both low as with both high. It is forced only
 * if they always move together: if they are strongly connected, which Kosaraju's method tells. */
static void release_crossings(struct lines *lines, struct grid *forced)
{
    const size_t count = lines->count, rows = lines->base.rows;
    size_t *space = alloc_zeroed(6 * count, sizeof *space);
    struct tour up = {HIGH, space, space + count, space + 2 * count, 0};
    struct tour down = {LOW, space + 3 * count, space + 4 * count, space + 5 * count, 0};
    for (size_t line = 0; line < count; line++)
        visit(lines, &up, line);
    while (up.count)
        visit(lines, &down, up.finished[--up.count]);
    for (size_t row = 0; row < forced->rows; row++)
        for (size_t col = 0; wave(row) && down.group[row] && col < forced->cols; col++)
            if (wave(col) && down.group[rows + col] && down.group[rows + col] != down.group[row])
                grid_row(forced, row)[col] = MINE_UNKNOWN;
    free(space);
}

static void add_solutions(struct lines *lines, struct mine_answer *answer)
{
    const bool explain = lines->puzzle->explain;
    struct grid lowest = layout_at(lines, LOW);
    if (!layout_solves(lines->puzzle, &lowest)) {
        grid_free(&lowest);
        return;
    }
    answer_add(answer, lowest, explain);
    if (!memchr(lines->levels, EITHER, lines->count))
        return;
    answer_add(answer, layout_at(lines, HIGH), explain);
    if (explain)
        release_crossings(lines, &answer->forced);
}

struct mine_answer square_solve(const struct mine_puzzle *puzzle)
{
    struct lines lines = {.puzzle = puzzle, .base = base_of(&puzzle->clues)};
    lines.count = lines.base.rows + lines.base.cols;
    lines.levels = alloc_array(lines.count, sizeof *lines.levels);
    lines.stack = alloc_array(lines.count, sizeof *lines.stack);
    struct mine_answer answer = {.method = "square"};
    for (lines.corner = 0; lines.corner <= 1; lines.corner++)
        if (settle(&lines))
            add_solutions(&lines, &answer);
    free(lines.stack);
    free(lines.levels);
    grid_free(&lines.base);
    return answer;
}
