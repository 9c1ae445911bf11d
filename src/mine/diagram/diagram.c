/* A node stands for the mines that each half-filled clue still lacks, a byte for each slot: paths
 * that agree on those have the same continuations. */
#include "mine/count/diagram.h"

#include <string.h>

#include "base/alloc.h"
#include "base/random.h"

enum { WORD = sizeof(uint64_t) };

struct layer {
    uint8_t *states; /* `width` bytes for each node */
    size_t count, width, capacity;
};

/* Writes the state that follows a node's, just past the end of the next layer. False if a clue can
 * no longer be met. */
static bool step(const struct layer *now, const struct layer *then, size_t node, uint8_t value,
                 const struct turn *turn)
{
    uint8_t *state = then->states + then->count * then->width;
    memcpy(state, now->states + node * now->width, now->width);
    memset(state + now->width, 0, then->width - now->width);
    for (size_t i = 0; i < turn->touch_count; i++) {
        const struct touch touch = turn->touches[i];
        state[touch.slot] += (uint8_t)(touch.lacking - value);
        if (state[touch.slot] > touch.cells_left)
            return false;
    }
    return true;
}

/* The index of the state just written, which joins the layer if it is new. `table` is a hash table
 * of 1 + index. */
static uint32_t intern(struct layer *layer, uint32_t *table, size_t mask)
{
    const uint8_t *state = layer->states + layer->count * layer->width;
    uint64_t hash = 0;
    for (size_t i = 0; i < layer->width; i += WORD) {
        uint64_t word;
        memcpy(&word, state + i, WORD);
        word ^= hash;
        hash = random_next(&word);
    }
    for (;; hash++) {
        uint32_t *entry = &table[hash & mask];
        if (!*entry)
            *entry = (uint32_t)++layer->count;
        if (memcmp(layer->states + (*entry - 1) * layer->width, state, layer->width) == 0)
            return *entry - 1;
    }
}

static void add_layer(struct diagram *diagram, const struct layer *now, struct layer *then,
                      const struct turn *turn)
{
    then->count = 0;
    then->width = (turn->slots + WORD - 1) / WORD * WORD;
    then->states = alloc_grow(then->states, &then->capacity, 2 * now->count * then->width, 1);
    if (diagram->nodes + 2 * now->count > UINT32_MAX)
        alloc_fail();
    diagram->next =
        alloc_grow(diagram->next, &diagram->capacity, diagram->nodes, sizeof *diagram->next);
    size_t buckets = 4;
    while (buckets < 4 * now->count)
        buckets *= 2;
    uint32_t *table = alloc_zeroed(buckets, sizeof *table);
    const uint32_t end = (uint32_t)diagram->nodes;
    for (size_t node = 0; node < now->count; node++)
        for (uint8_t value = 0; value <= 1; value++)
            diagram->next[end - now->count + node][value] =
                step(now, then, node, value, turn) ? end + intern(then, table, buckets - 1)
                                                   : DEAD_END;
    free(table);
    spots_add(&diagram->cells, turn->cell);
    spots_add(&diagram->ends, end);
    diagram->nodes += then->count;
    diagram->too_wide = then->count > diagram->widest || diagram->nodes > diagram->most_nodes;
}

void diagram_append(struct diagram *diagram, struct schedule schedule)
{
    struct layer layers[2] = {{.states = alloc_array(0, 1), .count = 1}};
    for (size_t i = 0; i < schedule.count && !diagram->too_wide; i++)
        add_layer(diagram, &layers[i % 2], &layers[1 - i % 2], &schedule.turns[i]);
    free(layers[0].states);
    free(layers[1].states);
    free(schedule.turns);
}

struct diagram diagram_new(size_t widest, size_t most_nodes)
{
    return (struct diagram){.nodes = ROOT + 1, .widest = widest, .most_nodes = most_nodes};
}

void diagram_free(struct diagram *diagram)
{
    free(diagram->cells.items);
    free(diagram->ends.items);
    free(diagram->next);
}
