/* An estimate by importance sampling. The sampler that the pilots choose runs afresh, in batches,
 * until their interval is narrow enough.
 *
 * Weights have heavy tails, which make a sample's own variance look too small. So every doubt is
 * settled toward a wider interval, or none. */
#include <math.h>

#include "base/random.h"
#include "rook/sampling/probes.h"

/* Fractions of the budget's seconds, as work on one thread, since there may be no more. */
#define WORK_FRACTION 0.75
#define TUNING_FRACTION 0.03
#define PILOT_FRACTION 0.12
#define PRICING_FRACTION 0.01

/* Batches disagree when their relative variance is above this. */
#define WILD 1.5

/* A tolerance that seems to need so many times the seconds is refused after the fewest batches. */
#define OUT_OF_REACH 10

/* The tolerance that a refusal names is this much above what seems within reach. */
#define RETRY_MARGIN 1.3

/* Of the tolerance, what an interval may take and leave room for a caller's rounding. */
#define NEARLY_ALL 0.99

/* A bid that is not sure of the tolerance gives way to any count that fits the budget. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const double budget = plan->terms.budget.seconds;
    plan->seconds = 4 * proposal_seconds(&question->board);
    plan->bytes = proposal_bytes(&question->board) * (question->with_marginals ? 5 : 1.5);
    if (plan->seconds > plan->terms.to_beat)
        return false;
    if (plan->seconds > budget || !plan_fits(plan))
        return true;
    const double trial = fmin(plan->terms.to_beat / 8, PRICING_FRACTION * budget);
    struct pilots pilots = pilots_new(plan, trial);
    const struct batches *pilot = pilots_run(&pilots, plan->terms.to_beat > budget ? 0 : trial, 1);
    const double needed =
        pilot ? pilots_seconds_needed(plan, pilot) + probes_seconds(&pilots, pilot) : INFINITY;
    const double seconds = fmin(pilots.spent + needed, WORK_FRACTION * budget);
    plan->seconds = seconds / plan_threads(plan->effort.threads, seconds);
    pilots_free(&pilots);
    return needed < WORK_FRACTION * budget / 4 || plan->terms.to_beat > budget;
}

/* Adds batches until the error is within the tolerance, and returns it. As soon as `seconds` seem
 * too few, returns a larger error that they would reach. */
static double converge(const struct plan *plan, struct batches *batches, double seconds)
{
    const struct question *question = &plan->question;
    const double most = fmax(floor(seconds / batches_seconds(batches)), LEAST_BATCHES);
    double goal = LEAST_BATCHES, reported = 0;
    for (;;) {
        batches_add(batches, (size_t)goal - batches->count, plan->effort.threads);
        const double error = batches_error(batches, goal), at_best = batches_error(batches, most);
        if (error <= question->tolerance)
            return batches->variance > WILD ? INFINITY : error;
        if (goal == most || at_best > 1.1 * question->tolerance)
            return RETRY_MARGIN * at_best;
        const double needed = fmin(ceil(goal * pow(error / question->tolerance, 2)) + 4, most);
        plan_progress(plan, fmax(0, goal / needed - reported));
        reported = fmax(reported, goal / needed);
        goal = fmin(needed, goal + LEAST_BATCHES);
    }
}

static struct estimate run_chosen(struct pilots *pilots, const struct batches *pilot,
                                  double *marginals)
{
    const struct plan *plan = pilots->plan;
    const struct question *question = &plan->question;
    const double seconds =
        WORK_FRACTION * plan->terms.budget.seconds - pilots->spent - probes_seconds(pilots, pilot);
    /* The first batches are half of what seems needed, but soon enough for a prompt refusal. */
    const double needed = pilots_seconds_needed(plan, pilot);
    const double first = fmax(needed > OUT_OF_REACH * seconds ? 0 : fmin(needed / 2, seconds / 6),
                              pilots_least_seconds(plan, pilot));
    struct batches batches = {
        .sampler = pilot->sampler,
        .checkpoints = pilot->checkpoints,
        .repeats =
            (size_t)fmin(fmax(1, first / LEAST_BATCHES / batches_seconds(pilot)), UINT32_MAX),
        .random = random_next(&pilots->random),
        .bytes = pilot->bytes,
        .log_guess = pilot->log_mean,
    };
    batches.sampler.remembers = marginals;
    const double error = converge(plan, &batches, seconds);
    const double hidden = HEAVY_UNSEEN / batches_particles(&batches, (double)batches.count);
    struct estimate estimate = {batches.log_mean,
                                fmax(error, fmin(hidden, NEARLY_ALL * question->tolerance))};
    if (pilots_contradict(pilots, estimate) ||
        (estimate.error < 1 && probes_contradict(pilots, &batches)))
        estimate.error = INFINITY;
    if (marginals && estimate.error <= question->tolerance)
        batches_write_marginals(&batches, &question->board, marginals);
    batches_free(&batches);
    return estimate;
}

static struct estimate estimate(const struct plan *plan, double *marginals)
{
    const struct budget *budget = &plan->terms.budget;
    struct pilots pilots = pilots_new(plan, TUNING_FRACTION * budget->seconds);
    const struct batches *pilot =
        pilots_run(&pilots, pilots.spent + PILOT_FRACTION * budget->seconds, plan->effort.threads);
    const struct estimate estimate =
        pilot ? run_chosen(&pilots, pilot, marginals) : (struct estimate){.error = INFINITY};
    pilots_free(&pilots);
    return estimate;
}

const struct method method_importance = {.name = "importance",
                                         .takes_weights = true,
                                         .price = price,
                                         .estimate = estimate,
                                         .takes_reals = true};
