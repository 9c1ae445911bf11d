#include "mine/search/board.h"

#include <string.h>

#include "base/alloc.h"

/* Clues two cells apart still overlap. One row's right margin is the next row's left. */
enum { MARGIN = 2 };

/* Parts of the block, with one octal digit for each row, the top one last. */
enum { WHOLE = 0777, PLUS = 0272, TOP = 0007, BOTTOM = 0700, LEFT = 0111, RIGHT = 0444 };

static void place_clues(struct board *board, const struct grid *clues)
{
    const int full = __builtin_popcount(board->shape);
    for (size_t row = 0; row < board->rows; row++) {
        const spot start = board_spot(board, (struct cell){row, 0});
        const unsigned rows_outside = (row ? 0 : TOP) | (row + 1 < board->rows ? 0 : BOTTOM);
        memset(board->values + start, MINE_UNKNOWN, board->cols);
        for (size_t col = 0; col < board->cols; col++) {
            const int mines = grid_row(clues, row)[col];
            if (mines == MINE_UNKNOWN)
                continue;
            unsigned outside =
                rows_outside | (col ? 0 : LEFT) | (col + 1 < board->cols ? 0 : RIGHT);
            unsigned open = board->shape & ~outside;
            int cells = outside ? __builtin_popcount(open) : full;
            board->clues[start + col] =
                (struct clue){(uint16_t)open, (int8_t)mines, (int8_t)(cells - mines)};
        }
    }
}

struct board board_new(const struct mine_puzzle *puzzle)
{
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols, stride = cols + MARGIN;
    const size_t size = (MARGIN + rows + MARGIN) * stride + MARGIN;
    if (size > INT32_MAX)
        alloc_fail();
    struct board board = {
        .rows = rows,
        .cols = cols,
        .stride = (spot)stride,
        .size = (spot)size,
        .shape = puzzle->rule == MINE_CROSS ? PLUS : WHOLE,
        .values = alloc_zeroed(size, sizeof *board.values),
        .clues = alloc_zeroed(size, sizeof *board.clues),
    };
    for (spot i = 0; i < BLOCK; i++)
        board.around[i] = (i / 3 - 1) * board.stride + i % 3 - 1;
    place_clues(&board, &puzzle->clues);
    return board;
}

void board_free(struct board *board)
{
    free(board->values);
    free(board->clues);
}

spot board_spot(const struct board *board, struct cell cell)
{
    return (spot)((cell.row + MARGIN) * board->stride + cell.col + MARGIN);
}

struct cell board_cell(const struct board *board, spot at)
{
    return (struct cell){at / board->stride - MARGIN, at % board->stride - MARGIN};
}

void spots_add(struct spots *spots, spot at)
{
    if (spots->count == spots->capacity)
        spots->items = alloc_grow(spots->items, &spots->capacity, spots->count + 1, sizeof at);
    spots->items[spots->count++] = at;
}
