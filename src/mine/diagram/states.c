#include "mine/diagram/states.h"

/* The table stays at most half full. */
static void make_room(struct states *set, size_t buckets)
{
    free(set->table);
    set->table = alloc_zeroed(buckets, sizeof *set->table);
    set->mask = buckets - 1;
    set->items =
        alloc_grow(set->items, &set->capacity, buckets / 2 * set->words, sizeof *set->states);
}

void states_reset(struct states *set, size_t words, size_t expected)
{
    size_t buckets = 16;
    while (buckets <= 2 * expected)
        buckets *= 2;
    set->count = 0;
    set->words = words;
    make_room(set, buckets);
}

void states_grow(struct states *set)
{
    make_room(set, 2 * (set->mask + 1));
    for (uint32_t i = 0; i < set->count; i++)
        *states_entry(set, states_at(set, i)) = i + 1;
}

void states_free(struct states *set)
{
    free(set->items);
    free(set->table);
}
