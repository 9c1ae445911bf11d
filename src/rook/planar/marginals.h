/* Each cell's share of a determinant: its weight times its entry in the transposed inverse. */
#pragma once

#include "rook/planar/determinant.h"

/* The limbs that each thread keeps for a cell, for a determinant of so many bits. */
size_t planar_marginal_limbs(double bits);

/* All terms of the determinant are positive. Sets marginals[i] for the i-th cell of its fronts,
 * within a relative 2^-49 as far as a double reaches. */
void planar_marginals(const struct determinant *det, double *marginals, struct effort effort);
