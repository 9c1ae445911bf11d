/* Sequential importance sampling. Particles are partial placements that take the steps together.
 *
 * A particle's weight is that of its cells over the probability of having chosen them, or 0 at a
 * dead end. So the mean of the weights at the end is the count, whatever the proposal. */
#pragma once

#include "rook/sampling/bethe.h"

/* How particles are made. It borrows both proposals. */
struct sampler {
    const struct proposal *proposal;
    const struct bethe *bethe; /* if not NULL, it chooses in place of the proposal */
    size_t size;               /* how many: a multiple of LANES */
    bool remembers;            /* which options were taken */
    const uint32_t *pinned;    /* if not NULL, the column that particle 0 takes in each row */
};

/* The estimated time for all its particles to take all steps, and their memory. */
double sampler_seconds(const struct sampler *sampler);
double sampler_bytes(const struct sampler *sampler);

struct particles {
    struct sampler sampler;
    size_t planes;           /* in a state: first each column's room, and last any options taken */
    union bit_plane *states; /* one for every LANES particles */
    union bit_plane *sums;   /* scratch for one step */
    double *weight;          /* of each particle, to be multiplied by 2^exponent */
    int *exponent;
    uint64_t random;
};

struct particles particles_new(const struct sampler *sampler);
void particles_free(struct particles *particles);

/* Puts all before the first step. */
void particles_start(struct particles *particles, uint64_t seed);

/* Each takes the steps `from` to `to` - 1, independently of the others. */
void particles_advance(struct particles *particles, size_t from, size_t to);

/* Brings all weights to one exponent, and returns it. */
int particles_align(struct particles *particles);

/* The state that holds a particle, in lane `particle % LANES`. */
static inline union bit_plane *particles_state(const struct particles *particles, size_t particle)
{
    return particles->states + particle / LANES * particles->planes;
}

/* Where the sampler remembers, the option that a particle with a weight took. */
static inline size_t particles_option(const struct particles *particles, size_t particle,
                                      size_t step)
{
    const size_t plane = particles->planes - particles->sampler.proposal->sequence.steps + step;
    return (size_t)particles_state(particles, particle)[plane].ints[particle % LANES];
}
