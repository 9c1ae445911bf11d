#include "rook/sampling/proposal.h"

#include <math.h>

#include "base/alloc.h"

#define STEP_SECONDS 40e-9    /* a step in one pass of the tuning, */
#define OPTION_SECONDS 3.5e-9 /* and each of its options */

/* Tuning ends at this imbalance, whose square is about what it adds to a relative variance. */
#define BALANCED 0.02

/* Scales stay within this factor of 1, so that no potential overflows. */
#define SCALE_RANGE 1e130

/* Dense boards need the least. Weights from 1 to 2^53 took up to 1000 passes. The bound starts from
 * Sinkhorn's scales, and further passes gained under 1% on it. */
enum { LEAST_PASSES = 3, SINKHORN_PASSES = 5000, BOUND_PASSES = 40 };

static const struct {
    float top_odds;    /* larger ones count as these, so that the others keep their digits */
    double relaxation; /* the power of a correction. The bound's tuning oscillates at 1. */
} growths[] = {[PROPOSAL_SINKHORN] = {1000, 1.5}, [PROPOSAL_BOUND] = {1, 0.7}};

void proposal_last_potentials(const struct proposal *proposal, double *potential)
{
    for (size_t col = 0; col < proposal->sequence.padding; col++)
        potential[col] = proposal->leftover;
    potential[proposal->sequence.padding] = 0;
}

/* From the last step to the first, sets the odds and the potentials. */
static void look_back(struct proposal *proposal, enum proposal_kind kind, float *odds)
{
    const struct sequence *sequence = &proposal->sequence;
    proposal_last_potentials(proposal, proposal->potential);
    for (size_t step = sequence->steps; step--;) {
        const double scale = proposal->scale[step];
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++) {
            double *potential = &proposal->potential[sequence->col[j]];
            const double scaled = scale * sequence_weight(sequence, j), x = scaled / *potential;
            odds[j] = (float)(x < 1e30 ? x : 1e30);
            if (kind == PROPOSAL_SINKHORN)
                *potential += scaled;
            else
                *potential = x < 1 ? *potential * proposal_bound_growth(x) : M_E * scaled;
        }
    }
}

/* Sets how many options each step is expected to take, and after them how many columns are left
 * over, as a fraction of those that must be. Returns the imbalance. */
static double look_ahead(const struct sequence *sequence, enum proposal_kind kind,
                         const float *odds, double *expected)
{
    double *room = alloc_array(sequence->padding + 1, sizeof *room), squares = 0, left = 0;
    for (size_t col = 0; col <= sequence->padding; col++)
        room[col] = (double)sequence_room(sequence, col, 0);
    for (size_t step = 0; step < sequence->steps; step++) {
        double sum = 0;
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++) {
            const double x = odds[j], hazard = kind == PROPOSAL_SINKHORN ? x / (1 + x)
                                               : x < 1                   ? x
                                                                         : 1;
            const double taken = room[sequence->col[j]] * hazard;
            room[sequence->col[j]] -= taken;
            sum += taken;
        }
        expected[step] = sum;
        squares += (sum - 1) * (sum - 1);
    }
    for (size_t col = 0; col < sequence->padding; col++)
        left += room[col];
    free(room);
    expected[sequence->steps] = 1;
    if (sequence->padding == sequence->rooks)
        return sqrt(squares);
    /* With idle rows, the scales do not fix the number of rooks, so the leftover is tuned to. */
    const double rooks = (double)sequence->rooks, spare = (double)sequence->padding - rooks;
    const double idle = (double)sequence->idle / (double)sequence->steps;
    expected[sequence->steps] = left / spare * pow(rooks / fmax(spare + rooks - left, 1e-3), idle);
    return sqrt(squares + (left - spare) * (left - spare) * (1 / spare + idle / rooks));
}

static double rescaled(double scale, double expected, double relaxation)
{
    return fmin(fmax(scale / pow(fmax(expected, 1e-3), relaxation), 1 / SCALE_RANGE), SCALE_RANGE);
}

/* Returns how many passes it made. The odds and potentials belong to the scales that it leaves. */
static size_t tune(struct proposal *proposal, enum proposal_kind kind, double passes, float *odds)
{
    const size_t steps = proposal->sequence.steps;
    double *expected = alloc_array(steps + 1, sizeof *expected);
    size_t pass = 1;
    for (;; pass++) {
        look_back(proposal, kind, odds);
        proposal->imbalance = look_ahead(&proposal->sequence, kind, odds, expected);
        if ((double)pass >= passes || proposal->imbalance < BALANCED)
            break;
        /* Over-relaxation pays only on boards that need many passes. */
        const double relaxation = fmin(growths[kind].relaxation, pass < 8 ? 1 : INFINITY);
        for (size_t step = 0; step < steps; step++)
            proposal->scale[step] = rescaled(proposal->scale[step], expected[step], relaxation);
        if (proposal->leftover > 0)
            proposal->leftover = rescaled(proposal->leftover, expected[steps], relaxation);
    }
    free(expected);
    return pass;
}

/* Rounds a step's odds up to whole masses, by more than the error of a float. Returns the most that
 * e s / exp(s) can come to when the rounding is added to the first s. */
static double round_masses(struct proposal *proposal, size_t step, const float *odds, float top)
{
    const struct sequence *sequence = &proposal->sequence;
    double sum = 1e-30, rounded = 0;
    for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++) {
        const double room = (double)sequence_room(sequence, sequence->col[j], step);
        sum += room * (odds[j] < top ? odds[j] : top);
        rounded += room;
    }
    const double unit = PROPOSAL_WHOLE / sum, above = unit * (1 + 0x1p-22);
    for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++)
        proposal->mass[j] = (int32_t)(above * (odds[j] < top ? odds[j] : top)) + 1;
    return 1 + 0x1p-21 + M_E * rounded / unit;
}

/* The product of the potentials, without the scales and the order of the idle rows. */
static double log_potential_product(const struct proposal *proposal)
{
    const struct sequence *sequence = &proposal->sequence;
    double sum = -lgamma((double)sequence->idle + 1);
    for (size_t col = 0; col < sequence->padding + (sequence->idle > 0); col++)
        sum += (double)sequence_room(sequence, col, 0) * log(proposal->potential[col]);
    for (size_t step = 0; step < sequence->steps; step++)
        sum -= log(M_E * proposal->scale[step]);
    if (proposal->leftover > 0)
        sum -= (double)(sequence->padding - sequence->rooks) * log(proposal->leftover);
    return sum;
}

static double pass_seconds(const struct board *board)
{
    return STEP_SECONDS * (double)board->rows + OPTION_SECONDS * (double)board->cells;
}

double proposal_seconds(const struct board *board)
{
    return sequence_seconds(board, !sequence_is_sparse(board)) + LEAST_PASSES * pass_seconds(board);
}

double proposal_bytes(const struct board *board)
{
    return (board->weights ? 20 : 12) * (double)board->cells + 100 * (double)board->cols;
}

struct proposal proposal_new(const struct board *board, size_t rooks, enum proposal_kind kind,
                             double seconds)
{
    const struct sequence sequence = sequence_new(
        board, rooks,
        sequence_is_sparse(board) ? sequence_order(board, NO_START) : sequence_plain_order(board));
    struct proposal proposal = {
        .sequence = sequence,
        .scale = alloc_array(sequence.steps, sizeof *proposal.scale),
        .leftover = sequence.padding > rooks,
        .potential = alloc_array(sequence.padding + 1, sizeof *proposal.potential),
        .mass = alloc_array(sequence.options, sizeof *proposal.mass),
    };
    float *odds = alloc_array(sequence.options, sizeof *odds);
    for (size_t step = 0; step < sequence.steps; step++)
        proposal.scale[step] = 1.0 / (sequence.first[step + 1] - sequence.first[step]);
    const double most =
        LEAST_PASSES + seconds / pass_seconds(board) / (1 + (kind == PROPOSAL_BOUND));
    size_t passes = tune(&proposal, PROPOSAL_SINKHORN, fmin(most, SINKHORN_PASSES), odds);
    if (kind == PROPOSAL_BOUND)
        passes += tune(&proposal, PROPOSAL_BOUND, fmin(most, BOUND_PASSES), odds);
    proposal.seconds = sequence_seconds(board, !sequence_is_sparse(board)) +
                       (double)(passes + 1) * pass_seconds(board);
    proposal.log_bound = log_potential_product(&proposal);
    for (size_t step = 0; step < sequence.steps; step++)
        proposal.log_bound += log(round_masses(&proposal, step, odds, growths[kind].top_odds));
    free(odds);
    return proposal;
}

void proposal_free(struct proposal *proposal)
{
    sequence_free(&proposal->sequence);
    free(proposal->scale);
    free(proposal->potential);
    free(proposal->mass);
}
