/* The inner loop of a sweep: works out one layer of the table from the stage before. */
#pragma once

#include "rook/kernel.h"
#include "rook/sweep/layout.h"
#include "rook/sweep/rank.h"

/* The counts of a feed. */
struct source {
    const uint32_t *first; /* what the state of rank 0 adds to the target's least a, or NULL */
    size_t stride;         /* in residues */
};

struct fill {
    residues moduli;
    residues last_mask; /* the part of a state's last vector that is not zeros */
    struct ranks ranks;
    struct stage stage;
    struct layer layer;
    residues *target;
    struct source with_rook, without_rook;
};

void fill_layer(struct fill *fill, unsigned threads);
