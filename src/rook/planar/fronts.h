/* The assembly tree of a multifrontal elimination, which keeps a sparse matrix sparse.
 *
 * A front is a dense matrix: the sum of some cells and of its children's Schur complements. It
 * eliminates the lines that have no cell elsewhere, and leaves its own complement to its parent.
 * Lines are numbered rows first, then columns. */
#pragma once

#include "base/matrix.h"

#define NO_FRONT UINT32_MAX

struct front {
    uint32_t parent, child, sibling; /* the last child and the previous sibling; or NO_FRONT */
    uint32_t first_cell, end_cell;   /* its own */
    uint32_t rows, cols, pivots;     /* as they are if every line that can be eliminated is */
    uint32_t all_pivots;             /* in its subtree */
    uint32_t depth;
};

struct fronts {
    size_t n, count, cell_count;
    double bits;           /* the determinant is below 2^bits in size */
    struct entry *cells;   /* front by front */
    double *row_bits;      /* summed over the rows of any minor, they bound it likewise */
    struct front *at;      /* children first, each subtree in one piece; the last is the root */
    uint32_t *complete_at; /* for each line, the first front whose subtree has all its cells */
};

/* For a square list without an empty line. It helps if neighbouring cells are near in the list.
 * Returns one block, for free(). */
struct fronts *fronts_new(const struct matrix *matrix);
