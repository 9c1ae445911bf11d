/* Numbers the states (of up to 32 bits) that have equally many ones, from 0 in rising order: the
 * combinatorial number system. */
#pragma once

#include "rook/bits.h"

/* A state's rank is the sum of C(position, i) over its i-th ones: here tabled by halves. */
struct ranks {
    unsigned half;
    uint32_t *low;  /* [low half] */
    uint32_t *high; /* [ones in the low half][high half] */
};

/* For states of up to `width` bits. */
struct ranks ranks_new(unsigned width);
void ranks_free(struct ranks *ranks);

/* C(n, k), for n and k up to 32. */
size_t rank_binomial(size_t n, size_t k);

/* The state of this rank among those with `ones` ones. */
uint64_t rank_state(size_t rank, unsigned ones);

static inline size_t rank_of(const struct ranks *ranks, uint64_t state)
{
    const uint64_t low = state & (((uint64_t)1 << ranks->half) - 1);
    return ranks->low[low] + ranks->high[(bits_count(low) << ranks->half) + (state >> ranks->half)];
}

/* The next state with as many ones (Gosper's hack). Of no meaning for 0. */
static inline uint64_t rank_next(uint64_t state)
{
    const uint64_t carried = state + (state & -state);
    return carried | (carried ^ state) >> 2 >> bits_lowest(state | (uint64_t)1 << 32);
}
