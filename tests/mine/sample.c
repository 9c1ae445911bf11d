#include "sample.h"

#include "base/random.h"
#include "base/util.h"

static bool has_safe_clues(enum mine_rule rule)
{
    return rule != MINE_CROSS && rule != MINE_SQUARE;
}

static bool rule_counts(enum mine_rule rule, bool odd_row, int down, int right)
{
    if (rule == MINE_KNIGHT)
        return abs(down * right) == 2;
    if (rule ==
        MINE_HEX) /* in half cells, a neighbour is two to the side, or one if above or below */
        return abs(down) <= 1 && abs(2 * right + (down ? 1 - 2 * odd_row : 0)) == 2 - abs(down);
    return rule == MINE_CROSS ? abs(down) + abs(right) <= 1 : abs(down) <= 1 && abs(right) <= 1;
}

size_t counted_cells(const struct mine_puzzle *puzzle, size_t index, size_t cells[MOST_COUNTED])
{
    const long rows = (long)puzzle->clues.rows, cols = (long)puzzle->clues.cols;
    const long row = (long)index / cols, col = (long)index % cols;
    struct shape shape = puzzle->geometry.neighbours;
    for (int i = 0; !puzzle->geometry.neighbours.count && i < 25; i++)
        if (rule_counts(puzzle->geometry.rule, row % 2, i / 5 - 2, i % 5 - 2))
            shape.offsets[shape.count++] = (struct offset){i / 5 - 2, i % 5 - 2};
    size_t count = 0;
    for (size_t i = 0; i < shape.count; i++) {
        const long r = row + shape.offsets[i].rows, c = col + shape.offsets[i].cols;
        bool is_new = puzzle->geometry.wrap || (r >= 0 && r < rows && c >= 0 && c < cols);
        cells[count] = (size_t)((r % rows + rows) % rows * cols + (c % cols + cols) % cols);
        for (size_t k = 0; k < count; k++)
            is_new &= cells[k] != cells[count];
        count += is_new;
    }
    return count;
}

struct visitor {
    void (*visit)(void *state, struct bounded *);
    void *state;
    struct bounded next;
};

static void say(struct visitor *visitor, size_t least, size_t most)
{
    visitor->next.least = least;
    visitor->next.most = most;
    visitor->visit(visitor->state, &visitor->next);
    visitor->next.cells.count = 0;
}

/* Of `count` cells that lie `step` apart. */
static void say_exactly(struct visitor *visitor, size_t first, size_t step, size_t count,
                        size_t mines)
{
    for (size_t i = 0; i < count; i++)
        ids_add(&visitor->next.cells, (uint32_t)(first + i * step));
    say(visitor, mines, mines);
}

void visit_bounds(const struct mine_puzzle *puzzle, void (*visit)(void *state, struct bounded *),
                  void *state)
{
    struct visitor visitor = {visit, state};
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols;
    for (size_t i = 0; i < rows * cols; i++) {
        if (puzzle->known.cells && puzzle->known.cells[i] != MINE_UNKNOWN)
            say_exactly(&visitor, i, 0, 1, puzzle->known.cells[i]);
        if (puzzle->given.cells && puzzle->given.cells[i] != MINE_UNKNOWN)
            say_exactly(&visitor, i, 0, 1, puzzle->given.cells[i]);
        if (puzzle->clues.cells[i] == MINE_UNKNOWN)
            continue;
        size_t cells[MOST_COUNTED];
        for (size_t k = counted_cells(puzzle, i, cells); k--;)
            ids_add(&visitor.next.cells, (uint32_t)cells[k]);
        say(&visitor, puzzle->clues.cells[i], puzzle->clues.cells[i]);
        if (has_safe_clues(puzzle->geometry.rule))
            say_exactly(&visitor, i, 0, 1, 0);
    }
    for (size_t row = 0; puzzle->row_totals && row < rows; row++)
        if (puzzle->row_totals[row] != MINE_NO_TOTAL)
            say_exactly(&visitor, row * cols, 1, cols, puzzle->row_totals[row]);
    for (size_t col = 0; puzzle->col_totals && col < cols; col++)
        if (puzzle->col_totals[col] != MINE_NO_TOTAL)
            say_exactly(&visitor, col, cols, rows, puzzle->col_totals[col]);
    for (size_t i = 0; i < puzzle->group_count; i++) {
        for (size_t k = 0; k < puzzle->groups[i].count; k++)
            ids_add(&visitor.next.cells, puzzle->group_cells[puzzle->groups[i].first + k]);
        say(&visitor, puzzle->groups[i].least, puzzle->groups[i].most);
    }
    free(visitor.next.cells.items);
}

struct grid random_layout(uint64_t *seed, const struct recipe *recipe)
{
    struct grid layout = grid_new(recipe->rows, recipe->cols);
    for (size_t i = 0; i < grid_area(&layout); i++)
        layout.cells[i] = random_unit(seed) < recipe->mines;
    return layout;
}

void add_group(struct mine_puzzle *puzzle, const uint32_t *cells, size_t count, size_t least,
               size_t most)
{
    const size_t index = puzzle->group_count++;
    puzzle->groups = alloc_resize(puzzle->groups, index + 1, sizeof *puzzle->groups);
    const size_t first =
        index ? puzzle->groups[index - 1].first + puzzle->groups[index - 1].count : 0;
    puzzle->groups[index] = (struct mine_group){first, count, least, most};
    puzzle->group_cells = alloc_resize(puzzle->group_cells, first + count + 1, sizeof *cells);
    for (size_t i = 0; i < count; i++)
        puzzle->group_cells[first + i] = cells[i];
}

/* Offsets of up to three cells each way, which on a small board may leave it or go right round. */
static struct geometry random_geometry(uint64_t *seed, enum mine_rule rule, size_t rows)
{
    struct geometry geometry = {rule};
    const size_t wanted = random_below(seed, 3) ? 0 : 1 + random_below(seed, MOST_COUNTED);
    for (int i = 0; i < 49; i++)
        if (random_below(seed, (size_t)(49 - i)) < wanted - geometry.neighbours.count)
            geometry.neighbours.offsets[geometry.neighbours.count++] =
                (struct offset){3 - i % 7, i / 7 - 3};
    geometry.wrap = !random_below(seed, 3) && (rule != MINE_HEX || wanted || rows % 2 == 0);
    return geometry;
}

static size_t *random_totals(uint64_t *seed, const struct grid *layout, bool of_rows)
{
    if (random_below(seed, 2))
        return NULL;
    const size_t lines = of_rows ? layout->rows : layout->cols, gaps = random_below(seed, 2);
    size_t *totals = alloc_zeroed(lines, sizeof *totals);
    for (size_t i = 0; i < grid_area(layout); i++)
        totals[of_rows ? i / layout->cols : i % layout->cols] += layout->cells[i];
    for (size_t line = 0; line < lines; line++)
        totals[line] = random_below(seed, 2) < gaps ? MINE_NO_TOTAL : totals[line];
    return totals;
}

static void add_random_group(uint64_t *seed, struct mine_puzzle *puzzle, const struct grid *layout)
{
    const double density = random_unit(seed) * random_unit(seed);
    struct ids cells = {0};
    size_t mines = 0;
    for (uint32_t i = 0; i < grid_area(layout); i++)
        if (random_unit(seed) < density) {
            ids_add(&cells, i);
            mines += layout->cells[i];
        }
    static const size_t SLACKS[] = {0, 0, 0, 1, UINT32_MAX};
    const size_t least = excess(mines, SLACKS[random_below(seed, COUNT_OF(SLACKS))]);
    add_group(puzzle, cells.items, cells.count, least,
              mines + SLACKS[random_below(seed, COUNT_OF(SLACKS))]);
    free(cells.items);
}

static void add_other_facts(uint64_t *seed, struct mine_puzzle *puzzle, const struct grid *layout)
{
    puzzle->row_totals = random_totals(seed, layout, true);
    puzzle->col_totals = random_totals(seed, layout, false);
    for (size_t groups = random_below(seed, 6); groups--;)
        add_random_group(seed, puzzle, layout);
    puzzle->given = grid_copy(layout);
    for (size_t i = 0; i < grid_area(layout); i++)
        puzzle->given.cells[i] = random_below(seed, 16) ? MINE_UNKNOWN : layout->cells[i];
}

struct mine_puzzle puzzle_from(uint64_t *seed, const struct recipe *recipe,
                               const struct grid *layout)
{
    struct mine_puzzle puzzle = {
        {recipe->rule}, grid_new(layout->rows, layout->cols), .has_total = recipe->has_total};
    if (recipe->any_board)
        puzzle.geometry = random_geometry(seed, recipe->rule, layout->rows);
    if (recipe->any_board && random_below(seed, 4))
        add_other_facts(seed, &puzzle, layout);
    if (recipe->marked > 0)
        puzzle.known = grid_copy(layout);
    for (size_t i = 0; i < grid_area(layout); i++) {
        size_t cells[MOST_COUNTED];
        for (size_t k = counted_cells(&puzzle, i, cells); k--;)
            puzzle.clues.cells[i] += layout->cells[cells[k]];
        if (random_unit(seed) < recipe->hidden ||
            (has_safe_clues(recipe->rule) && layout->cells[i]))
            puzzle.clues.cells[i] = MINE_UNKNOWN;
        if (puzzle.known.cells && random_unit(seed) >= recipe->marked)
            puzzle.known.cells[i] = MINE_UNKNOWN;
        puzzle.total += layout->cells[i];
    }
    return puzzle;
}

struct mine_puzzle random_puzzle(uint64_t *seed, const struct recipe *recipe)
{
    struct grid layout = random_layout(seed, recipe);
    struct mine_puzzle puzzle = puzzle_from(seed, recipe, &layout);
    grid_free(&layout);
    return puzzle;
}

static void spoil_cell(uint64_t *seed, const struct grid *grid)
{
    const size_t area = grid_area(grid), start = (size_t)(random_unit(seed) * (double)area);
    for (size_t i = 0; i < area; i++) {
        uint8_t *value = &grid->cells[(start + i) % area];
        if (*value != MINE_UNKNOWN) {
            *value = *value == 9 ? 8 : *value ^ 1;
            return;
        }
    }
}

void spoil(uint64_t *seed, struct mine_puzzle *puzzle, int kind)
{
    const bool of_rows = kind == MINE_FACT_ROW_TOTAL;
    size_t *totals = of_rows ? puzzle->row_totals : puzzle->col_totals;
    if (kind == MINE_FACT_TOTAL) {
        const size_t change = 1 + random_below(seed, 1 + grid_area(&puzzle->clues) / 8);
        puzzle->total += change <= puzzle->total && random_below(seed, 2) ? -change : change;
    } else if (kind == MINE_FACT_GROUP && puzzle->group_count) {
        struct mine_group *group = &puzzle->groups[random_below(seed, puzzle->group_count)];
        group->least = group->most = random_below(seed, group->count + 2);
    } else if ((of_rows || kind == MINE_FACT_COL_TOTAL) && totals) {
        size_t *total =
            &totals[random_below(seed, of_rows ? puzzle->clues.rows : puzzle->clues.cols)];
        *total = *total == MINE_NO_TOTAL ? 1 : *total ^ 1;
    } else if (kind <= MINE_FACT_GIVEN) {
        spoil_cell(seed, kind == MINE_FACT_CLUE    ? &puzzle->clues
                         : kind == MINE_FACT_KNOWN ? &puzzle->known
                                                   : &puzzle->given);
    }
}
