#include "rook/sweep/rank.h"

#include "base/alloc.h"

enum { MAX_WIDTH = 32 };

static uint32_t pascal[MAX_WIDTH + 1][MAX_WIDTH + 1];

__attribute__((constructor)) static void fill_pascal(void)
{
    for (size_t n = 0; n <= MAX_WIDTH; n++) {
        pascal[n][0] = 1;
        for (size_t k = 1; k <= n; k++)
            pascal[n][k] = pascal[n - 1][k - 1] + pascal[n - 1][k];
    }
}

size_t rank_binomial(size_t n, size_t k)
{
    return pascal[n][k];
}

/* What the ones of `bits` add to a rank, if there are `below` ones below them all. */
static uint32_t partial_rank(uint64_t bits, size_t below)
{
    uint32_t rank = 0;
    for (; bits; bits &= bits - 1)
        rank += pascal[bits_lowest(bits)][++below];
    return rank;
}

struct ranks ranks_new(unsigned width)
{
    const unsigned half = (width + 1) / 2;
    const size_t size = (size_t)1 << half;
    uint32_t *low = alloc_array((half + 2) * size, sizeof *low), *high = low + size;
    for (size_t bits = 0; bits < size; bits++) {
        low[bits] = partial_rank(bits, 0);
        for (size_t below = 0; below <= half; below++)
            high[below * size + bits] = partial_rank(bits << half, below);
    }
    return (struct ranks){half, low, high};
}

void ranks_free(struct ranks *ranks)
{
    free(ranks->low);
}

uint64_t rank_state(size_t rank, unsigned ones)
{
    uint64_t state = 0;
    for (size_t position = MAX_WIDTH; rank > 0; position--) {
        if (pascal[position][ones] <= rank) {
            rank -= pascal[position][ones--];
            state |= (uint64_t)1 << position;
        }
    }
    return state | (((uint64_t)1 << ones) - 1);
}
