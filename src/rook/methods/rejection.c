/* Exact draws without a count, on boards that are dense enough.
 *
 * A particle makes a placement of weight w with some probability q, and w / q is never above the
 * proposal's bound. Keeping it with probability w / (q * bound) leaves each placement the
 * probability w / bound. So a draw takes bound / count trials: about 7 on a half-full board of
 * 200 by 200. */
#include <assert.h>
#include <math.h>

#include "base/alloc.h"
#include "base/random.h"
#include "rook/plan.h"
#include "rook/sampling/particles.h"

/* Of the budget's seconds, what the tuning and the pilot may take. */
#define TUNING_FRACTION 0.02
#define PILOT_FRACTION 0.005

/* The pilot ends once its trials have this effective sample size: a price within about 25%. */
#define PILOT_EFFECTIVE_SIZE 16

/* A task is long enough to be worth handing out, and a round of them short enough to report on. */
#define TASK_SECONDS 100e-6
#define ROUND_SECONDS 0.05

struct pilot {
    double tuning_seconds;
    double acceptance; /* the fraction of trials that are kept */
};

/* What one task kept: for each placement, the option of each step. */
struct kept {
    uint64_t seed;
    uint32_t *options;
    size_t count, capacity;
};

struct trials {
    struct sampler sampler;
    size_t runs; /* in a task */
    struct kept *kept;
};

static struct sampler sampler_for(const struct proposal *proposal)
{
    struct sampler sampler = {.proposal = proposal, .size = LANES, .remembers = true};
    if (sampler_seconds(&sampler) < TASK_SECONDS)
        sampler.size *= 4;
    return sampler;
}

/* Makes a trial with each particle, and turns its weight into its probability of being kept. */
static void run_trials(struct particles *particles, uint64_t *random)
{
    const struct proposal *proposal = particles->sampler.proposal;
    const double bits = proposal->log_bound / M_LN2, unit = exp2(floor(bits) - bits);
    particles_start(particles, random_next(random));
    particles_advance(particles, 0, proposal->sequence.steps);
    for (size_t i = 0; i < particles->sampler.size; i++) {
        double *weight = &particles->weight[i];
        *weight = ldexp(*weight * unit, particles->exponent[i] - (int)floor(bits));
        assert(*weight <= 1);
    }
}

/* The mean probability of being kept shows long before any trial is. */
static double measure_acceptance(const struct sampler *sampler, uint64_t random, double seconds)
{
    struct particles particles = particles_new(sampler);
    const double most = seconds / sampler_seconds(sampler);
    double runs = 0, sum = 0, squares = 0;
    do {
        run_trials(&particles, &random);
        for (size_t i = 0; i < sampler->size; i++) {
            sum += particles.weight[i];
            squares += particles.weight[i] * particles.weight[i];
        }
    } while (++runs < most && sum * sum <= PILOT_EFFECTIVE_SIZE * squares);
    particles_free(&particles);
    return sum / (runs * (double)sampler->size);
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const double least = 2 * proposal_seconds(board) + TASK_SECONDS;
    if (question->lo < question->hi || least > plan->terms.to_beat)
        return false;
    plan->seconds = least;
    plan->bytes = proposal_bytes(board) + 400 * (double)board->cols;
    if (!plan_fits(plan) || !plan_is_timely(plan))
        return true;
    struct pilot *pilot = plan->notes = alloc_array(1, sizeof *pilot);
    pilot->tuning_seconds =
        fmin(TUNING_FRACTION * plan->terms.budget.seconds, plan->terms.to_beat / 8);
    struct proposal proposal =
        proposal_new(board, question->hi, PROPOSAL_BOUND, NO_START, pilot->tuning_seconds);
    const struct sampler sampler = sampler_for(&proposal);
    pilot->acceptance = isinf(proposal.imbalance)
                            ? 0
                            : measure_acceptance(&sampler, question->seed,
                                                 fmin(PILOT_FRACTION * plan->terms.budget.seconds,
                                                      plan->terms.to_beat / 8));
    const double runs = (double)question->samples / pilot->acceptance / (double)sampler.size;
    const double seconds = (runs + 1) * sampler_seconds(&sampler);
    plan->seconds = proposal.seconds + seconds / plan_threads(plan->effort.threads, seconds);
    proposal_free(&proposal);
    return pilot->acceptance > 0;
}

static void run_task(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct trials *trials = context;
    const size_t steps = trials->sampler.proposal->sequence.steps;
    struct kept kept = trials->kept[task];
    struct particles particles = particles_new(&trials->sampler);
    for (size_t run = 0; run < trials->runs; run++) {
        run_trials(&particles, &kept.seed);
        for (size_t i = 0; i < trials->sampler.size; i++) {
            if (random_unit(&kept.seed) >= particles.weight[i])
                continue;
            kept.options =
                alloc_grow(kept.options, &kept.capacity, ++kept.count, steps * sizeof(uint32_t));
            for (size_t step = 0; step < steps; step++)
                kept.options[(kept.count - 1) * steps + step] =
                    (uint32_t)particles_option(&particles, i, step);
        }
    }
    particles_free(&particles);
    trials->kept[task] = kept;
}

static void write_draw(const struct sequence *sequence, const uint32_t *options, struct cell *cells)
{
    for (size_t step = 0; step < sequence->steps; step++)
        if (sequence->col[options[step]] != sequence->padding)
            *cells++ = (struct cell){sequence->row[step], sequence->col[options[step]]};
}

/* The tasks are one endless sequence, and the draws are the first placements that it keeps. So it
 * does not matter how many tasks run in a round. */
static void draw(const struct plan *plan, struct draw *draws, size_t count)
{
    const struct question *question = &plan->question;
    const struct pilot *pilot = plan->notes;
    struct proposal proposal = proposal_new(&question->board, question->hi, PROPOSAL_BOUND,
                                            NO_START, pilot->tuning_seconds);
    struct trials trials = {.sampler = sampler_for(&proposal)};
    const double run_seconds = sampler_seconds(&trials.sampler);
    trials.runs = (size_t)ceil(TASK_SECONDS / run_seconds);
    const double task_seconds = (double)trials.runs * run_seconds;
    const double yield = pilot->acceptance * (double)(trials.runs * trials.sampler.size);
    const double spare = (double)plan->terms.budget.bytes - proposal_bytes(&question->board);
    const unsigned most =
        (unsigned)fmax(1, fmin(plan->effort.threads, spare / 4 / sampler_bytes(&trials.sampler)));
    uint64_t random = random_next(&draws->random);
    for (size_t done = 0; done < count;) {
        const size_t tasks = (size_t)ceil(
            fmin((double)(count - done) / yield, most * ceil(ROUND_SECONDS / task_seconds)));
        trials.kept = alloc_zeroed(tasks, sizeof *trials.kept);
        for (size_t task = 0; task < tasks; task++)
            trials.kept[task].seed = random_next(&random);
        parallel_for(plan_threads(most, (double)tasks * task_seconds), tasks, run_task, &trials);
        const size_t before = done;
        for (const struct kept *kept = trials.kept; kept < trials.kept + tasks; kept++) {
            for (size_t i = 0; i < kept->count && done < count; i++)
                write_draw(&proposal.sequence, kept->options + i * proposal.sequence.steps,
                           draws[done++].cells);
            free(kept->options);
        }
        free(trials.kept);
        plan_progress(plan, (double)(done - before) / (double)count);
    }
    proposal_free(&proposal);
}

const struct method method_rejection = {
    .name = "rejection", .takes_weights = true, .price = price, .draw = draw, .takes_reals = true};
