/* The factors of dense/heavy.c as doubles. A row's factor is its sum with a sign on each column,
 * and as many factors as can be multiplied exactly make a word, of up to HEAVY_BITS bits. */
#pragma once

#include <stdbool.h>

#include "rook/dense/permanent.h"
#include "rook/modular/exact.h"

enum {
    VECTORS = 8, /* so many remainders of products, and a total, add up to less than 2^53 */
    LANE_SETS = VECTORS * EXACT_LANES,
    LANE_COLS = EXACT_LANES == 4 ? 5 : 4, /* whose signs differ among the lanes of the vectors */
};
_Static_assert(LANE_SETS == 1 << LANE_COLS, "each lane has its own signs");

/* A number for each row. */
union by_row {
    double at[SQUARE_MAX_SIDE];
    exact vectors[(SQUARE_MAX_SIDE + EXACT_LANES - 1) / EXACT_LANES];
};

struct words {
    exact low[SQUARE_MAX_SIDE][VECTORS]; /* what the lane columns' minus signs change in a row */
    exact signs[VECTORS];                /* the products of those signs */
    union by_row plus, twice[SQUARE_MAX_SIDE]; /* the factors with no minus sign; each column */
    struct exact_modulus fold;
    size_t count, starts[SQUARE_MAX_SIDE + 1]; /* two words or more, and each one's first row */
};

/* Whether a factor can be too long for a word by itself. */
bool words_must_fold(const struct square *square);

/* With a `fold` other than 0, each factor is a word, is only congruent modulo the fold, and is at
 * most 2 above it in size. */
void words_fill(struct words *words, const struct square *square, uint64_t fold);
