/* A board as it was given: a byte for every cell, or a list of the usable ones. */
#pragma once

#include <stdbool.h>

#include "base/grid.h"

/* A real weight travels in the place of an integer one, as the bits of its double. It is 0, or at
 * least 2^-1021, so that those are 2^53 or more. */
union real_weight {
    double number;
    int64_t bits;
};

struct entry {
    uint32_t row, col;
    int64_t weight; /* not 0, and below 2^53 in size */
};

/* Both forms are owned. A matrix with weights other than 1 is always a list. */
struct matrix {
    size_t rows, cols;     /* below 2^31; either may be 0 */
    struct grid grid;      /* of 0 and 1; or no grid, and then: */
    struct entry *entries; /* in reading order, no cell twice */
    size_t count;
    bool is_real;  /* every weight is a union real_weight */
    bool weighted; /* some weight is not 1 */
};

/* Takes over a grid of 0 and 1. */
static inline struct matrix matrix_of_grid(struct grid grid)
{
    return (struct matrix){.rows = grid.rows, .cols = grid.cols, .grid = grid};
}

/* For a list: the first entry at or after a place, in reading order. O(log count). */
size_t matrix_seek(const struct matrix *matrix, struct cell at);

/* Makes a cell unusable. In a list that leaves a weight of 0, until matrix_compact() drops it. */
void matrix_bar(struct matrix *matrix, struct cell at);
void matrix_compact(struct matrix *matrix);

/* The first entry with a negative weight, or NULL. */
const struct entry *matrix_find_negative(const struct matrix *matrix);

/* Leaves the zero value, and accepts it. */
void matrix_free(struct matrix *matrix);
