/* Chooses the sampler for an estimate. Pilots try ever more particles, with the fixed proposal and
 * with beliefs, until their runs agree with one another. */
#pragma once

#include "rook/plan.h"
#include "rook/sampling/batches.h"

enum { PILOT_FIXED, PILOT_BELIEFS, PILOT_KINDS };

/* All seconds here are estimated work on one thread. */
struct pilots {
    const struct plan *plan;
    struct proposal proposal;
    struct checkpoints checkpoints;
    struct bethe bethe; /* made when first tried */
    struct batches latest[PILOT_KINDS];
    uint64_t random;
    double spent; /* seconds so far */
};

/* Tunes the proposal for at most `seconds`. */
struct pilots pilots_new(const struct plan *plan, double seconds);
void pilots_free(struct pilots *pilots);

/* Runs one pilot, and more until `seconds` are spent or they would not pay. Returns the one whose
 * sampler promises to be quickest, or NULL if none can be trusted. It points into `pilots`, which
 * must not move from then on. */
const struct batches *pilots_run(struct pilots *pilots, double seconds, unsigned threads);

/* The seconds that a pilot's sampler seems to need for the tolerance, and of those, what it should
 * take however small its variance looks. */
double pilots_seconds_needed(const struct plan *plan, const struct batches *pilot);
double pilots_least_seconds(const struct plan *plan, const struct batches *pilot);

/* A sampler that misses placements comes out too low. Whether some pilot shows that of this one. */
bool pilots_contradict(const struct pilots *pilots, struct estimate estimate);
