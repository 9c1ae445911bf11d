/* A set of states, each of a few words, numbered in the order in which they came. */
#pragma once

#include <stdbool.h>

#include "base/alloc.h"
#include "base/random.h"

/* Start from the zero value, and reset it before use. */
struct layer {
    uint64_t *states;
    size_t count, words;
    size_t capacity; /* in words */
    uint32_t *table; /* a hash table of 1 + the numbers, with linear probing */
    size_t mask;
};

/* Empties it, for states of that many words. It has room for `expected` of them before it grows. */
void layer_reset(struct layer *layer, size_t words, size_t expected);
void layer_grow(struct layer *layer);
void layer_free(struct layer *layer);

static inline const uint64_t *layer_state(const struct layer *layer, size_t number)
{
    return layer->states + number * layer->words;
}

/* Where the table has 1 + the state's number, or 0 if it is not in the set. */
static inline uint32_t *layer_entry(const struct layer *layer, const uint64_t *state)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < layer->words; i++)
        hash = random_next(&(uint64_t){hash ^ state[i]});
    for (;; hash++) {
        uint32_t *entry = &layer->table[hash & layer->mask];
        if (!*entry)
            return entry;
        const uint64_t *other = layer_state(layer, *entry - 1);
        uint64_t difference = 0;
        for (size_t i = 0; i < layer->words; i++)
            difference |= state[i] ^ other[i];
        if (!difference)
            return entry;
    }
}

/* The number of a state, which joins the set if it is new. */
static inline uint32_t layer_intern(struct layer *layer, const uint64_t *state)
{
    uint32_t *entry = layer_entry(layer, state);
    if (*entry)
        return *entry - 1;
    for (size_t i = 0; i < layer->words; i++)
        layer->states[layer->count * layer->words + i] = state[i];
    *entry = (uint32_t)++layer->count;
    if (layer->count > layer->mask / 2)
        layer_grow(layer);
    return (uint32_t)layer->count - 1;
}
