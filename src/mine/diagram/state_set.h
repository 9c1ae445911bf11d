/* A set of states, each of a few words, numbered in the order in which they came: one layer of a
 * diagram. */
#pragma once

#include <stdbool.h>

#include "base/alloc.h"
#include "base/random.h"

/* Start from the zero value, and reset it before use. */
struct state_set {
    uint64_t *items;
    size_t count, words;
    size_t capacity; /* in words */
    uint32_t *table; /* a hash table of 1 + the numbers, with linear probing */
    size_t mask;
};

/* Empties it, for states of that many words. It has room for `expected` of them before it grows. */
void state_set_reset(struct state_set *set, size_t words, size_t expected);
void state_set_grow(struct state_set *set);
void state_set_free(struct state_set *set);

static inline const uint64_t *state_set_at(const struct state_set *set, size_t number)
{
    return set->items + number * set->words;
}

/* Where the table has 1 + the state's number, or 0 if it is not in the set. */
static inline uint32_t *state_set_entry(const struct state_set *set, const uint64_t *state)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < set->words; i++)
        hash = random_next(&(uint64_t){hash ^ state[i]});
    for (;; hash++) {
        uint32_t *entry = &set->table[hash & set->mask];
        if (!*entry)
            return entry;
        const uint64_t *other = state_set_at(set, *entry - 1);
        uint64_t difference = 0;
        for (size_t i = 0; i < set->words; i++)
            difference |= state[i] ^ other[i];
        if (!difference)
            return entry;
    }
}

/* The number of a state, which joins the set if it is new. */
static inline uint32_t state_set_intern(struct state_set *set, const uint64_t *state)
{
    uint32_t *entry = state_set_entry(set, state);
    if (*entry)
        return *entry - 1;
    for (size_t i = 0; i < set->words; i++)
        set->items[set->count * set->words + i] = state[i];
    *entry = (uint32_t)++set->count;
    if (set->count > set->mask / 2)
        state_set_grow(set);
    return (uint32_t)set->count - 1;
}
