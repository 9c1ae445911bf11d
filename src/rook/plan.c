#include "rook/plan.h"

#include <math.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/util.h"
#include "rook/matching.h"

/* Estimates are good to a factor of about 2, which leaves 5 for a faster machine. */
#define REFUSAL_MARGIN 10

/* Starting and joining a thread takes some 50 microseconds. */
#define SECONDS_PER_THREAD 150e-6

/* These see at a glance whether they apply. */
static const struct method *const at_sight[] = {&method_subsets, &method_nested};

/* In order of what it costs to price them, so that the dear ones know what they have to beat. */
static const struct method *const on_study[] = {&method_ryser, &method_glynn};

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

static bool is_better(const struct plan *plan, const struct plan *other)
{
    return merit(plan) != merit(other) ? merit(plan) > merit(other)
                                       : plan->seconds <= other->seconds;
}

/* What a plan leaves for others to beat. */
static double time_to_beat(const struct plan *plan)
{
    return plan_fits(plan) ? plan->seconds : INFINITY;
}

/* Whether a plan takes less time than a closer look at its board would. */
static bool is_good_enough(const struct plan *plan)
{
    const struct board *board = &plan->job.board;
    return time_to_beat(plan) < 20e-6 + 10e-9 * (double)board->cells;
}

static void consider(struct plan *best, const struct method *const *methods, size_t count)
{
    for (size_t i = 0; i < count && !is_good_enough(best); i++) {
        struct plan plan = {.job = best->job, .method = methods[i]};
        if (plan.method->price(&plan, time_to_beat(best)) && is_better(&plan, best)) {
            plan_free(best);
            *best = plan;
        } else {
            plan_free(&plan);
        }
    }
}

struct plan plan_choose(struct job job)
{
    job.hi = min_size(job.hi, job.board.rows);
    if (job.lo > job.hi)
        return (struct plan){.job = job};
    struct plan best = {.job = job, .seconds = INFINITY};
    consider(&best, at_sight, COUNT_OF(at_sight));
    if (is_good_enough(&best))
        return best;
    best.job.hi = matching_size(&job.board, job.hi);
    if (job.lo > best.job.hi) {
        plan_free(&best);
        return (struct plan){.job = job};
    }
    consider(&best, on_study, COUNT_OF(on_study));
    return best;
}

void plan_add_step(struct plan *plan, struct board board, size_t lo, size_t hi)
{
    board_tidy(&board);
    const struct job *job = &plan->job;
    struct plan step = plan_choose(
        (struct job){board, lo, hi, job->budget, job->deadline, plan->method, job->depth + 1});
    plan->steps[plan->step_count++] = step;
    plan->seconds += step.seconds;
    plan->bytes = fmax(plan->bytes, step.bytes);
}

unsigned plan_threads(const struct plan *plan, double seconds)
{
    return (unsigned)fmax(1, fmin(plan->job.budget.threads, seconds / SECONDS_PER_THREAD));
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
