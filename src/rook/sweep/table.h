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

/* As a method's count(). */
void table_count(const struct plan *plan, const struct sweep *sweep, mpz_t *counts);
