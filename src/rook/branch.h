/* Boards that are a few cells away from an easy one. If the board is the easy board plus a few
 * differences, then each placement takes some of its rooks from the differences:
 *
 *     r_k = sum over the placements P on the differences of
 *           weight(P) * (r_(k - |P|) of the easy board without the lines of P).
 *
 * For one cell that is taken out, this is deletion and contraction: the cell is used, or it is not.
 * For holes that are filled, it is inclusion and exclusion. */
#pragma once

#include "rook/board.h"

enum { MOST_CHANGES = 20, MOST_TIES = 12 };

struct changes {
    size_t count;
    struct change {
        uint32_t row, col;
        int64_t weight; /* on the easy board: 0 or 1 */
    } at[MOST_CHANGES];
};

/* The changes that make a Ferrers board of this one, or none if that takes too many. */
struct changes changes_to_ferrers(const struct board *board);

/* Cells to take out that lie on no short cycle, such as the ties between blocks and the cells that
 * keep a lattice from being planar. Their count may pass MOST_TIES, but only so many are listed. */
struct changes changes_without_long_cycles(const struct board *board);
