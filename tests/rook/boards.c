#include "boards.h"

#include <string.h>

#include "base/alloc.h"
#include "base/random.h"

struct grid board_by_rule(size_t rows, size_t cols, board_rule *rule, size_t size)
{
    struct grid board = grid_new(rows, cols);
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            grid_row(&board, row)[col] = rule(row, col, rows, size);
    return board;
}

bool rule_full(size_t row, size_t col, size_t n, size_t size)
{
    return true;
}

bool rule_band(size_t row, size_t col, size_t n, size_t size)
{
    return row <= col + size && col <= row + size;
}

bool rule_discordant(size_t row, size_t col, size_t n, size_t size)
{
    return (col + n - row) % n >= size;
}

bool rule_blocks(size_t row, size_t col, size_t n, size_t size)
{
    return row / size == col / size;
}

struct grid board_random(size_t rows, size_t cols, double share, uint64_t *seed)
{
    return board_thinned(board_by_rule(rows, cols, rule_full, 0), share, seed);
}

struct grid board_ferrers(size_t rows, size_t cols, uint64_t *seed)
{
    struct grid board = grid_new(rows, cols);
    for (size_t row = 0; row < rows; row++)
        memset(grid_row(&board, row), 1, random_below(seed, cols + 1));
    return board;
}

struct grid board_of_kinds(size_t rows, size_t cols, size_t kinds, uint64_t *seed)
{
    struct grid board = grid_new(rows, cols), examples = board_random(kinds, cols, 0.5, seed);
    for (size_t row = 0; row < rows; row++)
        memcpy(grid_row(&board, row), grid_row(&examples, random_below(seed, kinds)), cols);
    grid_free(&examples);
    return board;
}

/* Every point has a row and a column, and one of the two stays empty. */
struct grid board_dominoes(size_t x, size_t y, size_t z)
{
    const size_t sides[] = {x, y, z}, steps[] = {1, x, x * y}, points = x * y * z;
    struct grid board = grid_new(points, points);
    for (size_t point = 0; point < points; point++) {
        const bool odd = (point % x + point / x % y + point / x / y) % 2;
        for (size_t axis = 0; axis < 3; axis++) {
            const size_t next = point + steps[axis];
            if (point / steps[axis] % sides[axis] + 1 < sides[axis])
                grid_row(&board, odd ? next : point)[odd ? point : next] = 1;
        }
    }
    return board;
}

struct grid board_bishops(size_t n)
{
    struct grid board = grid_new(2 * n - 1, 2 * n - 1);
    for (size_t x = 0; x < n; x++)
        for (size_t y = 0; y < n; y++)
            grid_row(&board, x + y)[x + n - 1 - y] = 1;
    return board;
}

struct grid board_mixed(size_t rows, size_t cols, uint64_t *seed)
{
    const size_t top = random_below(seed, rows + 1), left = random_below(seed, cols + 1);
    switch (random_below(seed, rows + cols > 6 ? 9 : 4)) {
    case 0:
        return board_random(rows, cols, random_unit(seed), seed);
    case 1:
        return board_ferrers(rows, cols, seed);
    case 2:
        return board_of_kinds(rows, cols, 3, seed);
    case 3:
        return board_thinned(board_by_rule(rows, cols, rule_band, 1 + top % 2), 0.9, seed);
    case 4:
    case 5:
        return board_inverted(board_mixed(rows, cols, seed));
    default: {
        const struct grid first = board_mixed(top, left, seed);
        return board_beside(first, board_mixed(rows - top, cols - left, seed));
    }
    }
}

static size_t *random_order(size_t count, uint64_t *seed)
{
    size_t *order = alloc_zeroed(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const size_t place = random_below(seed, i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    return order;
}

struct grid board_shuffled(struct grid board, uint64_t *seed)
{
    size_t *rows = random_order(board.rows, seed), *cols = random_order(board.cols, seed);
    struct grid shuffled = grid_new(board.rows, board.cols);
    for (size_t row = 0; row < board.rows; row++)
        for (size_t col = 0; col < board.cols; col++)
            grid_row(&shuffled, row)[col] = grid_row(&board, rows[row])[cols[col]];
    free(rows);
    free(cols);
    grid_free(&board);
    return shuffled;
}

struct grid board_thinned(struct grid board, double share_kept, uint64_t *seed)
{
    for (size_t i = 0; i < grid_area(&board); i++)
        board.cells[i] &= random_unit(seed) < share_kept;
    return board;
}

struct grid board_inverted(struct grid board)
{
    for (size_t i = 0; i < grid_area(&board); i++)
        board.cells[i] ^= 1;
    return board;
}

struct grid board_beside(struct grid upper_left, struct grid lower_right)
{
    const size_t top = upper_left.rows, left = upper_left.cols;
    struct grid board = grid_new(top + lower_right.rows, left + lower_right.cols);
    for (size_t row = 0; row < top; row++)
        memcpy(grid_row(&board, row), grid_row(&upper_left, row), left);
    for (size_t row = 0; row < lower_right.rows; row++)
        memcpy(grid_row(&board, top + row) + left, grid_row(&lower_right, row), lower_right.cols);
    grid_free(&upper_left);
    grid_free(&lower_right);
    return board;
}
