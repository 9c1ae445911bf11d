#include "worker/scheduler.h"

#include "base/clock.h"

/* Waking a worker costs more than a contest-sized solve, so small jobs that wait together go to one
 * worker together. Batches of 6 to 16 measured alike, at twice the requests a second of none. */
enum { BATCH_JOBS = 12 };

void scheduler_init(struct scheduler *scheduler, const struct pool_config *config)
{
    *scheduler = (struct scheduler){.config = *config};
    queue_init(&scheduler->untried);
    queue_init(&scheduler->lengthy);
}

/* Small bodies are not counted: the connections bound them, and most leave at once. */
bool scheduler_admit(struct scheduler *scheduler, struct job *job, bool may_be_quick)
{
    const struct pool_config *config = &scheduler->config;
    if (may_be_quick && job->body.size <= SMALL_BYTES)
        queue_add(&scheduler->untried, job);
    else if (scheduler->slots_taken + scheduler->lengthy.length < config->slots + config->queue)
        queue_add(&scheduler->lengthy, job);
    return job->queue;
}

struct job *scheduler_oldest(const struct scheduler *scheduler)
{
    struct job *untried = queue_first(&scheduler->untried);
    struct job *lengthy = queue_first(&scheduler->lengthy);
    return !untried || (lengthy && lengthy->submitted < untried->submitted) ? lengthy : untried;
}

static void hand_over(struct job *job, struct worker *worker)
{
    queue_leave(job);
    queue_add(&worker->jobs, job);
    job->worker = worker;
}

/* Adds the jobs that may keep the worker's first one company. */
static void fill_batch(struct scheduler *scheduler, struct worker *worker)
{
    size_t bytes = queue_first(&worker->jobs)->body.size;
    for (struct job *job; worker->jobs.length < BATCH_JOBS; hand_over(job, worker)) {
        job = queue_first(&scheduler->untried);
        if (!job || job->alone || (bytes += job->body.size) > SMALL_BYTES)
            return;
    }
}

unsigned scheduler_assign(struct scheduler *scheduler, struct worker *worker)
{
    const struct pool_config *config = &scheduler->config;
    bool has_slot = scheduler->slots_taken < config->slots;
    struct job *job = has_slot ? scheduler_oldest(scheduler) : queue_first(&scheduler->untried);
    if (!job)
        return 0;
    bool sociable = job->queue == &scheduler->untried && !job->alone;
    hand_over(job, worker);
    if (sociable)
        fill_batch(scheduler, worker);
    worker->quick = !has_slot || worker->jobs.length > 1;
    if (worker->quick)
        return 1;
    size_t share = config->cores / ++scheduler->slots_taken;
    return (unsigned)min_size(max_size(share, 1), config->threads);
}

void scheduler_detach(struct scheduler *scheduler, struct job *job)
{
    struct worker *worker = job->worker;
    double now = clock_now(), began = worker ? worker->since : now;
    job->queue_seconds = began - job->submitted;
    job->solve_seconds = now - began;
    job->worker = NULL;
    queue_leave(job);
    if (worker && !worker->quick)
        scheduler->slots_taken--;
}
