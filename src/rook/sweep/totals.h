/* A sweep's table in floating point, for going back through it. It has the layout of a count with
 * RESIDUES moduli, with one total in the place of each vector.
 *
 * Each total has an exponent of its own, since those of one stage can differ by far more than a
 * double spans and still matter alike in the end. Nothing is subtracted, so a stage adds only a few
 * roundings to the relative error, and a total is 0 exactly if there is no such placement. */
#pragma once

#include <string.h>

#include "rook/kernel.h"
#include "rook/sweep/layout.h"
#include "rook/sweep/rank.h"

/* Total i is mantissas[i] * 2^exponents[i]. A mantissa is from 1 to 2, or else 0. */
struct totals {
    double *mantissas;
    int32_t *exponents;
};

#define TOTALS_BYTES (sizeof(double) + sizeof(int32_t))
#define TOTALS_ZERO_EXPONENT (INT32_MIN / 2)
/* A row adds under 100 to an exponent, or 1100 with real weights, which so stays below 2^30. */
#define TOTALS_MOST_ROWS(is_real) ((size_t)1 << ((is_real) ? 19 : 23))

enum { TOTALS_AT_START = 3 }; /* stage 0 has a one between two zeros */

/* A stage, with the totals that stand before it. */
struct totals_step {
    const struct plan *plan;
    const struct sweep_stage *stage;
    struct ranks ranks;
    struct totals totals;
    struct layout before, after;
    struct layout_feed feeds[SWEEP_MAX_OPEN + 1][2]; /* [layer after][with a rook] */
    double weights[SWEEP_CHOICES];                   /* from 1 to 2, */
    int32_t shifts[SWEEP_CHOICES];                   /* and times 2 to these */
};

/* Sets all but its question, ranks and totals for stage `index`. */
void totals_approach(struct totals_step *step, const struct sweep *sweep, size_t index);

/* The totals of stage 0, and those after the step. */
void totals_begin(struct totals start);
void totals_advance(const struct totals_step *step, struct totals after, unsigned threads);

/* One way into a state: its total for the layer's i-th value of a has the term
 * weight * 2^shift * (total from + i before the stage). */
struct way_in {
    size_t from;
    double weight;
    int32_t shift;
    uint32_t state, choice; /* SWEEP_CHOICES if the closed line gets no rook */
};

enum { TOTALS_MOST_WAYS = SWEEP_MAX_OPEN + 2 };

KERNEL struct way_in totals_way(const struct totals_step *step, struct layout_feed feed,
                                uint32_t state, size_t choice)
{
    const size_t first = feed.layer->begin + 1 + (size_t)feed.offset;
    return (struct way_in){first + rank_of(&step->ranks, state) * feed.layer->stride,
                           choice < SWEEP_CHOICES ? step->weights[choice] : 1,
                           choice < SWEEP_CHOICES ? step->shifts[choice] : 0, state,
                           (uint32_t)choice};
}

/* Lists the ways into a state of the layer at `layer` after the stage, and returns how many. */
KERNEL size_t totals_list_ways(const struct totals_step *step, size_t layer, uint64_t state,
                               struct way_in *ways)
{
    const struct layout_feed *feeds = step->feeds[layer];
    struct sweep_moves moves = sweep_moves(step->stage, state);
    size_t count = 0;
    if (moves.may_pass && feeds[false].layer)
        ways[count++] = totals_way(step, feeds[false], moves.before, SWEEP_CHOICES);
    for (; moves.choices && feeds[true].layer; moves.choices &= moves.choices - 1)
        ways[count++] =
            totals_way(step, feeds[true], sweep_source(moves), bits_lowest(moves.choices));
    return count;
}

/* The terms of some neighbouring totals of one state, each over 2^exponents[i]. */
enum { TOTALS_SPAN = 64 };
struct totals_terms {
    int32_t exponents[TOTALS_SPAN];
    double sums[TOTALS_SPAN], terms[TOTALS_MOST_WAYS][TOTALS_SPAN];
};

/* 2^exponent for an exponent up to 0, or 0 if that is too small for a double. */
KERNEL double totals_scale(int32_t exponent)
{
    const uint64_t bits = (uint64_t)(uint32_t)(exponent > -1023 ? exponent + 1023 : 0) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale;
}

/* Works out `span` totals, from the layer's value `first` of a. */
KERNEL void totals_gather(struct totals_terms *restrict out, const struct totals *before,
                          const struct way_in *ways, size_t count, size_t first, size_t span)
{
    for (size_t i = 0; i < span; i++) {
        out->exponents[i] = TOTALS_ZERO_EXPONENT;
        out->sums[i] = 0;
    }
    for (size_t j = 0; j < count; j++) {
        const int32_t *restrict exponents = before->exponents + ways[j].from + first;
        const int32_t shift = ways[j].shift;
        for (size_t i = 0; i < span; i++) {
            const int32_t exponent = exponents[i] + shift;
            out->exponents[i] = exponent > out->exponents[i] ? exponent : out->exponents[i];
        }
    }
    for (size_t j = 0; j < count; j++) {
        const int32_t *restrict exponents = before->exponents + ways[j].from + first;
        const double *restrict mantissas = before->mantissas + ways[j].from + first;
        const double weight = ways[j].weight;
        const int32_t shift = ways[j].shift;
        for (size_t i = 0; i < span; i++) {
            out->terms[j][i] =
                weight * mantissas[i] * totals_scale(exponents[i] + shift - out->exponents[i]);
            out->sums[i] += out->terms[j][i];
        }
    }
}
