#include "mine/count/pool.h"

#include "base/pick.h"
#include "mine/count/marginal.h"

void pool_count(const struct pool *pool, size_t low, size_t size, mpz_t *ways)
{
    const size_t cells = pool->cells.count;
    if (pool->kind == POOL_FREE)
        mpz_setbit(ways[0], cells);
    else
        mpz_bin_uiui(ways[0], cells, pool->kind == POOL_FIXED ? pool->mines : low);
    for (size_t k = 1; k < size; k++) {
        mpz_mul_ui(ways[k], ways[k - 1], cells - (low + k - 1));
        mpz_divexact_ui(ways[k], ways[k], low + k);
    }
}

void pool_marginals(const struct pool *pool, const struct factor *factor, double *marginals)
{
    const double cells = (double)pool->cells.count;
    double safes = 0, mines = 0;
    for (size_t k = 0; k < factor->size; k++) {
        const double held =
            pool->kind == POOL_FREE
                ? cells / 2
                : (double)(pool->kind == POOL_FIXED ? pool->mines : factor->low + k);
        safes += factor->marginals[k] * (cells - held);
        mines += factor->marginals[k] * held;
    }
    for (size_t i = 0; i < pool->cells.count; i++)
        marginals[pool->cells.items[i]] = marginal_of(safes, mines);
}

/* The combinatorial number system: cell i has a mine if the rank is at least the ways to put all
 * mines that are left before it. Climbing to the last cell that has one keeps the numbers small. */
static void unrank(const struct ids *cells, size_t mines, mpz_t rank, uint8_t *layout)
{
    size_t end = mines;
    mpz_t ways, before;
    mpz_init_set_ui(ways, 1);
    mpz_init(before);
    while (mpz_cmp(ways, rank) <= 0) {
        mpz_mul_ui(ways, ways, ++end);
        mpz_divexact_ui(ways, ways, end - mines);
    }
    for (size_t i = end; i < cells->count; i++)
        layout[cells->items[i]] = MINE_SAFE;
    for (size_t i = end; i--;) {
        mpz_mul_ui(before, ways, i + 1 - mines);
        mpz_divexact_ui(before, before, i + 1);
        layout[cells->items[i]] = mpz_cmp(rank, before) >= 0;
        if (layout[cells->items[i]]) {
            mpz_sub(rank, rank, before);
            mpz_sub(before, ways, before);
            mines--;
        }
        mpz_swap(ways, before);
    }
    mpz_clears(ways, before, NULL);
}

void pool_fill(const struct pool *pool, struct factor *factor, uint64_t *seed, uint8_t *layout)
{
    const struct ids *cells = &pool->cells;
    size_t mines = pool->kind == POOL_FIXED ? pool->mines : factor->pieces;
    if (pool->kind == POOL_FREE)
        for (size_t i = 0; i < cells->count; i++)
            layout[cells->items[i]] = (uint8_t)mpz_tstbit(factor->rank, i);
    else if (seed)
        for (size_t i = cells->count; i--; mines -= layout[cells->items[i]])
            layout[cells->items[i]] = pick_below(seed, i + 1) < mines;
    else
        unrank(cells, mines, factor->rank, layout);
}
