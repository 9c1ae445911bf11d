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

/* For at least one rook, on a tidy board without negative weights. */
struct sequence sequence_new(const struct board *board, size_t rooks);
void sequence_free(struct sequence *sequence);

/* The estimated time of sequence_new(). */
double sequence_seconds(const struct board *board);

static inline double sequence_weight(const struct sequence *sequence, size_t option)
{
    return sequence->weight ? sequence->weight[option] : 1;
}

/* The most rows that a column can take from `step` on. */
static inline size_t sequence_room(const struct sequence *sequence, size_t col, size_t step)
{
    return col == sequence->padding ? min_size(sequence->idle, sequence->steps - step) : 1;
}
