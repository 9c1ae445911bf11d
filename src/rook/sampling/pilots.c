#include "rook/sampling/pilots.h"

#include <float.h>

#include "base/random.h"

/* Runs are taken to agree when their relative variance is below this. */
#define TAME 0.4

/* A proposal with more imbalance may all but miss most placements. */
#define MOST_IMBALANCE 0.5

/* Of the budget's seconds, what may go to making a sample large enough for heavy particles. */
#define CAUTION_FRACTION 0.02

/* A further pilot may cost this fraction of what the best so far needs. */
#define FURTHER_FRACTION 0.1

/* From this size on, particles with the fixed proposal are resampled. */
enum { RESAMPLED_SIZE = 128, PILOT_BATCHES = 32 };

struct pilots pilots_new(const struct plan *plan, double seconds)
{
    const struct question *question = &plan->question;
    struct pilots pilots = {
        .plan = plan,
        .proposal =
            proposal_new(&question->board, question->hi, PROPOSAL_SINKHORN, NO_START, seconds),
        .latest = {{.variance = INFINITY}, {.variance = INFINITY}},
        .random = question->seed,
    };
    pilots.checkpoints = checkpoints_new(&pilots.proposal);
    pilots.spent = pilots.proposal.seconds;
    return pilots;
}

void pilots_free(struct pilots *pilots)
{
    for (int kind = 0; kind < PILOT_KINDS; kind++)
        batches_free(&pilots->latest[kind]);
    bethe_free(&pilots->bethe);
    checkpoints_free(&pilots->checkpoints);
    proposal_free(&pilots->proposal);
}

double pilots_least_seconds(const struct plan *plan, const struct batches *pilot)
{
    const double runs = HEAVY_UNSEEN / plan->question.tolerance / (double)pilot->sampler.size;
    return fmin(runs * batches_seconds(pilot), CAUTION_FRACTION * plan->terms.budget.seconds);
}

/* The interval is about 3 standard errors, and marginals need about 6 / tolerance^2 particles of
 * equal weight. */
double pilots_seconds_needed(const struct plan *plan, const struct batches *pilot)
{
    const struct question *question = &plan->question;
    if (pilot->variance > TAME)
        return INFINITY;
    const double tolerance = fmax(question->tolerance, DBL_EPSILON),
                 size = (double)pilot->sampler.size;
    const double for_marginals = question->with_marginals ? 6 * (pilot->variance + 1 / size) : 0;
    const double runs = fmax(9 * pilot->variance, for_marginals) / (tolerance * tolerance) +
                        2 * UNSEEN / tolerance / size;
    return fmax(fmax(runs, LEAST_BATCHES) * batches_seconds(pilot),
                pilots_least_seconds(plan, pilot));
}

static struct batches next_pilot(const struct pilots *pilots, int kind)
{
    const size_t last = pilots->latest[kind].sampler.size;
    const size_t size = max_size(LANES, (last < RESAMPLED_SIZE ? 4 : 2) * last);
    return (struct batches){
        .sampler = {&pilots->proposal, kind == PILOT_BELIEFS ? &pilots->bethe : NULL, size},
        .checkpoints = kind == PILOT_FIXED && size >= RESAMPLED_SIZE ? &pilots->checkpoints : NULL,
        .repeats = 1,
        .bytes = (double)pilots->plan->terms.budget.bytes -
                 proposal_bytes(&pilots->plan->question.board),
    };
}

/* The seconds of the next pilot of a kind, or INFINITY if it needs or can have none. */
static double next_seconds(const struct pilots *pilots, int kind)
{
    const struct batches *last = &pilots->latest[kind], next = next_pilot(pilots, kind);
    /* Resampling may pay even where runs agree without it. */
    const bool may_gain = last->variance > TAME || (kind == PILOT_FIXED && !last->checkpoints);
    return may_gain && batches_most_threads(&next) ? PILOT_BATCHES * batches_seconds(&next)
                                                   : INFINITY;
}

static void run_next(struct pilots *pilots, int kind, unsigned threads)
{
    struct batches *pilot = &pilots->latest[kind];
    if (kind == PILOT_BELIEFS && !pilots->bethe.start)
        pilots->bethe = bethe_new(&pilots->proposal);
    batches_free(pilot);
    *pilot = next_pilot(pilots, kind);
    pilot->random = random_next(&pilots->random);
    batches_add(pilot, PILOT_BATCHES, threads);
    pilots->spent += PILOT_BATCHES * batches_seconds(pilot);
}

const struct batches *pilots_run(struct pilots *pilots, double seconds, unsigned threads)
{
    for (int kind = PILOT_FIXED; pilots->proposal.imbalance <= MOST_IMBALANCE;) {
        run_next(pilots, kind, threads);
        const double fixed = pilots_seconds_needed(pilots->plan, &pilots->latest[PILOT_FIXED]),
                     beliefs = pilots_seconds_needed(pilots->plan, &pilots->latest[PILOT_BELIEFS]);
        const double best = fmin(fixed, beliefs);
        kind = next_seconds(pilots, PILOT_BELIEFS) < next_seconds(pilots, PILOT_FIXED)
                   ? PILOT_BELIEFS
                   : PILOT_FIXED;
        if (next_seconds(pilots, kind) >= fmin(seconds - pilots->spent, FURTHER_FRACTION * best))
            return isinf(best) ? NULL : &pilots->latest[best < fixed ? PILOT_BELIEFS : PILOT_FIXED];
    }
    return NULL;
}

bool pilots_contradict(const struct pilots *pilots, struct estimate estimate)
{
    bool found = false;
    for (int kind = 0; kind < PILOT_KINDS; kind++) {
        const struct batches *pilot = &pilots->latest[kind];
        const double least = pilot->count ? 1 - 2 * batches_error(pilot, PILOT_BATCHES) : 0;
        found |= least * exp(pilot->log_mean - estimate.log_value) > 1 + estimate.error;
    }
    return found;
}
