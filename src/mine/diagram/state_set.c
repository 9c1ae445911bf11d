#include "mine/diagram/state_set.h"

/* The table stays at most half full. */
static void make_room(struct state_set *set, size_t buckets)
{
    free(set->table);
    set->table = alloc_zeroed(buckets, sizeof *set->table);
    set->mask = buckets - 1;
    set->items =
        alloc_grow(set->items, &set->capacity, buckets / 2 * set->words, sizeof *set->items);
}

void state_set_reset(struct state_set *set, size_t words, size_t expected)
{
    size_t buckets = 16;
    while (buckets <= 2 * expected)
        buckets *= 2;
    set->count = 0;
    set->words = words;
    make_room(set, buckets);
}

void state_set_grow(struct state_set *set)
{
    make_room(set, 2 * (set->mask + 1));
    for (uint32_t i = 0; i < set->count; i++)
        *state_set_entry(set, state_set_at(set, i)) = i + 1;
}

void state_set_free(struct state_set *set)
{
    free(set->items);
    free(set->table);
}
