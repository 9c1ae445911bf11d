#include "mine/diagram/layer.h"

/* The table stays at most half full. */
static void make_room(struct layer *layer, size_t buckets)
{
    free(layer->table);
    layer->table = alloc_zeroed(buckets, sizeof *layer->table);
    layer->mask = buckets - 1;
    layer->states = alloc_grow(layer->states, &layer->capacity, buckets / 2 * layer->words,
                               sizeof *layer->states);
}

void layer_reset(struct layer *layer, size_t words, size_t expected)
{
    size_t buckets = 16;
    while (buckets <= 2 * expected)
        buckets *= 2;
    layer->count = 0;
    layer->words = words;
    make_room(layer, buckets);
}

void layer_grow(struct layer *layer)
{
    make_room(layer, 2 * (layer->mask + 1));
    for (uint32_t i = 0; i < layer->count; i++)
        *layer_entry(layer, layer_state(layer, i)) = i + 1;
}

void layer_free(struct layer *layer)
{
    free(layer->states);
    free(layer->table);
}
