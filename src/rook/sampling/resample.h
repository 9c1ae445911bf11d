/* Sequential Monte Carlo: at checkpoints, particles are resampled by their weight times a
 * lookahead. The variances of the stretches between checkpoints then add up, where they would
 * multiply. */
#pragma once

#include "rook/sampling/particles.h"

struct checkpoint {
    size_t step;  /* the next one */
    size_t count; /* of the columns in which particles may differ */
    uint32_t *col;
    float *log_potential; /* of each, to base 2, over that of a column that is left over */
};

struct checkpoints {
    struct checkpoint *list;
    size_t count;
    float *log_factorial; /* to base 2, up to the idle rows */
};

/* From Sinkhorn's proposal. */
struct checkpoints checkpoints_new(const struct proposal *proposal);
void checkpoints_free(struct checkpoints *checkpoints);

/* The estimated time that they add to a run. */
double checkpoints_seconds(const struct checkpoints *checkpoints, const struct sampler *sampler);

/* Takes the particles through the whole sequence. `checkpoints` may be NULL, and must be unless
 * they follow the fixed proposal. Returns the logarithm of the factor that makes the sum of their
 * `weight` an unbiased estimate of the count. */
double resample_run(struct particles *particles, const struct checkpoints *checkpoints,
                    uint64_t seed);
