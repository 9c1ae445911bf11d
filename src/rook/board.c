#include "rook/board.h"

#include <endian.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"

struct board board_new(size_t rows, size_t cols)
{
    struct board board = {.rows = rows, .cols = cols, .words = bits_words(cols)};
    board.bits = alloc_zeroed(rows * board.words, sizeof *board.bits);
    board.row_cells = alloc_zeroed(rows + cols, sizeof *board.row_cells);
    board.col_cells = board.row_cells + rows;
    return board;
}

/* Packs bytes that are 0 or 1. The multiplication gathers eight of them in its top byte. */
static void pack(uint64_t *bits, const uint8_t *bytes, size_t count)
{
    size_t at = 0;
    for (uint64_t eight; at + 8 <= count; at += 8) {
        memcpy(&eight, bytes + at, 8);
        bits[at / WORD_BITS] |= le64toh(eight) * 0x0102040810204080 >> 56 << at % WORD_BITS;
    }
    for (; at < count; at++)
        bits[at / WORD_BITS] |= (uint64_t)bytes[at] << at % WORD_BITS;
}

struct board board_from_grid(const struct grid *grid)
{
    if (grid->rows > grid->cols) {
        struct grid wide = grid_transposed(grid);
        struct board board = board_from_grid(&wide);
        grid_free(&wide);
        return board;
    }
    struct board board = board_new(grid->rows, grid->cols);
    for (size_t row = 0; row < board.rows; row++) {
        const uint8_t *cells = grid_row(grid, row);
        uint32_t in_row = 0;
        pack(board_row(&board, row), cells, board.cols);
        for (size_t col = 0; col < board.cols; col++) {
            in_row += cells[col];
            board.col_cells[col] += cells[col];
        }
        board.row_cells[row] = in_row;
        board.cells += in_row;
    }
    return board;
}

struct board board_transposed(const struct board *board)
{
    struct board turned = board_new(board->cols, board->rows);
    for (size_t row = 0; row < board->rows; row++)
        for (struct bits_walk col = board_walk(board, row); bits_next(&col);)
            board_add(&turned, col.index, row);
    return turned;
}

struct board board_complement(const struct board *board)
{
    struct board holes = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++) {
        uint64_t *bits = board_row(&holes, row);
        for (size_t word = 0; word < board->words; word++)
            bits[word] = ~board_row(board, row)[word];
        if (board->cols % WORD_BITS)
            bits[board->words - 1] &= ((uint64_t)1 << board->cols % WORD_BITS) - 1;
        holes.row_cells[row] = (uint32_t)board->cols - board->row_cells[row];
    }
    for (size_t col = 0; col < board->cols; col++)
        holes.col_cells[col] = (uint32_t)board->rows - board->col_cells[col];
    holes.cells = board->rows * board->cols - board->cells;
    return holes;
}

static size_t count_nonzero(const uint32_t *values, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += values[i] != 0;
    return found;
}

void board_tidy(struct board *board)
{
    const size_t rows = count_nonzero(board->row_cells, board->rows);
    const size_t cols = count_nonzero(board->col_cells, board->cols);
    const bool turn = rows > cols;
    if (rows == board->rows && cols == board->cols && !turn)
        return;
    uint32_t *new_col = board->col_cells; /* the old board has no more use for it */
    for (uint32_t col = 0, kept = 0; col < board->cols; col++)
        new_col[col] = board->col_cells[col] ? kept++ : 0;
    struct board tidy = turn ? board_new(cols, rows) : board_new(rows, cols);
    for (size_t row = 0, new_row = 0; row < board->rows; new_row += board->row_cells[row++] != 0)
        for (struct bits_walk col = board_walk(board, row); bits_next(&col);)
            if (turn)
                board_add(&tidy, new_col[col.index], new_row);
            else
                board_add(&tidy, new_row, new_col[col.index]);
    board_free(board);
    *board = tidy;
}

struct census board_census(const struct board *board)
{
    struct census census = {0};
    for (size_t line = 0; line < board->rows + board->cols; line++) {
        const size_t room = line < board->rows ? board->cols : board->rows;
        census.dense += board_line_cells(board, line) > room / 2;
        census.full += board_line_cells(board, line) == room;
    }
    return census;
}

/* Union-find, in which a row points to an earlier one or to itself. */
static uint32_t find_root(uint32_t *parent, uint32_t row)
{
    for (; parent[row] != row; row = parent[row])
        parent[row] = parent[parent[row]];
    return row;
}

size_t board_find_parts(const struct board *board, uint32_t *part_of_row)
{
    uint32_t *parent = part_of_row, parts = 0;
    uint32_t *visitor =
        alloc_zeroed(board->cols, sizeof *visitor); /* a row in the column's part, + 1 */
    for (uint32_t row = 0; row < board->rows; row++) {
        uint32_t root = parent[row] = row;
        for (struct bits_walk col = board_walk(board, row); bits_next(&col);) {
            const uint32_t other =
                visitor[col.index] ? find_root(parent, visitor[col.index] - 1) : root;
            parent[max_size(root, other)] = (uint32_t)min_size(root, other);
            root = parent[root];
            visitor[col.index] = root + 1;
        }
    }
    for (uint32_t row = 0; row < board->rows; row++)
        part_of_row[row] = parent[row] == row ? parts++ : part_of_row[parent[row]];
    free(visitor);
    return parts;
}

void board_free(struct board *board)
{
    free(board->bits);
    free(board->row_cells);
    *board = (struct board){0};
}
