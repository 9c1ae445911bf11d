/* The proposal distribution: the odds that a sampler gives each option, fixed in advance.
 *
 * Each step's weights are multiplied by a scale, which changes no placement's probability. Each
 * free column has a potential g, and the ways to finish are approximated by the product of g over
 * the free columns. So an option of scaled weight a has the odds x = a / g, and one step earlier
 * its column's potential is g * growth(x). The scales are tuned until each step is expected to take
 * one option.
 *
 * - PROPOSAL_SINKHORN has growth(x) = 1 + x. The tuning is then Sinkhorn's scaling.
 * - PROPOSAL_BOUND has growth(x) = exp(x) up to x = 1, and e x beyond, where the odds stay at 1. As
 *   e s <= exp(s) for any sum of odds s, the products after a step add up to at most the one
 * before. It is thus a nesting upper bound (Huber and Law; Harviainen and Koivisto). */
#pragma once

#include <math.h>

#include "rook/sampling/sequence.h"

enum proposal_kind { PROPOSAL_SINKHORN, PROPOSAL_BOUND };

/* Up to 1 it is at least exp(x): its series, with all terms past x^4 added to that one. */
static inline double proposal_bound_growth(double x)
{
    return x < 1 ? 1 + x * (1 + x * (0.5 + x * (0.16666667 + x * 0.05161517))) : M_E * x;
}

/* The masses of a step, each times its column's room, add up to about this. */
#define PROPOSAL_WHOLE 0x1p29

struct proposal {
    struct sequence sequence; /* with its weights normalised, */
    double log_factor;        /* which took this out of every placement's weight */
    double *scale;            /* of each step */
    double leftover;          /* a free column's potential at the end: 0 if all must be taken */
    double *potential;        /* of each column before the first step */
    int32_t *mass;            /* of each option: its odds as a whole number, at least 1 */
    double seconds;           /* the estimated time that it took to make */

    /* The root of the sum over the steps of (options expected - 1)^2. It is INFINITY for weights
     * that lie too far apart, and then the proposal must not be used. */
    double imbalance;

    /* For PROPOSAL_BOUND, the logarithm of a bound on any placement's normalised weight over its
     * probability of being proposed. It allows for rounding, and holds however poor the tuning. */
    double log_bound;
};

/* Has its own sequence, whose first row is `start` unless that is NO_START. Tunes it for an
 * estimated `seconds` at most, beyond proposal_seconds(). */
struct proposal proposal_new(const struct board *board, size_t rooks, enum proposal_kind kind,
                             size_t start, double seconds);
void proposal_free(struct proposal *proposal);

/* The least time that proposal_new() is estimated to take, and its most memory. */
double proposal_seconds(const struct board *board);
double proposal_bytes(const struct board *board);

/* Sets each column's potential after the last step. */
void proposal_last_potentials(const struct proposal *proposal, double *potential);

/* For PROPOSAL_SINKHORN, its guess at the marginal of an option that is a cell. */
static inline double proposal_marginal(const struct proposal *proposal, size_t step, size_t option)
{
    const struct sequence *sequence = &proposal->sequence;
    return proposal->scale[step] * sequence_weight(sequence, option) /
           proposal->potential[sequence->col[option]];
}
