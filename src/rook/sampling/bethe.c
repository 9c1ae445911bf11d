/* The two messages on an option of weight w, in row r and column c, are
 *
 *     offer = w / (the claims of the other options of c), from the column to the row;
 *     claim = w / (the offers to the other options of r), from the row to the column.
 *
 * A column's demand is the sum of its claims. One sweep a step keeps up with the changes. */
#include "rook/sampling/bethe.h"

#include <math.h>

#include "base/alloc.h"

/* "The other options" include this fraction of the option itself. Without it, beliefs on short
 * cycles run to certainty where there is none. With five cells a row, 0.02 had 1.5 times the
 * variance. */
#define DAMPING 0.005F

/* Keeps claims and offers finite where no placement is left. */
#define TINY 1e-7F

enum { SETTLING_SWEEPS = 50 };

KERNEL union bit_plane *demands(const struct bethe *bethe, union bit_plane *state)
{
    return state + bethe->sequence->padding + 1;
}

KERNEL union bit_plane *claims(const struct bethe *bethe, union bit_plane *state)
{
    return state + 2 * (bethe->sequence->padding + 1);
}

/* Sets the step's offers and their total, and takes its claims out of the demands. */
KERNEL void gather_offers(const struct bethe *bethe, union bit_plane *state, size_t step,
                          union bit_plane *offers, lane_floats *total)
{
    const struct sequence *sequence = bethe->sequence;
    union bit_plane *demand = demands(bethe, state), *claim = claims(bethe, state);
    lane_floats sum = (lane_floats){0} + TINY;
    for (size_t j = sequence->first[step], end = sequence->first[step + 1]; j < end;
         j++, offers++) {
        const size_t col = sequence->col[j];
        /* Without its sign, as rounding may leave a little less than nothing. */
        const lane_floats others =
            (lane_floats)((lane_ints)(demand[col].floats - claim[j].floats) & INT32_MAX);
        const lane_floats offer = bethe->weight[j] / (others + (DAMPING * claim[j].floats + TINY));
        demand[col].floats = others;
        offers->ints = (lane_ints)offer & (-state[col].ints >> 31);
        sum += offer * __builtin_convertvector(state[col].ints, lane_floats);
    }
    *total = sum;
}

/* Updates the steps from `from` on that wake before `now`, the last first. */
KERNEL void sweep_back(const struct bethe *bethe, union bit_plane *state, size_t from, size_t now,
                       union bit_plane *offers)
{
    const struct sequence *sequence = bethe->sequence;
    union bit_plane *demand = demands(bethe, state), *claim = claims(bethe, state);
    for (size_t step = sequence->steps; step-- > from;) {
        if (bethe->wakes[step] >= now)
            continue;
        lane_floats total;
        gather_offers(bethe, state, step, offers, &total);
        const size_t first = sequence->first[step], end = sequence->first[step + 1];
        for (size_t j = first; j < end; j++) {
            claim[j].floats = bethe->weight[j] / (total - (1 - DAMPING) * offers[j - first].floats);
            demand[sequence->col[j]].floats += claim[j].floats;
        }
    }
}

KERNEL void take_step(const struct bethe *bethe, union bit_plane *state, size_t step,
                      union bit_plane *sums)
{
    const struct sequence *sequence = bethe->sequence;
    sweep_back(bethe, state, step + 1, step, sums);
    lane_floats total;
    gather_offers(bethe, state, step, sums, &total);
    const lane_floats unit = (float)PROPOSAL_WHOLE / total;
    lane_ints sum = {0};
    for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++, sums++) {
        const lane_ints mass = __builtin_convertvector(sums->floats * unit, lane_ints) + 1;
        sum += mass * state[sequence->col[j]].ints;
        sums->ints = sum;
    }
}

KERNEL_VERSIONS(take_step,
                (const struct bethe *bethe, union bit_plane *state, size_t step,
                 union bit_plane *sums),
                take_step(bethe, state, step, sums))

void bethe_step(const struct bethe *bethe, union bit_plane *state, size_t step,
                union bit_plane *sums)
{
    KERNEL_PICK(take_step)(bethe, state, step, sums);
}

static uint32_t waking_step(const struct sequence *sequence, size_t step)
{
    uint32_t wakes = UINT32_MAX;
    for (size_t j = sequence->first[step]; j < sequence->first[step + 1] - (sequence->idle > 0);
         j++)
        wakes =
            sequence->opens[sequence->col[j]] < wakes ? sequence->opens[sequence->col[j]] : wakes;
    return wakes;
}

double bethe_updates(const struct sequence *sequence)
{
    double updates = 0;
    for (size_t step = 0; step < sequence->steps; step++)
        updates += (double)(sequence->first[step + 1] - sequence->first[step]) *
                   (double)(1 + step - waking_step(sequence, step));
    return updates +
           (double)sequence->steps * (double)sequence->steps / 32; /* to pass sleepers by */
}

struct bethe bethe_new(const struct proposal *proposal)
{
    const struct sequence *sequence = &proposal->sequence;
    const size_t planes = bethe_planes(sequence);
    struct bethe bethe = {
        .sequence = sequence,
        .start = alloc_aligned(planes + sequence->widest, sizeof *bethe.start),
        .weight = alloc_array(sequence->options, sizeof *bethe.weight),
        .wakes = alloc_array(sequence->steps, sizeof *bethe.wakes),
    };
    union bit_plane *demand = demands(&bethe, bethe.start), *claim = claims(&bethe, bethe.start);
    for (size_t col = 0; col <= sequence->padding; col++)
        bethe.start[col].ints += (int32_t)sequence_room(sequence, col, 0);
    for (size_t col = 0; col < sequence->padding; col++)
        demand[col].floats += (float)(proposal->leftover / proposal->potential[col]);
    for (size_t step = 0; step < sequence->steps; step++) {
        bethe.wakes[step] = waking_step(sequence, step);
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++) {
            const size_t col = sequence->col[j];
            const double scaled = proposal_marginal(proposal, step, j);
            bethe.weight[j] = (float)fmax(scaled, 1e-12); /* far from the slow, denormal floats */
            claim[j].floats += bethe.weight[j];
            demand[col].floats += bethe.weight[j];
        }
    }
    for (int sweep = 0; sweep < SETTLING_SWEEPS; sweep++)
        sweep_back(&bethe, bethe.start, 0, sequence->steps, bethe.start + planes);
    return bethe;
}

void bethe_free(struct bethe *bethe)
{
    free(bethe->start);
    free(bethe->weight);
    free(bethe->wakes);
}
