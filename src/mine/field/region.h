/* The open cells nearest to one, where cells are neighbours if a fact counts both. A region that
 * has no rim is a whole component: nothing outside it bears on it. */
#pragma once

#include "mine/field/minefield.h"

/* A fact with more open cells is long. It would flood a region, so its cells join only when no
 * others are left, and until then it reaches beyond the rim. */
enum { LONG_FACT = 64 };

struct region {
    const struct minefield *field;
    struct ids cells; /* nearest first: the inner cells, then the rim */
    size_t inner;
    struct ids facts;   /* those that bind an inner cell; their other open cells are the rim */
    uint32_t *places;   /* by spot: 1 + the index in `cells`, or 0 */
    bool *has_fact;     /* by fact */
    struct ids waiting; /* long facts whose cells have not all joined */
};

/* An empty region. */
struct region region_new(const struct minefield *field);
void region_free(struct region *region);

/* Moves the region to `seed`, with at most `limit` inner cells. The cells of `barred`, which is
 * by spot or NULL, are left out. Costs O(limit), and the length of any long fact. */
void region_move(struct region *region, spot seed, size_t limit, const bool *barred);

/* The same with nothing barred, but it grows on while groups make its rim larger than its inside:
 * so much that is held would leave the inner cells no freedom. */
void region_surround(struct region *region, spot seed, size_t limit);

/* For building a region by hand. Adding a fact adds all its open cells. Growing makes the rim
 * inner, nearest first, until `limit` cells are. */
void region_clear(struct region *region);
void region_add_cell(struct region *region, spot cell);
void region_add_fact(struct region *region, fact_id fact);
void region_grow(struct region *region, size_t limit, const bool *barred);

static inline bool region_has_rim(const struct region *region)
{
    return region->inner < region->cells.count;
}

static inline bool region_is_inner(const struct region *region, spot cell)
{
    return region->places[cell] && region->places[cell] <= region->inner;
}
