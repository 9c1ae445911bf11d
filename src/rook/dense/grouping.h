/* How to multiply a polynomial by (y + s_j) for each column j, in doubles that never round. As
 * |s_j| is at most the sizes of the column's weights added up, the growth of the coefficients is
 * known beforehand. */
#pragma once

#include "rook/board.h"

enum { GROUP = 4 }; /* columns taken in one step, in registers */

struct grouping {
    size_t singles; /* these first columns are taken one a step, and the rest in groups */
    unsigned
        modulus_bits; /* a number up to half of 2^modulus_bits, plus 2, stays exact in any step */
    bool folds;       /* the s_j are so long that they too must be reduced */
};

struct grouping grouping_of(const struct board *board);
