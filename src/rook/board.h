/* A board in one form for dense and sparse alike: each row lists those of its 64-column stretches
 * that hold a cell. Cells are numbered from 0 in reading order, and may have weights. */
#pragma once

#include "base/matrix.h"
#include "rook/bits.h"

#define NO_CELL SIZE_MAX
#define NO_LINE UINT32_MAX

struct stretch {
    uint64_t bits; /* not 0 */
    uint32_t word; /* bit i stands for column WORD_BITS * word + i */
    uint32_t cell; /* the number of its first cell */
};

/* What a slice of a sweep knows of each line. Only the sweep takes a board that has these. */
struct line_mark {
    uint32_t place; /* in an order that keeps few lines open */
    bool must_fill; /* a placement counts only if it has a rook in this line */
};

/* A board is tidy when no line is empty and rows <= cols. Tidying changes no rook number. Lines are
 * numbered with the rows first, and then the columns. */
struct board {
    size_t rows, cols;
    size_t cells; /* below 2^31 */
    uint32_t *row_cells, *col_cells;
    uint32_t *begin, *end; /* of each row's stretches */
    struct stretch *stretches;
    int64_t *weights;        /* of each cell: not 0, and below 2^53 in size. NULL if all are 1. */
    bool is_signed;          /* some weight is negative */
    bool is_real;            /* each weight is instead the bits of a union real_weight */
    struct line_mark *marks; /* NULL but on a slice; no other board inherits them */

    /* Its source is the matrix or board that it was made from. */
    uint32_t *origin; /* which row or column of the source each line is */
    bool turned;      /* its rows are columns of the source */

    size_t stretch_count, stretch_room, weight_room;
};

/* A board without cells, whose lines are those of its source. */
struct board board_new(size_t rows, size_t cols);

/* Adds a cell, which comes after all others in reading order. */
void board_add(struct board *board, size_t row, size_t col, int64_t weight);

/* A tidy board, in time and memory that grow with the lines and the size of the matrix's form. */
struct board board_from_matrix(const struct matrix *matrix);

/* The source of these two is `board`. Each square of the complement weighs 1 less what it did. */
struct board board_copy(const struct board *board);
struct board board_complement(const struct board *board);

/* Gives each row of a tidy board a slack column: a last one of its own, with a cell of weight 1,
 * whose origin is NO_LINE. A placement of any size then stands for one that fills every row. */
void board_add_slack(struct board *board);

/* The cells whose row and column are both marked among its lines. Its source is `board`. */
struct board board_within(const struct board *board, const bool *marked);

/* It has the same source as `board`. */
struct board board_transposed(const struct board *board);

/* Drops the empty lines, and transposes what is left if need be. The source stays. */
void board_tidy(struct board *board);

/* The number of a cell, or NO_CELL. O(log cols). */
size_t board_find(const struct board *board, size_t row, size_t col);

/* Where the cell of this number lies, on a board without empty rows. O(log cells). */
struct cell board_cell(const struct board *board, size_t number);

/* The cells of a column in the first `rows` rows, as bits. */
size_t board_column(const struct board *board, size_t col, size_t rows);

/* How many lines are more than half full, and how many of those are full. */
struct fullness {
    size_t dense, full;
};
struct fullness board_fullness(const struct board *board);

/* Numbers the components from 0, in `component_of_row`, and returns how many there are. */
size_t board_find_components(const struct board *board, uint32_t *component_of_row);

void board_free(struct board *board);

static inline int64_t board_weight(const struct board *board, size_t cell)
{
    return board->weights ? board->weights[cell] : 1;
}

/* A weight of either kind. */
static inline double board_real(const struct board *board, size_t cell)
{
    const int64_t weight = board_weight(board, cell);
    return board->is_real ? (union real_weight){.bits = weight}.number : (double)weight;
}

static inline uint32_t board_line_cells(const struct board *board, size_t line)
{
    return board->row_cells[line]; /* col_cells follows it */
}

/* The cells of a row as bits, on a board of at most WORD_BITS columns. */
static inline uint64_t board_word(const struct board *board, size_t row)
{
    return board->row_cells[row] ? board->stretches[board->begin[row]].bits : 0;
}

/* Where a cell lies on the board's source. */
static inline struct cell board_origin(const struct board *board, size_t row, size_t col)
{
    const size_t a = board->origin[row], b = board->origin[board->rows + col];
    return board->turned ? (struct cell){b, a} : (struct cell){a, b};
}

/* Walks the cells of a row from left to right:
 *     for (struct row_walk at = board_walk(board, row); board_next(&at);) use(at.col, at.cell); */
struct row_walk {
    const struct stretch *stretch;
    uint64_t rest;
    size_t col, cell, left;
};

static inline struct row_walk board_walk(const struct board *board, size_t row)
{
    if (!board->row_cells[row])
        return (struct row_walk){0};
    const struct stretch *first = &board->stretches[board->begin[row]];
    return (struct row_walk){first, first->bits, 0, (size_t)first->cell - 1, board->row_cells[row]};
}

static inline bool board_next(struct row_walk *walk)
{
    if (!walk->left)
        return false;
    if (!walk->rest)
        walk->rest = (++walk->stretch)->bits;
    walk->col = (size_t)walk->stretch->word * WORD_BITS + bits_lowest(walk->rest);
    walk->rest &= walk->rest - 1;
    walk->cell++;
    walk->left--;
    return true;
}
