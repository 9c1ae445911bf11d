/* The permanent of a square matrix of integers, by Ryser's formula. */
#pragma once

#include <gmp.h>
#include <stdbool.h>

#include "rook/effort.h"

enum {
    SQUARE_MIN_SIDE = 10,
    SQUARE_MAX_SIDE = 63,
};

struct square {
    size_t side;
    int64_t at[SQUARE_MAX_SIDE][SQUARE_MAX_SIDE]; /* [row][column] */
};

/* The least and the greatest sum of a row's entries over sets of the first `cols` columns. */
struct extremes {
    int64_t least, most;
};

static inline struct extremes square_extremes(const struct square *square, size_t row, size_t cols)
{
    struct extremes sums = {0, 0};
    for (size_t col = 0; col < cols; col++)
        *(square->at[row][col] < 0 ? &sums.least : &sums.most) += square->at[row][col];
    return sums;
}

void permanent_of(mpz_t result, const struct square *square, struct effort effort);

/* Sets minors[j] to the permanent without `row` and column j, all in about twice the time of one.
 */
void permanent_minors(mpz_t *minors, const struct square *square, size_t row, struct effort effort);

void heavy_permanent(mpz_t result, const struct square *square, struct effort effort);

/* Sets minors[i * side + j] to the permanent without row i and column j, wherever the entry there
 * is not 0. All take 5 to 15 times as long as the permanent. */
void heavy_minors(mpz_t *minors, const struct square *square, struct effort effort);

/* The operations that either takes for each of the 2^side sets of columns, if every row's entries
 * add up to `size` in size. */
double heavy_operations(size_t side, double size, bool has_minors);
