/* Questions about all layouts of a puzzle. The folder's public header. */
#pragma once

#include <gmp.h>

#include "base/context.h"
#include "mine/mine.h"

/* The layouts of a puzzle, counted and numbered. */
struct layouts;

/* `answer` is the puzzle's own, with a verdict other than MINE_NONE. The puzzle must outlive the
 * result, which is NULL if the clues tie together an area too wide for the budget's bytes. */
struct layouts *layouts_new(const struct mine_puzzle *puzzle, const struct mine_answer *answer,
                            const struct budget *budget);
void layouts_free(struct layouts *layouts);

mpz_srcptr layouts_count(const struct layouts *layouts);

/* Each cell's probability of a mine, in reading order; to be freed. Each is right to 12 digits, and
 * is 0 or 1 only if that is certain: any other is at least 1e-300. Call it only once. */
double *layouts_chances(struct layouts *layouts);

/* Any layout, all being equally likely. Advances the seed. */
struct grid layouts_draw(struct layouts *layouts, uint64_t *seed);

/* Enough of the layouts to list `wanted` of them, or all. It needs no count of all, so it never
 * returns NULL. Otherwise as layouts_new(). */
struct layouts *layouts_some(const struct mine_puzzle *puzzle, const struct mine_answer *answer,
                             size_t wanted);

/* The layout with that number, which is below the count. */
struct grid layouts_nth(struct layouts *layouts, size_t number);
