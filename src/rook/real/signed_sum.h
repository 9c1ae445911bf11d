/* Glynn's formula in floating point, for a rectangle. Give the rows signs, of which the first is
 * plus. Let s_j be the signed sum of column j, and v_j its slack. The total weight of the
 * placements that fill all n rows is the mean, over all signs, of
 *
 *     (the product of the signs) * [t^n] the product over j of (v_j + t s_j).
 *
 * On a balanced board no term is above 1 in size and the total is at least about e^-n. The worst
 * case is a board of equal weights, where the error is 1e-11 at 30 rows and grows by 1.4 a row. */
#pragma once

#include "rook/effort.h"
#include "rook/real/balance.h"

enum { SIGNED_SUM_MOST_ROWS = 40 };

/* Returns the total. Unless it is NULL, adds to `gradient`, which is laid out as the weights of the
 * rows are, the derivative of the total by each. The bits do not depend on the threads. */
double signed_sum(const struct balanced *board, double *gradient, struct effort effort);

/* The multiplications of the total, and the memory for it or for its gradient. */
double signed_sum_products(size_t rows, size_t cols);
double signed_sum_bytes(size_t rows, size_t cols, bool with_gradient, unsigned threads);
