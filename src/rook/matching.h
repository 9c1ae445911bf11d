/* One largest placement of rooks: a maximum matching of rows to columns. */
#pragma once

#include "rook/board.h"

#define UNMATCHED UINT32_MAX

struct matching {
    size_t size;
    uint32_t *col_of, *row_of; /* each line's partner, or UNMATCHED */
};

/* Stops early at `enough` rooks. At worst O(rows * stretches), and mostly O(stretches). */
struct matching matching_find(const struct board *board, size_t enough);
void matching_free(struct matching *matching);

/* The size of matching_find(). */
size_t matching_size(const struct board *board, size_t enough);

/* For each line, whether it is one of the fewest that hold every cell. The matching is a largest
 * one, and each of its rooks is on one of them (Koenig). The caller frees the result. */
bool *matching_cover(const struct board *board, const struct matching *matching);

/* A board of the cells that some largest placement uses, by the Dulmage-Mendelsohn decomposition.
 * Its source is `board`, and the matching is a largest one. O(cells). */
struct board useful_cells(const struct board *board, const struct matching *matching);
