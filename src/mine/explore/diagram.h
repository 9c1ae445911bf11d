/* Every way to fill some regions while all other cells keep their values, as a decision diagram:
 * one layer of nodes for each cell, and one path for each way. Its size grows exponentially with a
 * region's width, and only linearly with its length and with the number of regions. */
#pragma once

#include "mine/field/region.h"

/* Node 0 is the dead end and node 1 the root. The last node ends every path. */
enum { DEAD_END, ROOT };

struct diagram {
    struct spots cells;  /* by layer */
    struct spots ends;   /* by layer: the node after its last */
    uint32_t (*next)[2]; /* by node and by the value of its layer's cell; always a later node */
    size_t nodes, capacity;
    size_t widest; /* the most nodes that a layer may have */
    bool too_wide; /* one had more, so the diagram is unfinished */
};

struct diagram diagram_new(size_t widest);
void diagram_free(struct diagram *diagram);

/* Adds the inner cells of a region that shares no clue with the earlier ones. `layout`, which is
 * indexed by spot, must meet the clues. */
void diagram_append(struct diagram *diagram, const struct region *region, const uint8_t *layout);
