#include "mine/play/listing.h"

#include <assert.h>
#include <string.h>

#include "base/random.h"

/* Lists the layouts that begin with the cells before `cell` as they are in `row`. That holds for
 * each observer the mines that it counts so far, and MINE if it is one. */
static void list_layouts(struct listing *listing, const struct chain *chain, uint16_t *row,
                         size_t cell, uint32_t state, size_t mines)
{
    const struct position *position = listing->position;
    if (cell == position->undecided) {
        shown *out = &listing->rows[listing->all.count++ * listing->width];
        for (size_t i = 0; i < position->count; i++)
            out[i / SHOWN_LANES][i % SHOWN_LANES] = (uint16_t)(row[i] & MINE ? MINE : 1U << row[i]);
        return;
    }
    const bool layered = cell < position->layers;
    const uint32_t *next = chain->states[state].next;
    if (layered ? next[0] : mines < position->undecided - cell)
        list_layouts(listing, chain, row, cell + 1, next[0], mines);
    if (layered ? !next[1] : !mines)
        return;
    const struct list observers = list_at(position->seen_by, cell);
    row[cell] ^= MINE;
    for (size_t i = 0; i < observers.count; i++)
        row[observers.items[i]]++;
    list_layouts(listing, chain, row, cell + 1, next[1], mines - 1);
    for (size_t i = 0; i < observers.count; i++)
        row[observers.items[i]]--;
    row[cell] ^= MINE;
}

static uint64_t key_of(uint64_t number)
{
    return random_next(&number);
}

/* A hash of the layout's tosses and of its mines outside them, which its twins share. */
static uint64_t twin_key(const struct listing *listing, const struct tosses *tosses,
                         uint32_t layout, uint8_t *uses)
{
    enum { UNUSED, WITNESS, TOSSED };
    const size_t cells = listing->position->undecided;
    memset(uses, UNUSED, cells);
    uint64_t key = 0;
    for (size_t t = 0; t < tosses->count; t++) {
        const struct toss *toss = &tosses->items[t];
        const bool turned = (shown_at(listing, layout, toss->cells[0]) == MINE) != toss->sides[0];
        size_t i = toss->size + toss->witnesses;
        bool fits = true;
        while (fits && i--) {
            const bool own = i < toss->size,
                       mine = shown_at(listing, layout, toss->cells[i]) == MINE;
            fits = own ? !uses[toss->cells[i]] && mine == (toss->sides[i] != turned)
                       : uses[toss->cells[i]] != TOSSED && mine;
        }
        for (i = 0; fits && i < toss->size + toss->witnesses; i++)
            uses[toss->cells[i]] = i < toss->size ? TOSSED : WITNESS;
        key += fits ? key_of(cells + t) : 0;
    }
    for (size_t cell = 0; cell < cells; cell++)
        if (shown_at(listing, layout, cell) == MINE && uses[cell] != TOSSED)
            key += key_of(cell);
    return key;
}

static int by_key(const void *a, const void *b)
{
    const struct member *x = a, *y = b;
    return (x->key > y->key) - (x->key < y->key);
}

static void group_twins(struct listing *listing, const struct tosses *tosses)
{
    struct set *all = &listing->all;
    uint8_t *uses = alloc_array(listing->position->undecided, 1);
    for (uint32_t i = 0; i < all->count; i++)
        all->members[i] = (struct member){i, .key = twin_key(listing, tosses, i, uses)};
    if (tosses->count)
        qsort(all->members, all->count, sizeof *all->members, by_key);
    for (uint64_t i = 0, last = 0; i < all->count; i++) {
        all->members[i].twins = all->classes += !i || all->members[i].key != last;
        last = all->members[i].key;
        all->key += all->members[i].key = key_of(i);
    }
    free(uses);
}

struct listing listing_new(const struct chain *chain, const struct tosses *tosses)
{
    const struct position *position = chain->position;
    const size_t width = listing_width(position);
    struct listing listing = {position,
                              width,
                              alloc_zeroed(position->layouts * width, sizeof(shown)),
                              {alloc_array(position->layouts, sizeof(struct member))}};
    uint16_t *row = alloc_zeroed(position->observers, sizeof *row);
    list_layouts(&listing, chain, row, 0, ROOT, position->mines);
    free(row);
    assert(listing.all.count == position->layouts);
    group_twins(&listing, tosses);
    return listing;
}
