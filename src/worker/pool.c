#include "worker/pool.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "worker/queue.h"
#include "worker/refusal.h"
#include "worker/worker.h"

/* The least time between two starts of a worker that never became ready. */
#define RESPAWN_PAUSE 0.1

struct pool {
    struct pool_config config;
    struct quota *quota;
    struct job_queue untried, lengthy; /* small bodies; large ones, and those proved long */
    size_t slots_taken, restarts;
    bool lane_taken, closing;
    size_t count;
    struct worker workers[];
};

/* Parts the job from its queue or its worker, who is killed if still at work on it. */
static void withdraw(struct pool *pool, struct job *job)
{
    struct worker *worker = job->worker;
    queue_leave(job);
    job->queue_seconds = (worker ? worker->since : clock_now()) - job->submitted;
    job->solve_seconds = worker ? clock_now() - worker->since : 0;
    if (!worker)
        return;
    if (worker->state == WORKER_BUSY)
        worker_kill(worker);
    if (worker->order.quick)
        pool->lane_taken = false;
    else
        pool->slots_taken--;
    worker->job = NULL;
    worker->since = 0;
    job->worker = NULL;
}

static void finish(struct pool *pool, struct job *job)
{
    withdraw(pool, job);
    if (job->done)
        job->done(job);
}

static void refuse(struct pool *pool, struct job *job, enum refusal reason)
{
    job_refuse(job, reason);
    finish(pool, job);
}

/* Small bodies are not counted: the connections bound them, and most leave at once. */
static void enqueue(struct pool *pool, struct job *job, bool may_be_quick)
{
    const struct pool_config *config = &pool->config;
    withdraw(pool, job);
    job->problem.type = PROBLEM_NONE;
    if (pool->closing)
        refuse(pool, job, REFUSE_SHUTDOWN);
    else if (may_be_quick && job->body.size <= SMALL_BYTES)
        queue_add(&pool->untried, job);
    else if (pool->slots_taken + pool->lengthy.length < config->slots + config->queue)
        queue_add(&pool->lengthy, job);
    else
        refuse(pool, job, REFUSE_QUEUE_FULL);
}

static struct job *oldest_waiting(const struct pool *pool)
{
    struct job *untried = queue_first(&pool->untried), *lengthy = queue_first(&pool->lengthy);
    return !untried || (lengthy && lengthy->submitted < untried->submitted) ? lengthy : untried;
}

static void dispatch(struct pool *pool)
{
    for (struct worker *worker = pool->workers; worker < pool->workers + pool->count; worker++) {
        if (worker->state != WORKER_IDLE)
            continue;
        bool quick = pool->slots_taken == pool->config.slots;
        struct job *job = quick ? queue_first(&pool->untried) : oldest_waiting(pool);
        if (!job || (quick && pool->lane_taken))
            return;
        pool->lane_taken |= quick;
        pool->slots_taken += !quick;
        size_t share = max_size(pool->config.cores / max_size(pool->slots_taken, 1), 1);
        queue_leave(job);
        job->worker = worker;
        worker_begin(worker, job, (unsigned)min_size(share, pool->config.threads), quick);
    }
}

/* A limit that is met in the quick lane is the lane's, not the request's. */
static bool outgrew_the_lane(const struct worker *worker, enum worker_event event)
{
    enum problem_type problem = worker->job->problem.type;
    bool declined = problem == PROBLEM_TIME_LIMIT || problem == PROBLEM_MEMORY_LIMIT;
    return worker->order.quick && (event == WORKER_OUT_OF_TURN || event == WORKER_OUT_OF_MEMORY ||
                                   (event == WORKER_REPLIED && declined));
}

static void settle(struct pool *pool, struct worker *worker, enum worker_event event)
{
    struct job *job = worker->job;
    bool body_kept = job->body.size == worker->order.size;
    if (body_kept && outgrew_the_lane(worker, event))
        enqueue(pool, job, false);
    else if (body_kept && event == WORKER_MISSED_JOB)
        enqueue(pool, job, true);
    else if (event == WORKER_REPLIED)
        finish(pool, job);
    else if (event == WORKER_NO_ROOM)
        refuse(pool, job,
               worker->reply.size > pool->quota->limit ? REFUSE_ANSWER_SIZE : REFUSE_BUFFERS_FULL);
    else
        refuse(pool, job, event == WORKER_OUT_OF_MEMORY ? REFUSE_MEMORY : REFUSE_CRASH);
}

static double worker_deadline(const struct worker *worker)
{
    if (worker->job)
        return worker->since + (double)worker->job->terms.timeout_ms / 1000;
    return worker->state == WORKER_ABSENT ? worker->since + RESPAWN_PAUSE : INFINITY;
}

static double queue_deadline(const struct pool *pool)
{
    const struct job *job = oldest_waiting(pool);
    return job ? job->submitted + (double)pool->config.queue_timeout_ms / 1000 : INFINITY;
}

double pool_deadline(const struct pool *pool)
{
    double deadline = queue_deadline(pool);
    for (size_t i = 0; i < pool->count; i++)
        deadline = fmin(deadline, worker_deadline(&pool->workers[i]));
    return deadline;
}

size_t pool_watch(const struct pool *pool, struct pollfd *watched)
{
    for (size_t i = 0; i < pool->count; i++)
        watched[i] = worker_watch(&pool->workers[i]);
    return pool->count;
}

void pool_advance(struct pool *pool, const struct pollfd *watched)
{
    double now = clock_now();
    for (size_t i = 0; i < pool->count; i++) {
        struct worker *worker = &pool->workers[i];
        enum worker_event event = WORKER_NOTHING;
        if (watched[i].revents)
            event = worker_advance(worker, watched[i].revents, pool->quota);
        if (event != WORKER_NOTHING && worker->job)
            settle(pool, worker, event);
        if (now < worker_deadline(worker))
            continue;
        if (worker->job) {
            refuse(pool, worker->job, REFUSE_TIME);
        } else {
            worker_spawn(worker);
            pool->restarts++;
        }
    }
    dispatch(pool);
    while (now >= queue_deadline(pool))
        refuse(pool, oldest_waiting(pool), REFUSE_WAITED);
}

void pool_submit(struct pool *pool, struct job *job)
{
    job->submitted = clock_now();
    enqueue(pool, job, true);
    dispatch(pool);
}

void pool_cancel(struct pool *pool, struct job *job)
{
    withdraw(pool, job);
    dispatch(pool);
}

void pool_turn_away(struct pool *pool, bool running_too)
{
    pool->closing = true;
    for (struct job *job; (job = oldest_waiting(pool));)
        refuse(pool, job, REFUSE_SHUTDOWN);
    for (size_t i = 0; running_too && i < pool->count; i++)
        if (pool->workers[i].job)
            refuse(pool, pool->workers[i].job, REFUSE_SHUTDOWN);
}

struct pool_stats pool_stats(const struct pool *pool)
{
    return (struct pool_stats){pool->untried.length + pool->lengthy.length,
                               pool->slots_taken + pool->lane_taken, pool->restarts};
}

static bool await_ready(struct worker *worker)
{
    while (worker->state == WORKER_STARTING) {
        struct pollfd watched = worker_watch(worker);
        if (poll(&watched, 1, -1) > 0)
            worker_advance(worker, watched.revents, NULL);
    }
    return worker->state == WORKER_IDLE;
}

struct pool *pool_start(const struct pool_config *config, struct quota *quota)
{
    /* Were it ignored, as a parent may leave it, a worker's exit status would be lost. */
    signal(SIGCHLD, SIG_DFL);
    size_t count = config->slots + config->quick_lane;
    struct pool *pool = alloc_zeroed(1, sizeof *pool + count * sizeof *pool->workers);
    *pool = (struct pool){.config = *config, .quota = quota, .count = count};
    queue_init(&pool->untried);
    queue_init(&pool->lengthy);
    for (size_t i = 0; i < count; i++)
        worker_spawn(&pool->workers[i]);
    for (size_t i = 0; i < count; i++) {
        if (!await_ready(&pool->workers[i])) {
            fputs("gridsolve: cannot start a worker process. It needs /proc mounted, and room "
                  "under the limits on processes and open files.\n",
                  stderr);
            pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_stop(struct pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        worker_reap(&pool->workers[i]);
    free(pool);
}
