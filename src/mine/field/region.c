#include "mine/field/region.h"

struct region region_new(const struct minefield *field)
{
    return (struct region){.field = field,
                           .places = alloc_zeroed(field->size, sizeof(uint32_t)),
                           .has_fact = alloc_zeroed(field->facts, sizeof(bool))};
}

void region_free(struct region *region)
{
    free(region->cells.items);
    free(region->facts.items);
    free(region->waiting.items);
    free(region->places);
    free(region->has_fact);
}

void region_clear(struct region *region)
{
    while (region->cells.count)
        region->places[region->cells.items[--region->cells.count]] = 0;
    while (region->facts.count)
        region->has_fact[region->facts.items[--region->facts.count]] = false;
    region->inner = region->waiting.count = 0;
}

void region_add_cell(struct region *region, spot cell)
{
    if (region->places[cell])
        return;
    ids_add(&region->cells, cell);
    region->places[cell] = (uint32_t)region->cells.count;
}

/* Adds a fact's cells for as long as the region has at most `most`. Returns whether all are in. */
static inline bool add_cells_of(struct region *region, fact_id fact, size_t most,
                                const bool *barred)
{
    for (struct walk cell = minefield_cells(region->field, fact); walk_on(&cell);) {
        if (region->cells.count > most)
            return false;
        if (!barred || !barred[cell.at])
            region_add_cell(region, cell.at);
    }
    return true;
}

static inline bool take_fact(struct region *region, fact_id fact)
{
    if (region->has_fact[fact])
        return false;
    region->has_fact[fact] = true;
    ids_add(&region->facts, fact);
    return true;
}

void region_add_fact(struct region *region, fact_id fact)
{
    if (take_fact(region, fact))
        add_cells_of(region, fact, SIZE_MAX, NULL);
}

static void make_next_inner(struct region *region, const bool *barred)
{
    const spot cell = region->cells.items[region->inner++];
    for (struct walk fact = minefield_facts(region->field, cell); walk_on(&fact);) {
        if (!take_fact(region, fact.at))
            continue;
        if (minefield_fact(region->field, fact.at).open > LONG_FACT)
            ids_add(&region->waiting, fact.at);
        else
            add_cells_of(region, fact.at, SIZE_MAX, barred);
    }
}

void region_grow(struct region *region, size_t limit, const bool *barred)
{
    struct ids *waiting = &region->waiting;
    for (;;) {
        while (region->inner < limit && region_has_rim(region))
            make_next_inner(region, barred);
        if (region_has_rim(region) || !waiting->count)
            return;
        const size_t most = limit > region->inner ? limit : region->inner;
        waiting->count -= add_cells_of(region, waiting->items[waiting->count - 1], most, barred);
    }
}

void region_move(struct region *region, spot seed, size_t limit, const bool *barred)
{
    region_clear(region);
    region_add_cell(region, seed);
    region_grow(region, limit, barred);
}

void region_surround(struct region *region, spot seed, size_t limit)
{
    region_move(region, seed, limit, NULL);
    while (minefield_has_groups(region->field) && region->cells.count > 2 * region->inner)
        region_grow(region, region->cells.count, NULL);
}
