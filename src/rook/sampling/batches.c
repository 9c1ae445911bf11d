#include "rook/sampling/batches.h"

#include <math.h>

#include "base/alloc.h"
#include "base/random.h"
#include "rook/plan.h"

#define OPTION_SECONDS 2e-9 /* adding up an option's weight in one batch */

/* Batches that remember run so many for each thread at a time, and are then added up in order. */
enum { WAVE = 2 };

/* Sums over the batches. With z a batch's estimate, y is the part of it that takes the option. */
struct option_sums {
    double y, yy, yz;
};

struct batch_wave {
    const struct batches *batches;
    double *logs;
    uint64_t *seeds;
    double *parts; /* each batch's y for all options, and then its z */
};

static size_t count_options(const struct batches *batches)
{
    return batches->sampler.proposal->sequence.options;
}

double batches_seconds(const struct batches *batches)
{
    const struct sampler *sampler = &batches->sampler;
    const double checkpoints =
        batches->checkpoints ? checkpoints_seconds(batches->checkpoints, sampler) : 0;
    return (double)batches->repeats * (sampler_seconds(sampler) + checkpoints) +
           (sampler->remembers ? OPTION_SECONDS * (double)count_options(batches) : 0);
}

unsigned batches_most_threads(const struct batches *batches)
{
    const size_t option_bytes = sizeof(struct option_sums) + WAVE * sizeof(double);
    const double each =
        sampler_bytes(&batches->sampler) +
        (batches->sampler.remembers ? (double)(count_options(batches) * option_bytes) : 0);
    return (unsigned)fmin(fmax(batches->bytes / 2 / each, 0), UINT16_MAX);
}

static double log_sum(double a, double b)
{
    return fmin(a, b) == -INFINITY ? fmax(a, b) : fmax(a, b) + log1p(exp(-fabs(a - b)));
}

static void credit_options(const struct particles *particles, double unit, double *parts)
{
    const struct sequence *sequence = &particles->sampler.proposal->sequence;
    for (size_t i = 0; i < particles->sampler.size; i++) {
        const double weight = unit * particles->weight[i];
        for (size_t step = 0; weight > 0 && step < sequence->steps; step++)
            parts[particles_option(particles, i, step)] += weight;
        parts[sequence->options] += weight;
    }
}

static void run_batch(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct batch_wave *wave = context;
    const struct batches *batches = wave->batches;
    struct particles particles = particles_new(&batches->sampler);
    uint64_t random = wave->seeds[task];
    double log_total = -INFINITY;
    for (size_t run = 0; run < batches->repeats; run++) {
        const double log_unit =
            resample_run(&particles, batches->checkpoints, random_next(&random)) -
            log((double)batches->repeats);
        double sum = 0;
        for (size_t i = 0; i < batches->sampler.size; i++)
            sum += particles.weight[i];
        const double log_run = log_unit + log(sum);
        log_total = log_sum(log_total, log_run);
        if (wave->parts && log_run > -INFINITY)
            credit_options(&particles, exp(log_run - batches->log_guess) / sum,
                           wave->parts + task * (count_options(batches) + 1));
    }
    wave->logs[task] = log_total;
    particles_free(&particles);
}

static void run_wave(struct batches *batches, size_t size, unsigned threads)
{
    const size_t options = count_options(batches);
    struct batch_wave wave = {
        .batches = batches,
        .logs = batches->logs + batches->count,
        .seeds = alloc_array(size, sizeof *wave.seeds),
        .parts = batches->sums ? alloc_zeroed(size * (options + 1), sizeof *wave.parts) : NULL,
    };
    for (size_t i = 0; i < size; i++)
        wave.seeds[i] = random_next(&batches->random);
    parallel_for(threads, size, run_batch, &wave);
    for (size_t i = 0; wave.parts && i < size; i++) {
        const double *y = wave.parts + i * (options + 1), z = y[options];
        for (size_t j = 0; j <= options; j++) {
            batches->sums[j].y += y[j];
            batches->sums[j].yy += y[j] * y[j];
            batches->sums[j].yz += y[j] * z;
        }
    }
    batches->count += size;
    free(wave.seeds);
    free(wave.parts);
}

static void summarise(struct batches *batches)
{
    const double count = (double)batches->count;
    double log_total = -INFINITY, squares = 0;
    for (size_t i = 0; i < batches->count; i++)
        log_total = log_sum(log_total, batches->logs[i]);
    batches->log_mean = log_total - log(count);
    for (size_t i = 0; i < batches->count; i++)
        squares += pow(expm1(batches->logs[i] - batches->log_mean), 2);
    batches->variance = log_total > -INFINITY ? squares / (count - 1) : INFINITY;
}

void batches_add(struct batches *batches, size_t more, unsigned threads)
{
    const size_t count = batches->count + more;
    batches->logs = alloc_resize(batches->logs, count, sizeof *batches->logs);
    if (batches->sampler.remembers && !batches->sums)
        batches->sums = alloc_zeroed(count_options(batches) + 1, sizeof *batches->sums);
    threads = plan_threads((unsigned)min_size(threads, batches_most_threads(batches)),
                           (double)more * batches_seconds(batches));
    const size_t wave = batches->sums ? WAVE * threads : more;
    while (batches->count < count)
        run_wave(batches, min_size(wave, count - batches->count), threads);
    summarise(batches);
}

static double marginal_of(const struct batches *batches, size_t option)
{
    return batches->sums[option].y / batches->sums[count_options(batches)].y;
}

/* The largest standard deviation of any marginal, for one batch. A marginal p is a ratio of sums,
 * and errs as the sum of y - p z does. */
static double marginal_deviation(const struct batches *batches)
{
    const struct option_sums *whole = &batches->sums[count_options(batches)];
    double most = 0;
    for (size_t j = 0; j < count_options(batches); j++) {
        const double p = marginal_of(batches, j);
        most = fmax(most, batches->sums[j].yy - 2 * p * batches->sums[j].yz + p * p * whole->yy);
    }
    return sqrt(most * (double)batches->count) / whole->y;
}

double batches_particles(const struct batches *batches, double count)
{
    return count * (double)(batches->repeats * batches->sampler.size);
}

double batches_error(const struct batches *batches, double count)
{
    /* A normal mean of known variance would need 2.58 standard errors, but a run stops soonest when
     * its variance looks too small. A flat 2.9 missed 0.7% of the counts of sparse boards. */
    double spread = (2.8 + 24 / count) * sqrt(batches->variance);
    if (batches->sums && isfinite(spread)) {
        const double for_all_options = sqrt(2 * log(200 * (double)count_options(batches)));
        spread = fmax(spread, for_all_options * marginal_deviation(batches));
    }
    return spread / sqrt(count) + UNSEEN / batches_particles(batches, count);
}

void batches_write_marginals(const struct batches *batches, const struct board *board,
                             double *marginals)
{
    const struct sequence *sequence = &batches->sampler.proposal->sequence;
    for (size_t step = 0; step < sequence->steps; step++) {
        size_t option = sequence->first[step];
        for (struct row_walk at = board_walk(board, sequence->row[step]); board_next(&at);)
            marginals[at.cell] = marginal_of(batches, option++);
    }
}

void batches_free(struct batches *batches)
{
    free(batches->logs);
    free(batches->sums);
}
