/* A board that is gathered one usable cell at a time. */
#pragma once

#include "input/reader.h"

/* The zero value is empty. free() releases the items. */
struct entries {
    struct entry *items;
    size_t count, capacity;
};

/* Sets `memory-limit` unless a board of this size could be solved at all. */
bool entries_have_room(const struct reader *reader, size_t rows, size_t cols);

/* Adds nothing for a weight of 0. */
void entries_add(struct entries *entries, struct cell at, int64_t weight);

/* Puts them in reading order. A cell that is there twice counts once, or under weights is refused.
 */
bool entries_sort(struct entries *entries, const struct reader *reader);

/* Takes over entries that are in order, and leaves the zero value. */
struct matrix entries_to_matrix(struct entries *entries, const struct reader *reader, size_t rows,
                                size_t cols);
