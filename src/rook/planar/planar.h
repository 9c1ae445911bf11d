/* The full placements of a planar board as the terms of a determinant (Kasteleyn): their number,
 * the cells' marginals, and draws. */
#pragma once

#include "rook/modular/primes.h"
#include "rook/plan.h"
#include "rook/planar/elimination.h"

/* Returns false if the square list `matrix` is not planar. Otherwise negates some of its weights,
 * so that its determinant is what its permanent was, and puts neighbouring cells near each other in
 * the list. `col_of` is any full placement. Linear time. */
bool kasteleyn_sign(struct matrix *matrix, const uint32_t *col_of);

/* Whether the permutation of 0 to n - 1 is odd. */
bool kasteleyn_is_odd(const uint32_t *permutation, size_t n);

/* Unless the value is 0, the rest tells how it was found. */
struct determinant {
    mpz_t value;
    struct pivot_schedule schedule;
    struct primes primes;
    rns *pivots; /* their product in each batch, which is 0 in the lanes that failed */
};

void determinant_find(struct determinant *det, const struct fronts *fronts, struct effort effort);
void determinant_free(struct determinant *det);

/* The limbs that each thread keeps for a cell, for a determinant of so many bits. */
size_t planar_marginal_limbs(double bits);

/* All terms of the determinant are positive. Sets marginals[i] for the i-th cell of its fronts,
 * within a relative 2^-49 as far as a double reaches. */
void planar_marginals(const struct determinant *det, double *marginals, struct effort effort);

/* So many bits of primes may fail before a draw must start again. */
enum { DRAW_SPARE_BITS = 2 * PRIME_BITS };

/* All terms of the determinant are positive. `keeping` is for the work that all draws share. */
void planar_draw(const struct determinant *det, struct draw *draws, size_t count,
                 struct effort keeping, struct effort drawing);
