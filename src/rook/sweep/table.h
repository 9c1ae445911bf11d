/* The counting along a sweep, modulo a few numbers in each pass. */
#pragma once

#include "rook/sweep/layout.h"

/* Of one pass. */
struct table_work {
    struct layout_work layout;
    double uncached_vectors; /* in stages that are too large for the processor's cache */
    size_t bytes;
};

/* For `moduli` moduli: a power of two, up to RESIDUES. */
struct table_work table_work(const struct question *question, const struct sweep *sweep,
                             unsigned moduli);

/* As a method's count_part(). Each part makes some of the passes, and takes the residues of the
 * others to be 0. */
void table_count(const struct plan *plan, const struct sweep *sweep, struct part part,
                 struct share *share);
