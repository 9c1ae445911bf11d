#include "worker/scheduler.h"

#include <math.h>

_Static_assert(EXPRESS_BYTES >> (SIZE_CLASSES - 2) == 1, "each size that is tried has a class");

/* Waking a worker costs more than a contest-sized solve, so tiny jobs that wait together go to one
 * worker together. Bundles of 12 gave twice the requests a second of none, and 24 a twentieth more.
 */
enum { BUNDLE_JOBS = 24 };

void scheduler_init(struct scheduler *scheduler, const struct pool_config *config)
{
    *scheduler = (struct scheduler){.config = *config};
    for (size_t i = 0; i < SIZE_CLASSES; i++)
        queue_init(&scheduler->classes[i].untried);
    queue_init(&scheduler->lengthy);
}

static struct size_class *class_of(struct scheduler *scheduler, const struct job *job)
{
    return &scheduler->classes[job->body.size ? 64 - __builtin_clzll(job->body.size) : 0];
}

/* Untried jobs are not counted: the connections and buffers bound them, and most leave at once. */
bool scheduler_admit(struct scheduler *scheduler, struct job *job, bool may_be_quick)
{
    const struct pool_config *config = &scheduler->config;
    if (may_be_quick && job->body.size <= EXPRESS_BYTES) {
        struct size_class *class = class_of(scheduler, job);
        class->spent = fmax(class->spent, scheduler->clock);
        queue_add(&class->untried, job);
    } else if (scheduler->slots_taken + scheduler->lengthy.length < config->slots + config->queue) {
        queue_add(&scheduler->lengthy, job);
    }
    return job->queue;
}

struct job *scheduler_oldest(const struct scheduler *scheduler)
{
    struct job *oldest = queue_first(&scheduler->lengthy);
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        struct job *job = queue_first(&scheduler->classes[i].untried);
        if (job && (!oldest || job->submitted < oldest->submitted))
            oldest = job;
    }
    return oldest;
}

size_t scheduler_waiting(const struct scheduler *scheduler)
{
    size_t waiting = scheduler->lengthy.length;
    for (size_t i = 0; i < SIZE_CLASSES; i++)
        waiting += scheduler->classes[i].untried.length;
    return waiting;
}

static struct job *next_for_the_express(struct scheduler *scheduler)
{
    struct size_class *next = NULL;
    for (struct size_class *class = scheduler->classes; class < scheduler->classes + SIZE_CLASSES;
         class ++)
        if (class->untried.length && (!next || class->spent < next->spent))
            next = class;
    if (!next)
        return NULL;
    scheduler->clock = next->spent;
    next->newest_is_next = !next->newest_is_next;
    return next->newest_is_next ? queue_first(&next->untried) : queue_last(&next->untried);
}

static bool may_join_a_bundle(const struct scheduler *scheduler, const struct job *job)
{
    return job && job->queue != &scheduler->lengthy && job->body.size <= TINY_BYTES && !job->alone;
}

/* Hands over the job, and those behind it that can share its turn. */
static void hand_over(const struct scheduler *scheduler, struct job *job, struct worker *worker)
{
    for (size_t room = may_join_a_bundle(scheduler, job) ? BUNDLE_JOBS : 1; room; room--) {
        struct job *next = TAILQ_NEXT(job, link);
        queue_leave(job);
        queue_add(&worker->jobs, job);
        job->worker = worker;
        if (!may_join_a_bundle(scheduler, job = next))
            return;
    }
}

unsigned scheduler_assign(struct scheduler *scheduler, struct worker *worker)
{
    const struct pool_config *config = &scheduler->config;
    const bool is_express = scheduler->slots_taken == config->slots;
    struct job *job = is_express ? next_for_the_express(scheduler) : scheduler_oldest(scheduler);
    if (!job)
        return 0;
    worker->payer = is_express ? class_of(scheduler, job) : NULL;
    hand_over(scheduler, job, worker);
    worker->is_try = is_express || worker->jobs.length > 1;
    if (worker->is_try)
        return 1;
    size_t threads = config->cores / ++scheduler->slots_taken;
    return (unsigned)min_size(max_size(threads, 1), config->threads);
}

void scheduler_detach(struct scheduler *scheduler, struct job *job, double now)
{
    struct worker *worker = job->worker;
    const double began = worker ? worker->since : now;
    job->queue_seconds = began - job->submitted;
    job->solve_seconds = now - began;
    job->worker = NULL;
    queue_leave(job);
    if (worker && !worker->is_try)
        scheduler->slots_taken--;
    if (worker && worker->payer && !worker->jobs.length)
        worker->payer->spent += job->solve_seconds;
}
