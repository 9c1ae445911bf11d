/* Questions about all layouts of a puzzle, by the quickest method that applies. */
#pragma once

#include <gmp.h>

#include "base/context.h"
#include "mine/questions/verdict.h"

/* The layouts of a puzzle, counted and numbered. */
struct layouts;

/* `solutions` has one of the puzzle's layouts, and says MINE_UNIQUE only if there is no other. The
 * puzzle must outlive the result, which is NULL if the facts tie together an area too wide for the
 * budget's bytes. */
struct layouts *layouts_new(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                            const struct budget *budget, struct gauge *gauge);

/* Enough of the layouts to list `wanted` of them, or all. It needs no count of all, so it never
 * returns NULL, but where layouts must be found one by one, it stops at `enough`. Otherwise as
 * above. */
struct layouts *layouts_some(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                             const struct budget *budget, size_t wanted, size_t enough);

/* Whether it did stop there. */
bool layouts_were_cut_short(const struct layouts *layouts);

/* Accepts NULL. */
void layouts_free(struct layouts *layouts);

mpz_srcptr layouts_count(const struct layouts *layouts);

/* Each cell's probability of a mine, in reading order; to be freed. Each is right to 12 digits, and
 * is 0 or 1 only if that is certain: any other is at least 1e-300. Call it only once. */
double *layouts_marginals(struct layouts *layouts);

/* Any layout, all being equally likely. Advances the seed. */
struct grid layouts_draw(struct layouts *layouts, uint64_t *seed);

/* The layout with that number, which is below the count. */
struct grid layouts_nth(struct layouts *layouts, size_t number);
