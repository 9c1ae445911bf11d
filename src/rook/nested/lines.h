/* Adds full lines to a board: each crosses all lines that the board has by then. So k - 1 rooks
 * leave a line of n cells n - (k - 1) of them, and it adds that many times r_(k-1) to r_k. */
#pragma once

#include "rook/parts/split.h"

struct lines {
    size_t rooks; /* the most that the board takes before */
    size_t count;
    uint32_t lengths[]; /* from the last line to the first */
};

/* With room for `capacity` lines. Release it with free(). */
struct lines *lines_new(size_t capacity);

/* The estimated time for lines_add(), on the question's threads. */
double lines_seconds(const struct lines *lines, const struct plan *plan);

/* Turns the rook numbers from before the lines into the question's. An entry past `rooks` is first
 * read when a line first reaches it. */
void lines_add(const struct lines *lines, const struct plan *plan, mpz_t *counts);

/* Appends the step that does the same to a formula. */
void lines_append(const struct lines *lines, const struct plan *plan, struct formula *formula);

/* Undoes what lines_add() did for the line with `later` lines after it, which are undone already.
 */
void lines_remove(const struct lines *lines, size_t later, const struct plan *plan, mpz_t *counts);
