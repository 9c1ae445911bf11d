/* Sets of small numbers, as arrays of 64-bit words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WORD_BITS = 64 };

static inline size_t bits_words(size_t bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static inline bool bits_has(const uint64_t *bits, size_t index)
{
    return bits[index / WORD_BITS] >> index % WORD_BITS & 1;
}

static inline void bits_set(uint64_t *bits, size_t index)
{
    bits[index / WORD_BITS] |= (uint64_t)1 << index % WORD_BITS;
}

static inline void bits_clear(uint64_t *bits, size_t index)
{
    bits[index / WORD_BITS] &= ~((uint64_t)1 << index % WORD_BITS);
}

static inline size_t bits_lowest(uint64_t word)
{
    return (size_t)__builtin_ctzll(word);
}

static inline size_t bits_count(uint64_t word)
{
    return (size_t)__builtin_popcountll(word);
}

/* Walks the set bits of an array in rising order:
 *     for (struct bits_walk at = bits_walk(bits, words); bits_next(&at);) use(at.index); */
struct bits_walk {
    const uint64_t *bits;
    size_t words, loaded;
    uint64_t rest;
    size_t index;
};

static inline struct bits_walk bits_walk(const uint64_t *bits, size_t words)
{
    return (struct bits_walk){.bits = bits, .words = words};
}

static inline bool bits_next(struct bits_walk *walk)
{
    while (!walk->rest) {
        if (walk->loaded == walk->words)
            return false;
        walk->rest = walk->bits[walk->loaded++];
    }
    walk->index = (walk->loaded - 1) * WORD_BITS + bits_lowest(walk->rest);
    walk->rest &= walk->rest - 1;
    return true;
}
