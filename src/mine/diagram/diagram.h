/* Every way to fill some regions while all other cells keep their values, as a decision diagram:
 * one layer of nodes for each cell, and one path for each way. Its size grows exponentially with a
 * region's pathwidth, and only linearly with its length and with the number of regions. */
#pragma once

#include "mine/diagram/schedule.h"
#include "mine/field/gauge.h"

/* Node 0 is the dead end and node 1 the root. The last node ends every path, if there is one. */
enum { DEAD_END, ROOT };

struct diagram {
    struct ids cells;    /* by layer */
    struct ids ends;     /* by layer: the node after its last */
    uint32_t (*next)[2]; /* by node and by the value of its layer's cell; always a later node */
    size_t nodes, capacity;
    size_t widest, most_nodes; /* how many nodes one layer may have, and all together */
    bool too_wide;       /* there were more, or were about to be, so the diagram is unfinished */
    bool has_no_path;    /* the diagram then ends with the cell that no path gets past */
    struct gauge *gauge; /* may be set, to follow the layers of a schedule */
};

struct diagram diagram_new(size_t widest, size_t most_nodes);
void diagram_free(struct diagram *diagram);

/* Adds the cells of a region that shares no fact with the earlier ones. Frees the schedule. */
void diagram_append(struct diagram *diagram, struct schedule schedule);

/* Drops the nodes that lie on no path, from a finished diagram that has one. */
void diagram_trim(struct diagram *diagram);
