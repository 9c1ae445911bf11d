/* A board as a matrix of bits, with the number of cells in each line. */
#pragma once

#include "base/grid.h"
#include "rook/bits.h"

/* A board is tidy when no line is empty and rows <= cols. Tidying changes no rook number. */
struct board {
    size_t rows, cols;
    size_t words; /* in a row; bits past the last column are 0 */
    size_t cells;
    uint64_t *bits;
    uint32_t *row_cells, *col_cells;
};

/* A board without cells. */
struct board board_new(size_t rows, size_t cols);

/* The cells of `grid`, transposed if it has more rows than columns. */
struct board board_from_grid(const struct grid *grid);
struct board board_transposed(const struct board *board);
struct board board_complement(const struct board *board);

/* Drops the empty lines, and transposes what is left if need be. */
void board_tidy(struct board *board);

/* How many lines are more than half full, and how many of those are full. */
struct census {
    size_t dense, full;
};
struct census board_census(const struct board *board);

/* Numbers the connected parts from 0, in `part_of_row`, and returns how many there are. */
size_t board_find_parts(const struct board *board, uint32_t *part_of_row);

void board_free(struct board *board);

static inline uint64_t *board_row(const struct board *board, size_t row)
{
    return board->bits + row * board->words;
}

/* Walks the columns in which `row` has a cell. */
static inline struct bits_walk board_walk(const struct board *board, size_t row)
{
    return bits_walk(board_row(board, row), board->words);
}

/* The cells of a column in the first `rows` rows, as bits. */
static inline size_t board_column(const struct board *board, size_t col, size_t rows)
{
    size_t cells = 0;
    for (size_t row = 0; row < rows; row++)
        cells |= (size_t)bits_has(board_row(board, row), col) << row;
    return cells;
}

/* Lines are numbered with the rows first, and then the columns. */
static inline uint32_t board_line_cells(const struct board *board, size_t line)
{
    return line < board->rows ? board->row_cells[line] : board->col_cells[line - board->rows];
}

/* Adds a cell that the board does not have yet. */
static inline void board_add(struct board *board, size_t row, size_t col)
{
    bits_set(board_row(board, row), col);
    board->row_cells[row]++;
    board->col_cells[col]++;
    board->cells++;
}
