#include "rook/plan.h"

#include <math.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/matching.h"

/* Estimates are good to a factor of about 2, which leaves 5 for a faster machine. */
#define REFUSAL_MARGIN 10

/* Starting and joining a thread takes some 50 microseconds. */
#define SECONDS_PER_THREAD 150e-6

/* Steps within steps: this bounds the stack, and the copies of the board. */
enum { MAX_DEPTH = 32 };

/* These tell at a glance whether they apply. The first takes the board without cells too. */
static const struct method *const at_sight[] = {&method_subsets, &method_nested, &method_few};

/* What these hand on is no harder for any method, so nothing else is tried where one applies. */
static const struct method *const simplifying[] = {&method_prune, &method_parts};

/* The dearer to price, the later, so as to know what there is to beat. Glynn always applies. */
static const struct method *const general[] = {&method_chain, &method_ryser, &method_glynn,
                                               &method_kinds, &method_holes, &method_sweep};

bool plan_is_timely(const struct plan *plan)
{
    return plan->seconds <= REFUSAL_MARGIN * plan->job.budget.seconds;
}

bool plan_fits(const struct plan *plan)
{
    return plan->bytes <= (double)plan->job.budget.bytes;
}

static int merit(const struct plan *plan)
{
    return plan_is_timely(plan) ? 1 + plan_fits(plan) : 0;
}

bool plan_is_better(const struct plan *plan, const struct plan *other)
{
    return merit(plan) != merit(other) ? merit(plan) > merit(other)
                                       : plan->seconds <= other->seconds;
}

/* Whether a plan takes less time than a closer look at its board would. */
static bool is_good_enough(const struct plan *plan)
{
    return plan_fits(plan) && plan->seconds < 30e-6 + 5e-9 * (double)plan->job.board.cells;
}

/* Lets each method bid against `best`. Returns whether any applied. */
static bool consider(struct plan *best, const struct method *const *methods, size_t count,
                     bool first_only)
{
    bool applied = false;
    for (size_t i = 0; i < count && !is_good_enough(best) && !(applied && first_only); i++) {
        struct plan bid = {.job = best->job, .method = methods[i]};
        if (plan_fits(best))
            bid.job.rival = fmin(bid.job.rival, best->seconds);
        const bool applies = bid.method->price(&bid);
        applied |= applies;
        if (applies && plan_is_better(&bid, best)) {
            plan_free(best);
            *best = bid;
        } else {
            plan_free(&bid);
        }
    }
    return applied;
}

struct plan plan_choose(struct job job)
{
    job.hi = min_size(job.hi, job.board.rows);
    if (job.lo > job.hi)
        return (struct plan){.job = job};
    struct plan best = {.job = job, .seconds = INFINITY};
    if (consider(&best, at_sight, COUNT_OF(at_sight), false) &&
        (is_good_enough(&best) || best.method != &method_subsets))
        return best;
    best.job.hi = matching_size(&job.board, job.hi);
    if (job.lo > best.job.hi) {
        plan_free(&best);
        return (struct plan){.job = job};
    }
    if (job.depth >= MAX_DEPTH)
        consider(&best, (const struct method *[]){&method_glynn}, 1, true);
    else if (!consider(&best, simplifying, COUNT_OF(simplifying), true))
        consider(&best, general, COUNT_OF(general), false);
    return best;
}

void plan_add_step(struct plan *plan, struct board board, size_t lo, size_t hi)
{
    struct job job = plan->job;
    board_tidy(&board);
    job.inverted =
        plan->method == &method_holes && board.rows + board.cols == job.board.rows + job.board.cols;
    job.board = board;
    job.lo = lo;
    job.hi = hi;
    job.depth++;
    const struct plan step = plan_choose(job);
    plan->steps[plan->step_count++] = step;
    plan->seconds += step.seconds;
    plan->bytes = fmax(plan->bytes, step.bytes);
}

unsigned plan_threads(unsigned threads, double seconds)
{
    return (unsigned)fmax(1, fmin(threads, seconds / SECONDS_PER_THREAD));
}

void plan_count(const struct plan *plan, mpz_t *counts)
{
    if (plan->method)
        plan->method->count(plan, counts);
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->step_count; i++) {
        plan_free(&plan->steps[i]);
        board_free(&plan->steps[i].job.board);
    }
    free(plan->steps);
    free(plan->notes);
}
