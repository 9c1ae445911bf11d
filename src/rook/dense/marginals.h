/* The cells' probabilities from their minors. That of a cell is r_(k-1) of the board without its
 * row and column. It is also the derivative of r_k by the cell's weight. */
#pragma once

#include "rook/plan.h"

/* Sets minors[cell] for k > 0 rooks. `portion` is of the whole solve. */
typedef void minors_finder(mpz_t *minors, const struct plan *plan, size_t k, double portion);

/* As a method's marginals(). `seconds` estimates each k, to report the progress by. */
void marginals_by_minors(const struct plan *plan, const double *mix, double *marginals,
                         minors_finder *find, double (*seconds)(const struct question *, size_t k));
