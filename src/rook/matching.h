/* One largest placement of rooks: a maximum matching of rows to columns. */
#pragma once

#include "rook/board.h"

#define UNMATCHED UINT32_MAX

struct matching {
    size_t size;
    uint32_t *col_of, *row_of; /* each line's partner, or UNMATCHED */
};

/* Stops early at `enough` rooks. At worst O(rows * rows * words), and mostly O(rows * words). */
struct matching matching_find(const struct board *board, size_t enough);
void matching_free(struct matching *matching);

/* The size of matching_find(). */
size_t matching_size(const struct board *board, size_t enough);
