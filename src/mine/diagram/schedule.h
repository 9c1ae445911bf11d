/* The order in which a decision diagram takes the cells of a region. The diagram must remember each
 * clue that is half filled, so the order decides its size. */
#pragma once

#include "mine/field/region.h"

/* What a cell means to one of its clues. */
struct touch {
    uint32_t slot;   /* the clue's own while it is half filled */
    uint8_t lacking; /* the clue's mines if this is its first cell, else 0 */
    uint8_t cells_left;
};

struct turn {
    spot cell;
    uint32_t slots; /* used so far */
    uint32_t touch_count;
    struct touch touches[BLOCK];
};

struct schedule {
    struct turn *turns; /* owned; one for each inner cell */
    size_t count;
    double nodes; /* an upper bound on the diagram's, if the clues are taken as independent */
};

/* A greedy order for a connected region whose rim keeps its values in `layout`. That is indexed by
 * spot and meets the clues, and may be NULL if there is no rim. */
struct schedule schedule_greedily(const struct region *region, const uint8_t *layout);

/* The best of as many orders as seem worth trying, for a region without a rim. */
struct schedule schedule_with_care(const struct region *region);
