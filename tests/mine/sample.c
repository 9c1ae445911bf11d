#include "sample.h"

#include "base/random.h"

size_t counted_cells(const struct mine_puzzle *puzzle, size_t index, size_t cells[MOST_COUNTED])
{
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols;
    const size_t row = index / cols, col = index % cols;
    size_t count = 0;
    for (size_t r = row ? row - 1 : 0; r <= row + 1 && r < rows; r++)
        for (size_t c = col ? col - 1 : 0; c <= col + 1 && c < cols; c++)
            if (puzzle->rule != MINE_CROSS || r == row || c == col)
                cells[count++] = r * cols + c;
    return count;
}

struct grid random_layout(uint64_t *seed, const struct recipe *recipe)
{
    struct grid layout = grid_new(recipe->rows, recipe->cols);
    for (size_t i = 0; i < grid_area(&layout); i++)
        layout.cells[i] = random_unit(seed) < recipe->mines;
    return layout;
}

struct mine_puzzle puzzle_from(uint64_t *seed, const struct recipe *recipe,
                               const struct grid *layout)
{
    struct mine_puzzle puzzle = {recipe->rule, grid_new(layout->rows, layout->cols),
                                 .has_total = recipe->has_total, .explain = true};
    if (recipe->marked > 0)
        puzzle.known = grid_copy(layout);
    for (size_t i = 0; i < grid_area(layout); i++) {
        size_t cells[MOST_COUNTED];
        for (size_t k = counted_cells(&puzzle, i, cells); k--;)
            puzzle.clues.cells[i] += layout->cells[cells[k]];
        if (random_unit(seed) < recipe->hidden ||
            (recipe->rule == MINE_MINESWEEPER && layout->cells[i]))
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

void spoil(uint64_t *seed, struct mine_puzzle *puzzle, int kind)
{
    if (kind == MINE_FACT_TOTAL) {
        const size_t change = 1 + random_below(seed, 1 + grid_area(&puzzle->clues) / 8);
        puzzle->total += change <= puzzle->total && random_below(seed, 2) ? -change : change;
        return;
    }
    const struct grid *grid = kind == MINE_FACT_CLUE ? &puzzle->clues : &puzzle->known;
    const size_t area = grid_area(grid), start = (size_t)(random_unit(seed) * (double)area);
    for (size_t i = 0; i < area; i++) {
        uint8_t *value = &grid->cells[(start + i) % area];
        if (*value != MINE_UNKNOWN) {
            *value = *value == 9 ? 8 : *value ^ 1;
            return;
        }
    }
}

void puzzle_free(struct mine_puzzle *puzzle)
{
    grid_free(&puzzle->clues);
    grid_free(&puzzle->known);
}
