#include "worker/scheduler.h"

#include "base/clock.h"

/* Waking a worker costs more than a contest-sized solve, so tiny jobs that wait together go to one
 * worker together. Batches of 6 to 16 measured alike, at twice the requests a second of none. */
enum { BATCH_JOBS = 12 };

void scheduler_init(struct scheduler *scheduler, const struct pool_config *config)
{
    *scheduler = (struct scheduler){.config = *config};
    queue_init(&scheduler->tiny);
    queue_init(&scheduler->small);
    queue_init(&scheduler->lengthy);
}

/* Small bodies are not counted: the connections bound them, and most leave at once. */
bool scheduler_admit(struct scheduler *scheduler, struct job *job, bool may_be_quick)
{
    const struct pool_config *config = &scheduler->config;
    if (may_be_quick && job->body.size <= SMALL_BYTES)
        queue_add(job->body.size <= TINY_BYTES ? &scheduler->tiny : &scheduler->small, job);
    else if (scheduler->slots_taken + scheduler->lengthy.length < config->slots + config->queue)
        queue_add(&scheduler->lengthy, job);
    return job->queue;
}

static struct job *older(struct job *a, struct job *b)
{
    return !a || (b && b->submitted < a->submitted) ? b : a;
}

struct job *scheduler_oldest(const struct scheduler *scheduler)
{
    return older(older(queue_first(&scheduler->tiny), queue_first(&scheduler->small)),
                 queue_first(&scheduler->lengthy));
}

size_t scheduler_waiting(const struct scheduler *scheduler)
{
    return scheduler->tiny.length + scheduler->small.length + scheduler->lengthy.length;
}

static void hand_over(struct job *job, struct worker *worker)
{
    queue_leave(job);
    queue_add(&worker->jobs, job);
    job->worker = worker;
}

static bool may_join_a_batch(const struct scheduler *scheduler, const struct job *job)
{
    return job && job->queue == &scheduler->tiny && !job->alone;
}

unsigned scheduler_assign(struct scheduler *scheduler, struct worker *worker)
{
    const struct pool_config *config = &scheduler->config;
    struct job_queue *tiny = &scheduler->tiny;
    bool has_slot = scheduler->slots_taken < config->slots;
    struct job *job = has_slot ? scheduler_oldest(scheduler)
                               : queue_first(tiny->length ? tiny : &scheduler->small);
    if (!job)
        return 0;
    size_t room = may_join_a_batch(scheduler, job) ? BATCH_JOBS : 1;
    do
        hand_over(job, worker);
    while (--room && may_join_a_batch(scheduler, job = queue_first(tiny)));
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
