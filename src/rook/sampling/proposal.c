#include "rook/sampling/proposal.h"

#include <limits.h>
#include <string.h>

#include "base/alloc.h"

#define STEP_SECONDS 40e-9    /* a step in one pass of the tuning, */
#define OPTION_SECONDS 3.5e-9 /* and each of its options */

/* Tuning ends at this imbalance, whose square is about what it adds to a relative variance. */
#define BALANCED 0.02

/* Scales stay within this factor of 1, so that no potential overflows. */
#define SCALE_RANGE 1e110

/* Normalised weights are raised to this, so that no scaled one underflows. */
#define LIGHTEST 1e-190

/* Raising the weight of a cell with a smaller marginal shows in no result. */
#define INVISIBLE 1e-30

/* A cell counts for the order of the rows from this fraction of the best marginal in its row. */
#define LIKELY 0.02

/* The first root of the weights spans so many bits at most. Taking a root costs so many passes. */
enum { ROOT_BITS = 16, ROOT_PASSES = 5 };

/* Dense boards need the least, and spread weights took up to 1000. The bound starts from Sinkhorn's
 * scales, and further passes gained under 1% on it. */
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

static double within_range(double scale)
{
    return fmin(fmax(scale, 1 / SCALE_RANGE), SCALE_RANGE);
}

static double rescaled(double scale, double expected, double relaxation)
{
    return within_range(scale / pow(fmax(expected, 1e-3), relaxation));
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
    return (board->weights ? 32 : 12) * (double)board->cells + 100 * (double)board->cols;
}

/* Divides each step's weights by a power of 2, so that the heaviest is near 1, and then each
 * column's if all columns are taken. Returns the logarithm of what that takes out of every
 * placement. */
static double normalise(struct sequence *sequence)
{
    int *tops = alloc_array(sequence->steps + sequence->padding + 1, sizeof *tops);
    int *of_col = tops + sequence->steps;
    const bool takes_all = sequence->padding == sequence->rooks;
    double bits = 0;
    for (size_t col = 0; col <= sequence->padding; col++)
        of_col[col] = takes_all && col < sequence->padding ? INT_MIN : 0;
    for (size_t step = 0; step < sequence->steps; step++) {
        const size_t first = sequence->first[step], end = sequence->first[step + 1];
        double heaviest = 0;
        for (size_t j = first; j < end; j++)
            heaviest = fmax(heaviest, sequence->weight[j]);
        bits += tops[step] = ilogb(heaviest);
        for (size_t j = first; takes_all && j < end; j++)
            if (ilogb(sequence->weight[j]) - tops[step] > of_col[sequence->col[j]])
                of_col[sequence->col[j]] = ilogb(sequence->weight[j]) - tops[step];
    }
    for (size_t col = 0; col < sequence->padding; col++)
        bits += of_col[col];
    for (size_t step = 0; step < sequence->steps; step++)
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++)
            sequence->weight[j] =
                fmax(ldexp(sequence->weight[j], -tops[step] - of_col[sequence->col[j]]), LIGHTEST);
    free(tops);
    return M_LN2 * bits;
}

/* Sinkhorn's iteration gains about a bit a pass. So weights that lie far apart are first balanced
 * by their roots, whose scales are then squared (epsilon-scaling). Returns the passes. */
static size_t tune_roots(struct proposal *proposal, double passes, float *odds)
{
    struct sequence *sequence = &proposal->sequence;
    double *weights = sequence->weight, lightest = 1;
    for (size_t j = 0; j < sequence->options; j++)
        lightest = fmin(lightest, weights[j]);
    sequence->weight = alloc_array(sequence->options, sizeof *weights);
    size_t made = 0;
    for (int roots = (int)ceil(log2(fmax(-log2(lightest) / ROOT_BITS, 1))); roots > 0; roots--) {
        for (size_t j = 0; j < sequence->options; j++)
            sequence->weight[j] = pow(weights[j], ldexp(1, -roots));
        made += ROOT_PASSES +
                tune(proposal, PROPOSAL_SINKHORN, (passes - (double)made) / (roots + 1), odds);
        for (size_t step = 0; step < sequence->steps; step++)
            proposal->scale[step] = within_range(proposal->scale[step] * proposal->scale[step]);
        if (proposal->leftover > 0)
            proposal->leftover = within_range(proposal->leftover * proposal->leftover);
    }
    free(sequence->weight);
    sequence->weight = weights;
    return made;
}

/* Its order follows the cells of `support`. */
static struct sequence sequence_for(const struct board *board, size_t rooks, size_t start,
                                    const struct board *support)
{
    const bool is_plain = start == NO_START && !sequence_is_sparse(support);
    return sequence_new(board, rooks,
                        is_plain ? sequence_plain_order(support) : sequence_order(support, start));
}

/* Weights can make a full board sparse in effect. So the rows are put in order again, by the cells
 * that are at all likely. */
static void reorder(struct proposal *proposal, const struct board *board, size_t start)
{
    struct sequence *old = &proposal->sequence;
    uint32_t *step_of = alloc_array(board->rows, sizeof *step_of);
    for (uint32_t step = 0; step < old->steps; step++)
        step_of[old->row[step]] = step;
    struct board likely = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++) {
        const size_t step = step_of[row], first = old->first[step];
        double best = 0;
        for (size_t j = first; j < first + board->row_cells[row]; j++)
            best = fmax(best, proposal_marginal(proposal, step, j));
        for (size_t j = first; j < first + board->row_cells[row]; j++)
            if (proposal_marginal(proposal, step, j) >= LIKELY * best)
                board_add(&likely, row, old->col[j], 1);
    }
    struct sequence sequence = sequence_for(board, old->rooks, start, &likely);
    double *scale = alloc_array(sequence.steps, sizeof *scale);
    for (size_t step = 0; step < sequence.steps; step++) {
        const size_t was = step_of[sequence.row[step]];
        scale[step] = proposal->scale[was];
        memcpy(sequence.weight + sequence.first[step], old->weight + old->first[was],
               (old->first[was + 1] - old->first[was]) * sizeof *sequence.weight);
    }
    proposal->seconds += sequence_seconds(board, true) + sequence_seconds(&likely, false);
    sequence_free(old);
    free(proposal->scale);
    proposal->sequence = sequence;
    proposal->scale = scale;
    board_free(&likely);
    free(step_of);
}

/* Whether a weight that was raised to LIGHTEST could show in a result. */
static bool is_too_spread(const struct proposal *proposal)
{
    const struct sequence *sequence = &proposal->sequence;
    for (size_t step = 0; sequence->weight && step < sequence->steps; step++)
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++)
            if (sequence->weight[j] == LIGHTEST && proposal_marginal(proposal, step, j) > INVISIBLE)
                return true;
    return false;
}

struct proposal proposal_new(const struct board *board, size_t rooks, enum proposal_kind kind,
                             size_t start, double seconds)
{
    struct proposal proposal = {
        .sequence = board->weights ? sequence_new(board, rooks, sequence_plain_order(board))
                                   : sequence_for(board, rooks, start, board),
        .scale = alloc_array(board->rows, sizeof *proposal.scale),
        .leftover = board->cols > rooks,
        .potential = alloc_array(board->cols + 1, sizeof *proposal.potential),
        .seconds = sequence_seconds(board, board->weights || !sequence_is_sparse(board)),
    };
    const struct sequence *sequence = &proposal.sequence;
    proposal.mass = alloc_array(sequence->options, sizeof *proposal.mass);
    float *odds = alloc_array(sequence->options, sizeof *odds);
    for (size_t step = 0; step < sequence->steps; step++)
        proposal.scale[step] = 1.0 / (sequence->first[step + 1] - sequence->first[step]);
    const double most =
        LEAST_PASSES + seconds / pass_seconds(board) / (1 + (kind == PROPOSAL_BOUND));
    size_t passes = 1;
    if (board->weights) {
        proposal.log_factor = normalise(&proposal.sequence);
        passes += tune_roots(&proposal, fmin(most, SINKHORN_PASSES), odds);
    }
    passes += tune(&proposal, PROPOSAL_SINKHORN, fmin(most, SINKHORN_PASSES), odds);
    if (board->weights) {
        reorder(&proposal, board, start);
        passes += tune(&proposal, PROPOSAL_SINKHORN, 1, odds);
    }
    const bool is_sound = !is_too_spread(&proposal);
    if (kind == PROPOSAL_BOUND)
        passes += tune(&proposal, PROPOSAL_BOUND, fmin(most, BOUND_PASSES), odds);
    proposal.seconds += (double)passes * pass_seconds(board);
    proposal.imbalance = is_sound ? proposal.imbalance : INFINITY;
    proposal.log_bound = log_potential_product(&proposal);
    for (size_t step = 0; step < sequence->steps; step++)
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
