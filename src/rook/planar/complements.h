/* Each front's Schur complement, kept so that any number of draws can use it. */
#pragma once

#include "rook/planar/planar.h"

/* For each batch of primes that its parent needs, a front keeps the product of all pivots in its
 * subtree, and then its Schur complement. Any minor of that, times the product, weighs the
 * placements on the subtree's cells that use just those of its rim's lines. */
struct complement {
    double bits;    /* each such weight is below 2^bits */
    size_t batches; /* that hold these bits, and some to spare */
    size_t start;   /* in each batch's block */
};

struct complements {
    const struct pivot_schedule *schedule;
    struct primes primes;
    struct complement *at;
    rns **blocks; /* for each batch */
};

/* Keeps `spare` bits more than are needed, for the lanes that will fail. */
struct complements complements_new(const struct determinant *det, double spare,
                                   struct effort effort);
void complements_free(struct complements *complements);

static inline rns *complements_product(const struct complements *complements, size_t front,
                                       size_t batch)
{
    return complements->blocks[batch] + complements->at[front].start;
}

static inline struct view complements_matrix(const struct complements *complements, size_t front,
                                             size_t batch)
{
    const struct front_lines *lines = &complements->schedule->at[front];
    return view_over(complements_product(complements, front, batch) + 1,
                     lines->rows - lines->pivots, lines->cols - lines->pivots);
}
