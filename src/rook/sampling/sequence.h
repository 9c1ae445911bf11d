/* A board laid out for sequential sampling: one step for each row, in which it takes an option.
 *
 * An option is a cell, or to go without a rook. The latter is one more column, the padding, which
 * has room for all the rows that must go without. So every row takes exactly one option. */
#pragma once

#include "base/util.h"
#include "rook/board.h"

struct sequence {
    size_t steps, rooks;
    size_t padding;           /* the number of that column, which follows the board's last */
    size_t idle;              /* rows without a rook. If any, each step ends with the padding. */
    size_t options, widest;   /* in all, and in one step */
    uint32_t *row;            /* of each step */
    uint32_t *first;          /* the options of a step are first[step] to first[step + 1] - 1 */
    uint32_t *col;            /* of each option */
    double *weight;           /* of each option, or NULL if all are 1 */
    uint32_t *opens, *closes; /* of each column: the first and the last step that may take it */
};

/* Orders of the rows, for a board without empty ones. In the first, rows with little choice come
 * first, while their columns are still free. The second grows from one row, or from the first of
 * those for NO_START, so that few columns are open at a time; on a large dense board it is the
 * first. */
#define NO_START SIZE_MAX
uint32_t *sequence_plain_order(const struct board *board);
uint32_t *sequence_order(const struct board *board, size_t start);

/* Takes over an order of the rows. */
struct sequence sequence_new(const struct board *board, size_t rooks, uint32_t *order);
void sequence_free(struct sequence *sequence);

/* The estimated time of sequence_new() and of either order. */
double sequence_seconds(const struct board *board, bool is_plain);

/* Whether a sampler does better by the second order. */
bool sequence_is_sparse(const struct board *board);

static inline double sequence_weight(const struct sequence *sequence, size_t option)
{
    return sequence->weight ? sequence->weight[option] : 1;
}

/* The most rows that a column can take from `step` on. */
static inline size_t sequence_room(const struct sequence *sequence, size_t col, size_t step)
{
    return col == sequence->padding ? min_size(sequence->idle, sequence->steps - step) : 1;
}
