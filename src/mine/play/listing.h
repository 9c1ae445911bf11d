/* All layouts of a position, written out with what each cell would show, and sets of them. Twins
 * are layouts that differ only by coin tosses. */
#pragma once

#include "mine/play/toss.h"

/* What cells show: bit v for the number v, or MINE. */
typedef uint16_t shown __attribute__((vector_size(16)));
enum { SHOWN_LANES = 8, MINE_BIT = NUMBERS - 1, MINE = 1 << MINE_BIT };

struct member {
    uint32_t layout;
    uint32_t twins; /* the number of its class, from 1 */
    uint64_t key;
};

/* Twins are next to each other. */
struct set {
    struct member *members;
    uint32_t count, classes;
    uint64_t key; /* a Zobrist hash */
};

struct listing {
    const struct position *position;
    size_t width; /* vectors for each layout */
    shown *rows;
    struct set all;
};

/* The chain must have states. The caller frees `rows` and `all.members`. */
struct listing listing_new(const struct chain *chain, const struct tosses *tosses);

static inline size_t listing_width(const struct position *position)
{
    return (position->count + SHOWN_LANES - 1) / SHOWN_LANES;
}

static inline uint16_t shown_at(const struct listing *listing, uint32_t layout, size_t cell)
{
    return listing->rows[layout * listing->width + cell / SHOWN_LANES][cell % SHOWN_LANES];
}
