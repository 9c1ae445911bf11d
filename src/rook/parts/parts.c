#include "rook/parts/parts.h"

#include <math.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "base/util.h"
#include "rook/expansion.h"
#include "rook/matching.h"
#include "rook/parts/split.h"
#include "rook/run.h"

/* Raise this if a job keeps its hash while the shares of its parts change. A test holds the lines
 * of today against those that were stored, and says when. */
enum { SPLIT_EDITION = 1 };

/* The seconds of searching that go into a pinned plan. Every part spends them again. */
#define PINNED_ALLOWANCE 1.0

/* A task that is longer than this gains by a plan for the true threads. */
#define REPLANNING_SECONDS 0.05

/* Parts that are said to fit are estimated at this fraction of the limit, at most. */
#define FITTING_FRACTION 0.125

/* They are looked for in so many tries, each with this fraction of the limit for its searches. */
enum { FITTING_TRIES = 3 };
#define FITTING_ALLOWANCE 0.03

struct job {
    struct plan plan;
    struct split split;
    struct rook_answer answer;
    uint64_t hash;
    double searching; /* the estimated seconds that a part's planning takes */
};

/* With less than PINNED_ALLOWANCE, the plan may be worse than the pinned one. `job` must stay in
 * place until job_free(). */
static void job_plan(struct job *job, const struct matrix *matrix,
                     const struct rook_request *request, size_t parts, double allowance)
{
    struct board source = board_from_matrix(matrix);
    struct question question = {board_copy(&source), 0, source.rows, ASK_COUNT};
    if (request->rooks == ROOKS_GIVEN)
        question.lo = question.hi = request->k;
    else if (request->rooks == ROOKS_MOST)
        question.lo = question.hi = matching_size(&source, SIZE_MAX);
    const uint64_t facts[] = {
        SPLIT_EDITION, request->rooks, matrix->rows, matrix->cols, split_hash_board(&source),
        question.lo,   question.hi,    parts};
    board_free(&source);
    double left = allowance;
    bool is_cut_short = false;
    const struct terms terms = {
        {SIZE_MAX, INFINITY, 1}, &left, INFINITY, .is_cut_short = &is_cut_short, .parts = parts};
    *job = (struct job){plan_choose(question, terms), .answer.k = question.lo};
    job->searching = is_cut_short ? PINNED_ALLOWANCE : allowance - left;
    job->split = split_new(&job->plan);
    job->hash = job->split.hash;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        job->hash = plan_hash(job->hash, facts[i]);
    plan_name_methods(&job->plan, job->answer.method, sizeof job->answer.method);
    job->answer.bytes = job->plan.bytes;
}

static struct rook_answer job_free(struct job *job)
{
    split_free(&job->split);
    plan_free(&job->plan);
    board_free(&job->plan.question.board);
    return job->answer;
}

static bool is_own(const struct task *task, size_t index)
{
    return task->kind == TASK_DIVIDED || task->owner == index;
}

/* The task's plan under the true limits. It shares all that it owns with the pinned one. */
static struct plan unpinned(const struct task *task, const struct context *context)
{
    struct plan plan = *task->plan;
    plan.terms.budget = context->budget;
    plan.terms.parts = 0;
    return plan;
}

/* A task that one part does has one exact answer, so that part may find it by any plan. */
static struct plan replan(const struct plan *plan, struct terms terms)
{
    double allowance = plan->seconds / 4;
    terms.allowance = &allowance;
    terms.is_cut_short = NULL;
    terms.to_beat = INFINITY;
    terms.parts = 0;
    return plan_choose(plan->question, terms);
}

/* The least memory in which the task can be done, if that is past the budget; or else 0. */
static double bytes_past_budget(const struct task *task, const struct context *context)
{
    const struct plan plan = unpinned(task, context);
    if (plan_fits(&plan))
        return 0;
    if (task->kind == TASK_DIVIDED)
        return plan.bytes;
    const struct plan *largest = &plan;
    for (size_t i = 0; task->kind == TASK_SUMMAND && i < plan.step_count; i++)
        largest = plan.steps[i].bytes < plan.bytes ? largest : &plan.steps[i];
    struct terms terms = largest->terms;
    terms.budget = context->budget;
    struct plan smaller = replan(largest, terms);
    const double bytes = plan_fits(&smaller) ? 0 : smaller.bytes;
    plan_free(&smaller);
    return bytes;
}

/* Decides whether the part can be done, and returns its seconds on one thread. */
static double admit(struct job *job, size_t index, const struct context *context)
{
    double seconds = 0, bytes = 0;
    const struct plan *checked = NULL;
    for (size_t i = 0; i < job->split.count; i++) {
        const struct task *task = &job->split.tasks[i];
        if (!is_own(task, index))
            continue;
        seconds += task->seconds;
        if (task->plan != checked)
            bytes = fmax(bytes, bytes_past_budget(task, context));
        checked = task->plan;
    }
    const struct plan own = {.terms.budget = context->budget,
                             .seconds = seconds / context->budget.threads};
    job->answer.seconds = own.seconds;
    job->answer.bytes = bytes;
    job->answer.outcome = !plan_is_timely(&own) ? ROOK_TOO_SLOW
                          : bytes > 0           ? ROOK_TOO_LARGE
                          : context->patience > 0 && own.seconds > context->patience
                              ? ROOK_IMPATIENT
                              : ROOK_ANSWERED;
    return seconds;
}

static void count_whole(const struct plan *plan, struct effort effort, mpz_t *counts)
{
    if (plan_fits(plan) && plan->seconds < REPLANNING_SECONDS) {
        plan_count(plan, counts);
        return;
    }
    struct plan again = replan(plan, plan->terms);
    run_prepare(&again, effort.threads, effort.progress, again.seconds / effort.portion);
    plan_count(&again, counts);
    plan_free(&again);
}

static void count_divided(struct job *job, const struct plan *plan, struct part part,
                          struct formula_step *step, mpz_t *counts)
{
    struct share share = {counts};
    mpz_init(share.modulus);
    plan_begin(plan);
    /* Plans with few pieces would otherwise all give them to the same parts. */
    part.index = (part.index + (size_t)(step - job->split.formula.steps)) % part.count;
    plan->method->count_part(plan, part, &share);
    job->hash = plan_hash(job->hash, share.fingerprint);
    if (mpz_sgn(share.modulus)) {
        for (size_t k = step->lo; k <= step->hi; k++)
            mpz_mod(counts[k], counts[k], share.modulus);
        job->hash = plan_hash(job->hash, mpz_fdiv_ui(share.modulus, UINT32_MAX));
        poly_free(step->with, step->with_count);
        step->with = poly_new(step->with_count = 1);
        mpz_swap(step->with[0], share.modulus);
    }
    mpz_clear(share.modulus);
}

/* Does the part's own among these tasks, which all add to one step of the formula. */
static void count_share(struct job *job, const struct task *tasks, size_t count, struct part part,
                        const struct context *context, double part_seconds)
{
    struct formula_step *step = &job->split.formula.steps[tasks->step];
    size_t *summands = alloc_array(count, sizeof *summands), own = 0;
    struct effort effort = {context->budget.threads, context->progress};
    for (const struct task *task = tasks; task < tasks + count; task++) {
        if (is_own(task, part.index)) {
            summands[own++] = task->summand;
            effort.portion += task->seconds / part_seconds;
        }
    }
    if (own) {
        struct plan plan = unpinned(tasks, context);
        mpz_t *counts = poly_new(step->hi + 1);
        if (tasks->kind != TASK_WHOLE)
            plan.effort = effort;
        if (tasks->kind == TASK_DIVIDED)
            count_divided(job, &plan, part, step, counts);
        else if (tasks->kind == TASK_SUMMAND)
            expansion_add(&plan, summands, own, counts);
        else
            count_whole(&plan, effort, counts);
        step->share = poly_new(step->hi - step->lo + 1);
        for (size_t k = step->lo; k <= step->hi; k++)
            mpz_swap(step->share[k - step->lo], counts[k]);
        poly_free(counts, step->hi + 1);
    }
    free(summands);
}

struct rook_answer rook_count_part(const struct matrix *matrix, const struct rook_request *request,
                                   size_t index, size_t parts, const struct context *context,
                                   struct rook_part *part)
{
    struct job job;
    job_plan(&job, matrix, request, parts, PINNED_ALLOWANCE);
    const double seconds = fmax(admit(&job, index, context), PLAN_SECONDS);
    *part = (struct rook_part){0};
    if (job.answer.outcome != ROOK_ANSWERED)
        return job_free(&job);
    run_prepare(&job.plan, context->budget.threads, context->progress, seconds);
    const struct task *tasks = job.split.tasks;
    for (size_t first = 0, end = 0; first < job.split.count; first = end) {
        while (end < job.split.count && tasks[end].step == tasks[first].step)
            end++;
        count_share(&job, tasks + first, end - first, (struct part){index, parts}, context,
                    seconds);
    }
    *part = (struct rook_part){job.hash, job.split.formula};
    job.split.formula = (struct formula){0};
    return job_free(&job);
}

/* Threads are taken to divide the work, but not the planning. */
static struct rook_answer price_part(const struct matrix *matrix,
                                     const struct rook_request *request, size_t parts,
                                     const struct context *context, double allowance)
{
    struct job job;
    job_plan(&job, matrix, request, parts, allowance);
    job.answer.seconds =
        job.split.longest / plan_threads(context->budget.threads, job.split.longest) +
        job.searching;
    return job_free(&job);
}

struct rook_answer rook_price_part(const struct matrix *matrix, const struct rook_request *request,
                                   size_t parts, const struct context *context)
{
    return price_part(matrix, request, parts, context, PINNED_ALLOWANCE);
}

size_t rook_parts_that_fit(const struct matrix *matrix, const struct rook_request *request,
                           double seconds, size_t most, const struct context *context)
{
    const double goal = FITTING_FRACTION * context->budget.seconds;
    const double allowance = fmin(PINNED_ALLOWANCE, FITTING_ALLOWANCE * context->budget.seconds);
    double parts = 1;
    for (int tries = 0; tries < FITTING_TRIES; tries++) {
        parts = exp2(ceil(log2(parts * seconds / goal)));
        if (!(parts <= (double)most))
            return 0;
        const struct rook_answer one =
            price_part(matrix, request, (size_t)parts, context, allowance);
        if (one.seconds <= 2 * goal && one.bytes <= (double)context->budget.bytes)
            return (size_t)parts;
        if (one.seconds > seconds / 2)
            return 0;
        seconds = fmax(one.seconds, 2 * goal);
    }
    return 0;
}
