/* Gaussian elimination on a dense matrix of residues, and the inverse that it leads to.
 *
 * All lanes share their pivots. A lane in which one vanishes is dead: its determinant is 0 from
 * then on, and its other numbers mean nothing. */
#pragma once

#include "rook/modular/rns.h"

/* Where pivots may be sought: in the first `rows` and `cols`. The names move with their lines. */
struct pivoting {
    size_t rows, cols;
    uint32_t *row_names, *col_names;
    bool odd; /* flips with each exchange of two lines */
};

/* Takes pivots that are not 0 in some live lane until there is none left, moves them to the start
 * of the diagonal, and returns their number. Multiplies `det` by each, and leaves its inverse in
 * its place, its column below it, and its row, divided by it, to its right. The rest is the Schur
 * complement. Without names nothing is sought: the pivots are the first `rows` of the diagonal. */
size_t lu_factor(const struct view *view, struct pivoting *pivoting, rns *det,
                 const struct prime_batch *mod);

/* The gradient of log det, which is the transposed inverse. `lower` and `upper` are the pivots'
 * columns and rows from lu_factor(), and are spoilt. `gradient` comes with that of the Schur
 * complement in its corner, and with zeros elsewhere. */
void lu_gradient(const struct view *gradient, const struct view *lower, const struct view *upper,
                 const struct prime_batch *mod);

/* The gradient of a square `view`, which is spoilt, and `det` times its determinant. Needs as many
 * numbers of `scratch` as it has entries, and as many `names` as it has lines. */
void lu_invert(const struct view *gradient, const struct view *view, rns *det, rns *scratch,
               uint32_t *names, const struct prime_batch *mod);

/* Updates rows of a gradient for a change of the `at`-th of them in the matrix to `row`. Needs a
 * number of `scratch` for each of its lines. */
void lu_replace_row(const struct view *gradient, size_t at, rns *row, rns *scratch,
                    const struct prime_batch *mod);
