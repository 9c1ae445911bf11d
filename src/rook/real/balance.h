/* Sinkhorn's scaling, which makes the placements of k rooks fit for a signed sum in doubles. */
#pragma once

#include "base/wide.h"
#include "rook/board.h"

/* The board with rows - k more columns, which are full and take the rows that get no rook. Each
 * column has a further weight, its slack, for staying empty; that of the added ones is 0. Lines are
 * scaled so that each column adds up to 1 with its slack, and each row nearly so. */
struct balanced {
    size_t rows, cols;
    double *weights;   /* [row * cols + col], with the slacks as a last row; owned */
    struct wide scale; /* r_k over the total weight of the placements that fill every row */
};

/* k rooks fit, and no weight is negative. */
struct balanced balance(const struct board *board, size_t k);
