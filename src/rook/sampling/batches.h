/* Independent batches of particles. Each is an unbiased estimate of the count, and how far they lie
 * apart gives the error of their mean. The result does not depend on the threads. */
#pragma once

#include "rook/sampling/resample.h"

/* Fewer say too little of their own variance. */
enum { LEAST_BATCHES = 64 };

/* An event of probability UNSEEN / n is missed by all of n particles once in exp(UNSEEN) times. So
 * that much is added to every error. */
#define UNSEEN 6.0

/* The same for a particle that weighs as much as 100, as some do on a diagonal with a full row and
 * column. An interval is narrower than its tolerance only as far as it allows for those. */
#define HEAVY_UNSEEN (100 * UNSEEN)

struct batches {
    /* Set by the caller, with the rest zero. A batch is `repeats` runs of the sampler. */
    struct sampler sampler;
    const struct checkpoints *checkpoints; /* may be NULL */
    size_t repeats;
    uint64_t random;
    double bytes;     /* that there are to spare */
    double log_guess; /* where the sampler remembers: the count within a factor of 1e100 */

    size_t count;
    double *logs;              /* of each batch's estimate */
    double log_mean, variance; /* of one batch, over the squared mean; INFINITY if that is 0 */
    struct option_sums *sums;
};

/* The estimated time of one batch. */
double batches_seconds(const struct batches *batches);

/* How many threads fit in the bytes. */
unsigned batches_most_threads(const struct batches *batches);

/* Runs `more` batches, and updates the mean and the variance. */
void batches_add(struct batches *batches, size_t more, unsigned threads);

/* How many particles `count` batches like these have. */
double batches_particles(const struct batches *batches, double count);

/* The error that `count` batches like these stay within, 99 times in 100: as a fraction of the
 * count, and where the sampler remembers, as a difference in every cell's probability. */
double batches_error(const struct batches *batches, double count);

/* Where the sampler remembers and the mean is not 0, sets the probability of each cell. */
void batches_write_marginals(const struct batches *batches, const struct board *board,
                             double *marginals);

void batches_free(struct batches *batches);
