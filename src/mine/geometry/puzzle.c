/* After the clues, facts are numbered in this order: rows, columns, groups. */
#include "mine/geometry/puzzle.h"

#include <assert.h>
#include <string.h>

#include "base/util.h"

/* Spots 0 and 1 are never cells, as their numbers stand for no fact and for the total. */
enum { LEAST_MARGIN = 2 };

static size_t row_facts(const struct mine_puzzle *puzzle)
{
    return puzzle->row_totals ? puzzle->clues.rows : 0;
}

static size_t col_facts(const struct mine_puzzle *puzzle)
{
    return puzzle->col_totals ? puzzle->clues.cols : 0;
}

/* Gives a plane whose rows are `stride` apart a margin at both ends, and its field. */
static struct minefield field_on(const struct mine_puzzle *puzzle, size_t stride, bool staggered,
                                 size_t margin, const struct stencil *stencil)
{
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols;
    if (margin + rows * stride + margin > INT32_MAX)
        alloc_fail();
    const struct plane plane = {rows, cols, (spot)margin, (spot)(2 * stride - staggered)};
    const spot size = (spot)(plane_row(&plane, rows - 1) + cols + margin);
    return minefield_new(plane, size, stencil,
                         row_facts(puzzle) + col_facts(puzzle) + puzzle->group_count);
}

/* One row's right margin is the next row's left. The ends have room for a clue that overlaps. */
static struct minefield field_with_stencil(const struct mine_puzzle *puzzle,
                                           const struct neighbourhood *near)
{
    size_t down = 0, across = 0;
    for (size_t i = 0; i < near->count; i++) {
        down = max_size(down, (size_t)labs(near->offsets[i].rows));
        across = max_size(across, (size_t)labs(near->offsets[i].cols));
    }
    const size_t stride = near->cols + across + near->staggered;
    struct stencil stencil = {(1U << near->count) - 1,
                              .is_block = near->count == 9 && down == 1 && across == 1};
    for (size_t i = 0; i < near->count; i++) {
        const struct offset offset = near->offsets[i];
        stencil.ahead[i] = (spot)offset.rows * (spot)stride + (spot)offset.cols +
                           (near->staggered && offset.rows < 0);
        stencil.behind[i] = -stencil.ahead[i];
    }
    const size_t reach = down * stride + across + 1;
    return field_on(puzzle, stride, near->staggered, LEAST_MARGIN + 2 * reach, &stencil);
}

struct lister {
    const struct plane *plane;
    struct ids starts, cells;
};

static void start_list(struct lister *lister)
{
    if (lister->cells.count > INT32_MAX)
        alloc_fail();
    ids_add(&lister->starts, (uint32_t)lister->cells.count);
}

static void list_cell(struct lister *lister, size_t row, size_t col)
{
    ids_add(&lister->cells, plane_spot(lister->plane, (struct cell){row, col}));
}

/* Without a stencil, the spots are the cells in reading order. */
static void list_clues(struct lister *lister, const struct grid *clues,
                       const struct neighbourhood *near, bool hidden_too)
{
    for (int i = 0; i < LEAST_MARGIN; i++)
        start_list(lister);
    for (struct cell at = {0, 0}; at.row < clues->rows; at.row++)
        for (at.col = 0; at.col < clues->cols; at.col++) {
            start_list(lister);
            if (!hidden_too && grid_row(clues, at.row)[at.col] == MINE_UNKNOWN)
                continue;
            size_t cells[MOST_AROUND];
            for (size_t i = 0, count = geometry_around(near, at, cells); i < count; i++)
                ids_add(&lister->cells, (spot)(LEAST_MARGIN + cells[i]));
        }
    for (int i = 0; i < LEAST_MARGIN; i++)
        start_list(lister);
}

static void list_lines_and_groups(struct lister *lister, const struct mine_puzzle *puzzle)
{
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols;
    assert(cols);
    for (size_t row = 0; row < row_facts(puzzle); row++) {
        start_list(lister);
        for (size_t col = 0; puzzle->row_totals[row] != MINE_NO_TOTAL && col < cols; col++)
            list_cell(lister, row, col);
    }
    for (size_t col = 0; col < col_facts(puzzle); col++) {
        start_list(lister);
        for (size_t row = 0; puzzle->col_totals[col] != MINE_NO_TOTAL && row < rows; row++)
            list_cell(lister, row, col);
    }
    for (size_t i = 0; i < puzzle->group_count; i++) {
        const uint32_t *cells = puzzle->group_cells + puzzle->groups[i].first;
        start_list(lister);
        for (size_t k = 0; k < puzzle->groups[i].count; k++)
            list_cell(lister, cells[k] / cols, cells[k] % cols);
    }
    start_list(lister);
}

/* Most clues of a large board have the whole stencil open, which saves looking at their cells. */
static void show_clues(struct minefield *field, const struct grid *clues,
                       const struct neighbourhood *near)
{
    size_t reach = 0;
    for (size_t i = 0; i < near->count; i++)
        reach = max_size(reach, max_size((size_t)labs(near->offsets[i].rows),
                                         (size_t)labs(near->offsets[i].cols)));
    const struct clue whole = {field->stencil.mask & 0x7fff, true, 0, (int8_t)near->count};
    for (size_t row = 0; row < clues->rows; row++) {
        const spot start = plane_row(&field->plane, row);
        const uint8_t *numbers = grid_row(clues, row);
        const bool is_inside = field->masked && row >= reach && row + reach < clues->rows;
        for (size_t col = 0; col < clues->cols; col++) {
            if (numbers[col] == MINE_UNKNOWN)
                continue;
            struct clue clue = whole;
            clue.mines = (int8_t)numbers[col];
            clue.safes = (int8_t)(whole.safes - clue.mines);
            if (is_inside && col >= reach && col + reach < clues->cols)
                field->clues[start + col] = clue;
            else
                minefield_show(field, (spot)(start + col), numbers[col], numbers[col]);
        }
    }
}

static void show_lines_and_groups(struct minefield *field, const struct mine_puzzle *puzzle)
{
    fact_id fact = field->size;
    for (size_t line = 0; line < row_facts(puzzle) + col_facts(puzzle); line++, fact++) {
        const size_t mines = line < row_facts(puzzle)
                                 ? puzzle->row_totals[line]
                                 : puzzle->col_totals[line - row_facts(puzzle)];
        if (mines != MINE_NO_TOTAL)
            minefield_show(field, fact, mines, mines);
    }
    for (size_t i = 0; i < puzzle->group_count; i++, fact++)
        minefield_show(field, fact, puzzle->groups[i].least, puzzle->groups[i].most);
}

static void add_marks(struct minefield *field, const struct grid *marks)
{
    if (marks->cells && !field->marks)
        field->marks = alloc_zeroed(field->size, 1);
    for (size_t row = 0; row < marks->rows; row++) {
        uint8_t *bits = field->marks + plane_row(&field->plane, row);
        const uint8_t *values = grid_row(marks, row);
        for (size_t col = 0; col < marks->cols; col++)
            bits[col] |= (uint8_t)((values[col] == MINE_SAFE) | (values[col] == MINE_PRESENT) << 1);
    }
}

static struct minefield field_of(const struct mine_puzzle *puzzle, bool hidden_too)
{
    const struct grid *clues = &puzzle->clues;
    const struct neighbourhood near =
        geometry_neighbourhood(&puzzle->geometry, clues->rows, clues->cols);
    struct minefield field = near.wrap ? field_on(puzzle, clues->cols, false, LEAST_MARGIN, NULL)
                                       : field_with_stencil(puzzle, &near);
    if (field.masked < field.facts) {
        struct lister lister = {&field.plane};
        ids_reserve(&lister.cells, 1);
        if (!field.masked)
            list_clues(&lister, clues, &near, hidden_too);
        list_lines_and_groups(&lister, puzzle);
        minefield_list(&field, (struct id_lists){lister.starts.items, lister.cells.items});
    }
    show_clues(&field, clues, &near);
    show_lines_and_groups(&field, puzzle);
    add_marks(&field, &puzzle->known);
    add_marks(&field, &puzzle->given);
    field.safe_clues = geometry_has_safe_clues(&puzzle->geometry);
    field.has_total = puzzle->has_total;
    field.total = puzzle->total;
    return field;
}

struct minefield puzzle_field(const struct mine_puzzle *puzzle)
{
    return field_of(puzzle, false);
}

struct minefield puzzle_field_for_play(const struct mine_puzzle *puzzle)
{
    return field_of(puzzle, true);
}

void puzzle_free(struct mine_puzzle *puzzle)
{
    grid_free(&puzzle->clues);
    grid_free(&puzzle->known);
    grid_free(&puzzle->given);
    free(puzzle->row_totals);
    free(puzzle->col_totals);
    free(puzzle->groups);
    free(puzzle->group_cells);
    *puzzle = (struct mine_puzzle){0};
}

struct mine_fact puzzle_name_fact(const struct mine_puzzle *puzzle, const struct minefield *field,
                                  fact_id fact)
{
    if (fact == FACT_TOTAL)
        return (struct mine_fact){.kind = MINE_FACT_TOTAL};
    if (fact < field->size)
        return (struct mine_fact){MINE_FACT_CLUE, .at = plane_cell(&field->plane, fact)};
    if (minefield_is_mark(field, fact)) {
        const struct cell at = plane_cell(&field->plane, mark_cell(field, fact));
        const bool is_known = puzzle->known.cells &&
                              grid_row(&puzzle->known, at.row)[at.col] == mark_value(field, fact);
        return (struct mine_fact){is_known ? MINE_FACT_KNOWN : MINE_FACT_GIVEN, .at = at};
    }
    const size_t index = fact - field->size, rows = row_facts(puzzle), cols = col_facts(puzzle);
    if (index < rows)
        return (struct mine_fact){MINE_FACT_ROW_TOTAL, .index = index};
    if (index < rows + cols)
        return (struct mine_fact){MINE_FACT_COL_TOTAL, .index = index - rows};
    return (struct mine_fact){MINE_FACT_GROUP, .index = index - rows - cols};
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int by_reading_order(const void *left, const void *right)
{
    const struct mine_fact *a = left, *b = right;
    if (a->kind > MINE_FACT_GIVEN || b->kind > MINE_FACT_GIVEN)
        return a->kind != b->kind ? compare_sizes(a->kind, b->kind)
                                  : compare_sizes(a->index, b->index);
    if (a->at.row != b->at.row)
        return compare_sizes(a->at.row, b->at.row);
    return a->at.col != b->at.col ? compare_sizes(a->at.col, b->at.col)
                                  : compare_sizes(a->kind, b->kind);
}

struct mine_facts puzzle_name_facts(const struct mine_puzzle *puzzle, const struct minefield *field,
                                    const struct ids *facts)
{
    const struct mine_facts names = {alloc_array(facts->count, sizeof *names.items), facts->count};
    for (size_t i = 0; i < names.count; i++)
        names.items[i] = puzzle_name_fact(puzzle, field, facts->items[i]);
    qsort(names.items, names.count, sizeof *names.items, by_reading_order);
    return names;
}
