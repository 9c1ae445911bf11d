/* The permanent of a square matrix of integers, by Ryser's formula in one of two forms. */
#pragma once

#include "rook/moduli.h"
#include "rook/plan.h"

enum {
    SQUARE_MIN_SIDE = 10,
    SQUARE_MAX_SIDE = 63,

    SIEVE_MAX_ROW = 2 * INT8_MAX, /* the most that the sizes of a row's entries may add up to */
    SIEVE_BATCH_COLS = 15,        /* a part takes all sets of so many columns, or none */
    SIEVE_THREAD_BYTES = 150000,  /* that a thread needs, */
    SIEVE_MINORS_BYTES = 300000,  /* and more for the minors, times the square of a term's words */

    HEAVY_BITS = 50,     /* of the moduli */
    HEAVY_UNIT_COLS = 6, /* a part takes all signs of so many columns, or none */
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

/* For small entries, a sieve skips the terms that are 0. Sets `sum` to a part's terms, which add up
 * to the permanent over all parts. Returns a hash of the choices that decide those terms. */
uint64_t sieve_permanent(mpz_t sum, const struct square *square, struct part part,
                         struct effort effort);

/* Adds the permanent without row i and column j to results[i * side + j], wherever the entry there
 * is not 0. */
void sieve_minors(mpz_t *results, const struct square *square, struct effort effort);

/* The same two for entries of any size below 2^53. The results are 2^(side - 1) times as large, and
 * only congruent to that modulo the moduli's product. */
uint64_t heavy_permanent(mpz_t sum, const struct square *square, const struct moduli *moduli,
                         struct part part, struct effort effort);
void heavy_minors(mpz_t *minors, const struct square *square, const struct moduli *moduli,
                  struct effort effort);
