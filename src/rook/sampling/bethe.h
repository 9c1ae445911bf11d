/* An adaptive proposal for sparse boards: belief propagation (the Bethe approximation) on what is
 * left of each particle's board. It foresees forced moves and dead ends, at many times the cost. */
#pragma once

#include "rook/sampling/lanes.h"
#include "rook/sampling/proposal.h"

/* A state has a plane for each column's room, then one for each column's demand, and then one for
 * each option's claim. */
struct bethe {
    const struct sequence *sequence;
    union bit_plane *start; /* the state before the first step */
    float *weight;          /* of each option, scaled */
    uint32_t *wakes;        /* of each step: the first that shares a column with it */
};

/* From Sinkhorn's proposal. Borrows its sequence. */
struct bethe bethe_new(const struct proposal *proposal);
void bethe_free(struct bethe *bethe);

static inline size_t bethe_planes(const struct sequence *sequence)
{
    return 2 * (sequence->padding + 1) + sequence->options;
}

/* At most how many times an option is updated, in all the steps of one particle. */
double bethe_updates(const struct sequence *sequence);

/* Sets sums[i] to the masses of the step's options 0 to i, where only one without room has none,
 * and drops the step from the state. The caller then lowers the room of the one that it takes. */
void bethe_step(const struct bethe *bethe, union bit_plane *state, size_t step,
                union bit_plane *sums);
