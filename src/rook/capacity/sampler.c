/* Exact draws under capacities: the nesting bound of sampling/proposal.h, for columns with any room
 * and rows that take any number of cells.
 *
 * A column with room r has a potential F(r) after a step. With the step's scale b, its option has
 * the odds x = b F(r - 1) / F(r), and the potential before the step is F(r) growth(x). A trial
 * gives a set of u options the probability
 *
 *     (1 / C) (tilt / b)^u (the product of x over the set) / (the product of growth(x) over the
 * step)
 *
 * and fails with what is left of 1. The potentials and scales cancel from step to step, so every
 * placement of one size is equally likely. With m options, Maclaurin's inequality bounds the sum of
 * these probabilities by P(s) exp(-s) / C, where s is the sum of min(x, 1), and P(s) is the sum of
 * binomial(m, u) (tilt s / (b m))^u over the allowed u. That bound is log-concave in s, and C is
 * chosen to make its maximum 1. */
#include <assert.h>
#include <math.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/random.h"
#include "rook/capacity/capacity.h"
#include "rook/list.h"
#include "rook/plan.h"
#include "rook/sampling/proposal.h"

#define FACTOR_SECONDS 8e-9  /* a factor, in one pass of the tuning */
#define SIZE_SECONDS 60e-9   /* one size of one step, in such a pass */
#define OPTION_SECONDS 4e-9  /* an option in a trial, */
#define PRODUCT_SECONDS 1e-9 /* and each number of cells that its row may take */

/* Tuning ends at this sum of squared errors in the pieces that the steps are expected to take. */
#define BALANCED 0.02

/* The power of a correction. The tuning oscillates at 1. */
#define RELAXATION 0.6

/* What is tuned stays within this factor of 1, so that no odds overflow. */
#define RANGE 1e30

/* The pilot ends at this effective sample size. A row's capacity is bounded so that its
 * exponential is finite. */
enum { MOST_PASSES = 500, PILOT_EFFECTIVE_SIZE = 8, MOST_ROW_CAPACITY = 500 };

/* 1 / growth(x) and x / growth(x). */
struct odds {
    double skip, take;
};

/* The maximum of a step's bound lies at s = mean, where the terms of P are binomial(m, u) z^u. */
struct tuning {
    double *z, *mean,
        *expected;         /* of each step; the last is what the potentials expect it to take */
    double tilt, leftover; /* the latter is F(r) / F(r - 1) after the last step */
    size_t *first_room;    /* of each column, in `by_room` */
    double *by_room;
};

static size_t row_capacity(const struct seating *seating, size_t step)
{
    return seating->capacity[seating->sequence.row[step]];
}

static size_t col_capacity(const struct seating *seating, size_t col)
{
    return seating->capacity[seating->board.rows + col];
}

static double count_factors(const struct seating *seating)
{
    double factors = 0;
    for (size_t col = 0; col < seating->board.cols; col++)
        factors += seating->board.col_cells[col] * ((double)col_capacity(seating, col) + 1);
    return factors;
}

double seating_sampler_bytes(const struct seating *seating)
{
    for (size_t step = 0; step < seating->board.rows; step++)
        if (row_capacity(seating, step) > MOST_ROW_CAPACITY)
            return INFINITY;
    return count_factors(seating) * sizeof(struct odds) + 16 * (double)seating->board.cells;
}

/* Sets weights[u] to (1 / C) (tilt / b)^u, and returns the mean. */
static double weigh_sizes(const struct seating *seating, size_t step, double z, double *weights)
{
    const size_t most = row_capacity(seating, step);
    const size_t least = excess(most + seating->lo, seating->row_seats);
    const double m = seating->board.row_cells[seating->sequence.row[step]];
    double top = -INFINITY, sum = 0, mean = 0;
    for (size_t u = least; u <= most; u++) {
        weights[u] = M_LN2 * log2_binomial(m, (double)u) + (double)u * log(z);
        top = fmax(top, weights[u]);
    }
    for (size_t u = least; u <= most; u++) {
        sum += exp(weights[u] - top);
        mean += exp(weights[u] - top) * (double)u;
    }
    mean /= sum;
    for (size_t u = least; u <= most; u++) /* less a little, for the rounding of all this */
        weights[u] = exp(mean + (double)u * log(m * z / mean) - top - 1e-9) / sum;
    return mean;
}

/* From the last step to the first, sets the factors. `by_room` holds F(r - 1) / F(r). */
static void look_back(struct seating_sampler *sampler, struct tuning *tuning)
{
    const struct seating *seating = sampler->seating;
    const struct sequence *sequence = &seating->sequence;
    for (size_t i = 0; i < tuning->first_room[seating->board.cols]; i++)
        tuning->by_room[i] = seating->lo == seating->col_seats ? INFINITY : 1 / tuning->leftover;
    for (size_t step = sequence->steps; step--;) {
        const size_t first = sequence->first[step], end = sequence->first[step + 1];
        const double z = tuning->z[step];
        tuning->mean[step] =
            weigh_sizes(seating, step, z, sampler->size_weights + sampler->first_size[step]);
        const double scale = tuning->mean[step] * tuning->tilt / ((double)(end - first) * z);
        for (size_t j = first; j < end; j++) {
            struct odds *factors = sampler->factors + sampler->first_factor[j];
            double *ratio = tuning->by_room + tuning->first_room[sequence->col[j]];
            factors[0] = (struct odds){1, 0};
            for (size_t room = 1; room <= col_capacity(seating, sequence->col[j]); room++) {
                const double x = scale * ratio[room], skip = 1 / proposal_bound_growth(x);
                factors[room] = (struct odds){skip, x < 1 ? x * skip : 1 / M_E};
                ratio[room] = factors[room].take / (scale * factors[room - 1].skip);
            }
        }
    }
}

/* Sets what each step is expected to take, if each column is taken with probability min(x, 1).
 * `by_room` holds the probability of each room. */
static void look_ahead(const struct seating_sampler *sampler, struct tuning *tuning)
{
    const struct seating *seating = sampler->seating;
    const struct sequence *sequence = &seating->sequence;
    for (size_t col = 0; col < seating->board.cols; col++)
        for (size_t room = 0; room <= col_capacity(seating, col); room++)
            tuning->by_room[tuning->first_room[col] + room] = room == col_capacity(seating, col);
    for (size_t step = 0; step < sequence->steps; step++) {
        double expected = 0;
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++) {
            const struct odds *factors = sampler->factors + sampler->first_factor[j];
            double *probability = tuning->by_room + tuning->first_room[sequence->col[j]];
            for (size_t room = 1; room <= col_capacity(seating, sequence->col[j]); room++) {
                const struct odds at = factors[room];
                const double taken =
                    probability[room] * (at.take < at.skip ? at.take / at.skip : 1);
                probability[room] -= taken;
                probability[room - 1] += taken;
                expected += taken;
            }
        }
        tuning->expected[step] = expected;
    }
}

static double corrected(double value, double have, double want)
{
    const double ratio = fmin(fmax((want + 1e-9) / (have + 1e-9), 0.1), 10);
    return fmin(fmax(value * pow(ratio, RELAXATION), 1 / RANGE), RANGE);
}

/* Moves toward the least bound. Returns how far from it the tuning was. */
static double correct(const struct seating *seating, struct tuning *tuning)
{
    const double k = (double)seating->hi, rows = (double)seating->row_seats,
                 cols = (double)seating->col_seats;
    double by_rows = 0, by_cols = 0, squares = 0;
    for (size_t step = 0; step < seating->board.rows; step++) {
        const double mean = tuning->mean[step], expected = tuning->expected[step];
        by_rows += mean;
        by_cols += expected;
        squares += (expected - mean) * (expected - mean) / (mean + 1e-9);
        tuning->z[step] = corrected(tuning->z[step], mean, expected);
    }
    if (seating->lo < seating->hi)
        return squares;
    if (k < cols) {
        tuning->leftover = corrected(tuning->leftover, fmax(cols - by_cols, 0), cols - k);
        squares += (by_cols - k) * (by_cols - k) / (cols - k);
    }
    if (k < rows) {
        const double before = tuning->tilt;
        tuning->tilt = corrected(before, by_rows * (rows - k), k * fmax(rows - by_rows, 0));
        for (size_t step = 0; step < seating->board.rows; step++)
            tuning->z[step] *= tuning->tilt / before;
        squares += (by_rows - k) * (by_rows - k) * (1 / k + 1 / (rows - k));
    }
    return squares;
}

static void tune(struct seating_sampler *sampler, double passes)
{
    const struct seating *seating = sampler->seating;
    const size_t steps = seating->board.rows, cols = seating->board.cols;
    double *by_step = alloc_array(3 * steps, sizeof *by_step);
    struct tuning tuning = {by_step,
                            by_step + steps,
                            by_step + 2 * steps,
                            1,
                            1,
                            alloc_zeroed(cols + 1, sizeof(size_t)),
                            alloc_array(seating->col_seats + cols, sizeof(double))};
    for (size_t col = 0; col < cols; col++)
        tuning.first_room[col + 1] = tuning.first_room[col] + col_capacity(seating, col) + 1;
    for (size_t step = 0; step < steps; step++)
        tuning.z[step] = 1;
    double pass = 0;
    do {
        look_back(sampler, &tuning);
        look_ahead(sampler, &tuning);
    } while (++pass < passes && correct(seating, &tuning) > BALANCED);
    free(by_step);
    free(tuning.first_room);
    free(tuning.by_room);
}

/* The placement in the making, and the space for it. */
struct trial {
    const struct seating_sampler *sampler;
    uint64_t random;
    uint32_t *room; /* in each column */
    double *sums;   /* [i][u]: over the sets of u of the step's options from the i-th on */
    struct cell *cells;
    size_t placed;
};

static struct odds factor_of(const struct trial *trial, size_t option)
{
    const struct seating_sampler *sampler = trial->sampler;
    return sampler->factors[sampler->first_factor[option] +
                            trial->room[sampler->seating->sequence.col[option]]];
}

/* Takes a set of options as if the trial could not fail, and returns the probability that it does
 * not. It must take from `least` to `most`, which is no more than the row's capacity. */
static double take_step(struct trial *trial, size_t step, size_t least, size_t most)
{
    const struct sequence *sequence = &trial->sampler->seating->sequence;
    const size_t first = sequence->first[step], end = sequence->first[step + 1], width = most + 1;
    const double *weights = trial->sampler->size_weights + trial->sampler->first_size[step];
    double *sums = trial->sums + (end - first) * width, total = 0;
    for (size_t u = 0; u <= most; u++)
        sums[u] = !u;
    for (size_t j = end; j-- > first;) {
        const struct odds factor = factor_of(trial, j);
        sums -= width;
        sums[0] = factor.skip * sums[width];
        for (size_t u = 1; u <= most; u++)
            sums[u] = factor.skip * sums[width + u] + factor.take * sums[width + u - 1];
    }
    size_t size = 0;
    for (size_t u = least; u <= most; u++) {
        const double probability = weights[u] * sums[u];
        total += probability;
        if (probability == total || random_unit(&trial->random) * total < probability)
            size = total > 0 ? u : 0;
    }
    for (size_t j = first; size && j < end; j++, sums += width) {
        if (random_unit(&trial->random) * sums[size] <
            factor_of(trial, j).take * sums[width + size - 1]) {
            trial->cells[trial->placed++] = (struct cell){sequence->row[step], sequence->col[j]};
            trial->room[sequence->col[j]]--;
            size--;
        }
    }
    assert(total <= 1);
    return size ? 0 : total;
}

/* Returns the probability that the trial does not fail, or stops once that is at most `floor`. */
static double run_trial(struct trial *trial, double floor)
{
    const struct seating *seating = trial->sampler->seating;
    for (size_t col = 0; col < seating->board.cols; col++)
        trial->room[col] = (uint32_t)col_capacity(seating, col);
    trial->placed = 0;
    double probability = 1;
    for (size_t step = 0, later = seating->row_seats;
         step < seating->board.rows && probability > floor; step++) {
        const size_t capacity = row_capacity(seating, step);
        later -= capacity;
        probability *= take_step(trial, step, excess(seating->lo, trial->placed + later),
                                 min_size(capacity, seating->hi - trial->placed));
    }
    return probability;
}

static struct trial trial_new(const struct seating_sampler *sampler, uint64_t seed)
{
    const struct seating *seating = sampler->seating;
    return (struct trial){sampler, seed, alloc_array(seating->board.cols, sizeof(uint32_t)),
                          .sums = alloc_array(sampler->scratch, sizeof(double))};
}

/* The estimated time of one draw. The mean probability shows long before any trial succeeds. */
static double measure(const struct seating_sampler *sampler, uint64_t seed, double seconds)
{
    const struct seating *seating = sampler->seating;
    double each = 0, trials = 0, sum = 0, squares = 0;
    for (size_t row = 0; row < seating->board.rows; row++)
        each += (2 + seating->board.row_cells[row]) *
                (OPTION_SECONDS + PRODUCT_SECONDS * seating->capacity[row]);
    struct trial trial = trial_new(sampler, seed);
    trial.cells = alloc_array(seating->hi, sizeof *trial.cells);
    do {
        const double probability = run_trial(&trial, 0);
        sum += probability;
        squares += probability * probability;
    } while (++trials * each < seconds && sum * sum <= PILOT_EFFECTIVE_SIZE * squares);
    free(trial.cells);
    free(trial.room);
    free(trial.sums);
    return sum > 0 ? each * trials / sum : INFINITY;
}

struct seating_sampler seating_sampler_new(const struct seating *seating, uint64_t seed,
                                           double seconds)
{
    const struct sequence *sequence = &seating->sequence;
    const size_t sizes = seating->row_seats + sequence->steps;
    struct seating_sampler sampler = {
        .seating = seating,
        .first_factor = alloc_zeroed(sequence->options + 1, sizeof(size_t)),
        .factors = alloc_array((size_t)count_factors(seating), sizeof(struct odds)),
        .first_size = alloc_zeroed(sequence->steps + 1, sizeof(size_t)),
        .size_weights = alloc_zeroed(sizes, sizeof(double)),
    };
    for (size_t j = 0; j < sequence->options; j++)
        sampler.first_factor[j + 1] =
            sampler.first_factor[j] + col_capacity(seating, sequence->col[j]) + 1;
    for (size_t step = 0; step < sequence->steps; step++) {
        const size_t width = row_capacity(seating, step) + 1;
        sampler.first_size[step + 1] = sampler.first_size[step] + width;
        sampler.scratch = max_size(sampler.scratch,
                                   width * (sequence->first[step + 1] - sequence->first[step] + 1));
    }
    const double pass = FACTOR_SECONDS * count_factors(seating) + SIZE_SECONDS * (double)sizes;
    tune(&sampler, fmin(MOST_PASSES, 4 + 0.8 * seconds / pass));
    sampler.seconds = measure(&sampler, seed, 0.2 * seconds);
    return sampler;
}

void seating_sampler_free(struct seating_sampler *sampler)
{
    free(sampler->first_factor);
    free(sampler->factors);
    free(sampler->first_size);
    free(sampler->size_weights);
}

struct seating_draws {
    const struct seating_sampler *sampler;
    const struct context *context;
    struct placements placements;
};

static void draw_one(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct seating_draws *draws = context;
    const size_t k = draws->sampler->seating->hi;
    uint64_t seed = draws->context->seed;
    seed = random_next(&seed) + task;
    struct trial trial = trial_new(draws->sampler, random_next(&seed));
    trial.cells = draws->placements.cells + task * k;
    for (bool is_kept = false; !is_kept;) {
        const double floor = random_unit(&trial.random);
        is_kept = run_trial(&trial, floor) > floor;
    }
    placement_end(trial.cells, trial.placed, k);
    free(trial.room);
    free(trial.sums);
    progress_add(draws->context->progress, 1 / (double)draws->placements.count);
}

struct placements seating_draw(const struct seating_sampler *sampler, size_t count,
                               const struct context *context)
{
    struct seating_draws draws = {
        sampler, context, {count, alloc_array(count, sampler->seating->hi * sizeof(struct cell))}};
    parallel_for(plan_threads(context->budget.threads, sampler->seconds * (double)count), count,
                 draw_one, &draws);
    return draws.placements;
}
