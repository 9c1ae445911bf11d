/* Cells that are all alike, whose layouts are binomial coefficients: those that no fact binds, or
 * those of one exact fact that shares none with another. */
#pragma once

#include "base/product.h"
#include "mine/field/minefield.h"

struct pool {
    struct ids cells;
    enum {
        POOL_FIXED,    /* it holds `mines` */
        POOL_BY_TOTAL, /* it holds what the total leaves, and its factor says how many that is */
        POOL_FREE      /* it holds any number */
    } kind;
    size_t mines;
};

/* Sets `size` counts of layouts: by the total, those with `low` mines and more, and otherwise one.
 */
void pool_count(const struct pool *pool, size_t low, size_t size, mpz_t *ways);

/* Writes the probability of a mine in its cells by spot, from its factor's marginals. */
void pool_marginals(const struct pool *pool, const struct factor *factor, double *marginals);

/* Writes the factor's layout by spot, and uses up its rank. With a seed it may write any layout
 * with as many mines instead, all being equally likely. */
void pool_fill(const struct pool *pool, struct factor *factor, uint64_t *seed, uint8_t *layout);
