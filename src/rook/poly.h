/* Rook polynomials: arrays of GMP integers in which entry k counts placements of k rooks. */
#pragma once

#include <gmp.h>
#include <stddef.h>

/* `size` zeros. */
mpz_t *poly_new(size_t size);
void poly_free(mpz_t *poly, size_t size);

/* Updates entries lo to hi for a further row of `length` cells that covers the columns of all
 * earlier rows: k - 1 rooks leave it length - (k - 1) cells. It serves for a column as well. */
void poly_add_row(mpz_t *poly, size_t lo, size_t hi, size_t length);

/* The estimated time for adding `rows` rows of up to `length` cells to a board of `start` rows, so
 * as to reach entries lo to hi. */
double poly_rows_seconds(size_t start, size_t rows, size_t length, size_t lo, size_t hi);

/* Sets `product` to the coefficients lo to hi of a * b, whose coefficients are not negative. It
 * holds hi + 1 zeros before. */
void poly_multiply(mpz_t *product, size_t lo, size_t hi, mpz_t *a, size_t a_size, mpz_t *b,
                   size_t b_size);
