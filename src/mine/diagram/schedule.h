/* The order in which a decision diagram takes the cells of a region. The diagram must remember each
 * fact that is half filled, so the order decides its size: this is a search for low pathwidth. */
#pragma once

#include "mine/field/region.h"

/* What a cell means to one of its facts. */
struct touch {
    uint32_t slot;       /* the fact's own while it is half filled */
    int32_t least, most; /* mines in all of the fact's inner cells */
    int32_t cells_left;  /* of those, after this one */
};

struct turn {
    spot cell;
    uint32_t slots;       /* used so far */
    uint32_t touch_count; /* one for each of minefield_facts(), in that order */
    float states;         /* an estimate of the nodes after it, as if facts were independent */
};

struct schedule {
    struct turn *turns;    /* one for each inner cell */
    struct touch *touches; /* of one turn after another */
    size_t count;
    int32_t largest; /* count of mines that a slot must hold */
    double nodes;    /* the sum of the turns' estimates */
};

/* A greedy order for a connected region whose rim keeps its values in `layout`. That is by spot and
 * meets the facts, and may be NULL if there is no rim. */
struct schedule schedule_greedily(const struct region *region, const uint8_t *layout);

/* The best of as many orders as seem worth trying, for a region without a rim. */
struct schedule schedule_with_care(const struct region *region);

void schedule_free(struct schedule *schedule);
