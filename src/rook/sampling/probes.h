/* Looks for placements that a sampler loses in every run, so that its runs agree on too low a
 * count.
 *
 * On a ring of blocks, each tied to the next by one cell, a placement uses all ties or none. Going
 * round in one order, one family falls behind and is resampled away, though it may lead by the end.
 *
 * A probe starts at a random row, with a random cell forced there. It gives a placement, and an
 * unbiased estimate of the weight that this stands for. The sampler is then run with one particle
 * pinned to that placement (conditional SMC), which shows what a run that kept it would have said.
 * If that is far above what the runs did say, such runs are too rare to be met, and the weight is
 * lost. */
#pragma once

#include "rook/sampling/pilots.h"

/* The estimated time that they take on one thread, for batches like these. */
double probes_seconds(const struct pilots *pilots, const struct batches *batches);

/* Whether they find that the batches have lost enough to matter to the tolerance. */
bool probes_contradict(struct pilots *pilots, const struct batches *batches);
