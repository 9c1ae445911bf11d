#include "worker/pool.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "worker/child.h"
#include "worker/notice.h"
#include "worker/refusal.h"
#include "worker/scheduler.h"

/* The least time between two starts of a worker that never got a job. */
#define RESPAWN_PAUSE 0.1

/* Half of the processor time that a try may use. */
#define SLOW_TRY (EXPRESS_MICROSECONDS / 2e6)

struct pool {
    struct scheduler scheduler;
    struct quota *quota;
    size_t restarts;
    bool closing;
    size_t count;
    struct worker workers[];
};

static void finish(struct pool *pool, struct job *job)
{
    scheduler_detach(&pool->scheduler, job, clock_now());
    if (job->done)
        job->done(job);
}

static void refuse(struct pool *pool, struct job *job, enum refusal reason)
{
    job_refuse(job, reason);
    finish(pool, job);
}

/* Ends the job that the worker held, adding what can be done about a limit. */
static void finish_with_advice(struct pool *pool, struct job *job)
{
    job_advise(job, job->worker->notice);
    finish(pool, job);
}

static void enqueue(struct pool *pool, struct job *job, bool may_be_quick)
{
    scheduler_detach(&pool->scheduler, job, clock_now());
    job->problem.type = PROBLEM_NONE;
    struct job *refused =
        pool->closing ? job : scheduler_admit(&pool->scheduler, job, may_be_quick);
    if (refused)
        refuse(pool, refused, pool->closing ? REFUSE_SHUTDOWN : REFUSE_QUEUE_FULL);
}

/* A bundle is only a saving. When one is cut short, nothing says which job was at fault, so each
 * that is left is tried again by itself. */
static void disband(struct pool *pool, struct worker *worker)
{
    if (worker->state == WORKER_BUSY)
        worker_kill(worker);
    for (struct job *job; (job = queue_first(&worker->jobs));) {
        job->alone = true;
        enqueue(pool, job, true);
    }
}

static bool holds_others_up(const struct pool *pool, const struct worker *worker, double now)
{
    return worker->state == WORKER_BUSY && worker->is_express && now > worker->since + SLOW_TRY &&
           scheduler_has_others(&pool->scheduler, queue_first(&worker->jobs));
}

/* A try keeps others waiting until it has had its processor time, which beside the threads of long
 * solves took five times as long. So while it does, enough solves pause to leave it a core. A lower
 * priority would not do, since an unprivileged process cannot raise it again. */
static void favour_the_express(struct pool *pool, double now)
{
    bool is_urgent = false;
    for (size_t i = 0; i < pool->count; i++)
        is_urgent |= holds_others_up(pool, &pool->workers[i], now);
    size_t free_cores = pool->scheduler.config.cores;
    for (struct worker *worker = pool->workers; worker < pool->workers + pool->count; worker++) {
        const size_t threads =
            worker->state == WORKER_BUSY && !worker->is_try ? worker->threads : 0;
        worker_pause(worker, is_urgent && threads >= free_cores);
        free_cores -= threads < free_cores ? threads : 0;
    }
}

void pool_dispatch(struct pool *pool)
{
    for (struct worker *worker = pool->workers; worker < pool->workers + pool->count; worker++) {
        if (worker->state != WORKER_IDLE)
            continue;
        if (!scheduler_assign(&pool->scheduler, worker))
            return;
        worker_begin(worker);
    }
}

/* A limit that is met in a try is the try's, not the request's. */
static bool outgrew_its_try(const struct job *job, enum worker_event event)
{
    bool declined =
        job->problem.type == PROBLEM_TIME_LIMIT || job->problem.type == PROBLEM_MEMORY_LIMIT;
    return job->worker->is_try && (event == WORKER_OUT_OF_TURN || event == WORKER_OUT_OF_MEMORY ||
                                   (event == WORKER_REPLIED && declined));
}

/* Deals with the worker's first job. */
static void settle(struct pool *pool, struct worker *worker, enum worker_event event)
{
    struct job *job = queue_first(&worker->jobs);
    if (event == WORKER_NO_ROOM) {
        bool never = worker->reply.size > pool->quota->limit;
        worker_kill(worker);
        refuse(pool, job, never ? REFUSE_ANSWER_SIZE : REFUSE_BUFFERS_FULL);
    } else if (event != WORKER_REPLIED && worker->jobs.length > 1) {
        disband(pool, worker);
    } else if (outgrew_its_try(job, event)) {
        enqueue(pool, job, false);
    } else if (event == WORKER_REPLIED) {
        finish_with_advice(pool, job);
    } else if (event == WORKER_MISSED_JOB && !job->gave_up_body) {
        enqueue(pool, job, true);
    } else {
        job_refuse(job, event == WORKER_OUT_OF_MEMORY ? REFUSE_MEMORY : REFUSE_CRASH);
        finish_with_advice(pool, job);
    }
}

static void listen_to(struct pool *pool, struct worker *worker, short events)
{
    enum worker_event event;
    do {
        event = worker_advance(worker, events, pool->quota);
        if (event != WORKER_NOTHING && worker->jobs.length)
            settle(pool, worker, event);
        if (worker->state != WORKER_BUSY)
            disband(pool, worker);
    } while (event == WORKER_REPLIED && !inbox_is_empty(&worker->inbox));
}

static double worker_deadline(const struct worker *worker)
{
    if (worker->state == WORKER_ABSENT)
        return worker->since > 0 ? 0 : worker->spawned + RESPAWN_PAUSE;
    double seconds = INFINITY;
    for (const struct job *job = queue_first(&worker->jobs); job; job = TAILQ_NEXT(job, link))
        seconds = fmin(seconds, (double)job->terms.timeout_ms / 1000);
    return worker->since + seconds;
}

static void meet_deadline(struct pool *pool, struct worker *worker)
{
    if (worker->state == WORKER_ABSENT) {
        worker_spawn(worker);
        pool->restarts++;
    } else if (worker->jobs.length > 1) {
        disband(pool, worker);
    } else {
        worker_kill(worker);
        job_refuse(queue_first(&worker->jobs), REFUSE_TIME);
        finish_with_advice(pool, queue_first(&worker->jobs));
    }
}

static double queue_deadline(const struct pool *pool)
{
    const struct job *job = scheduler_oldest(&pool->scheduler);
    return job ? job->submitted + (double)pool->scheduler.config.queue_timeout_ms / 1000 : INFINITY;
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
        if (watched[i].revents)
            listen_to(pool, worker, watched[i].revents);
        if (now >= worker_deadline(worker))
            meet_deadline(pool, worker);
    }
    favour_the_express(pool, now);
    pool_dispatch(pool);
    while (now >= queue_deadline(pool))
        refuse(pool, scheduler_oldest(&pool->scheduler), REFUSE_WAITED);
}

void pool_submit(struct pool *pool, struct job *job)
{
    job->submitted = clock_now();
    enqueue(pool, job, true);
}

void pool_cancel(struct pool *pool, struct job *job)
{
    struct worker *worker = job->worker;
    scheduler_detach(&pool->scheduler, job, clock_now());
    if (worker)
        disband(pool, worker);
}

void pool_turn_away(struct pool *pool, bool running_too)
{
    pool->closing = true;
    for (struct job *job; (job = scheduler_oldest(&pool->scheduler));)
        refuse(pool, job, REFUSE_SHUTDOWN);
    for (size_t i = 0; running_too && i < pool->count; i++)
        disband(pool, &pool->workers[i]);
}

struct pool_stats pool_stats(const struct pool *pool)
{
    struct pool_stats stats = {.waiting = scheduler_waiting(&pool->scheduler),
                               .restarts = pool->restarts};
    for (size_t i = 0; i < pool->count; i++)
        stats.busy += pool->workers[i].state == WORKER_BUSY;
    return stats;
}

const struct progress *pool_progress(const struct job *job)
{
    return job->worker && job->worker->notice ? &job->worker->notice->progress : NULL;
}

bool pool_is_stopped(const struct job *job)
{
    return job->worker && worker_is_stopped(job->worker);
}

void pool_excuse(struct job *job, double seconds)
{
    job->submitted += seconds;
    if (job->worker)
        job->worker->since += seconds;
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
    size_t count = config->slots + config->has_express;
    struct pool *pool = alloc_zeroed(1, sizeof *pool + count * sizeof *pool->workers);
    pool->quota = quota;
    pool->count = count;
    scheduler_init(&pool->scheduler, config);
    for (size_t i = 0; i < count; i++)
        worker_spawn(&pool->workers[i]);
    for (size_t i = 0; i < count; i++) {
        if (!await_ready(&pool->workers[i])) {
            fputs("gridsolve: cannot start a worker process. It needs /proc mounted, and room "
                  "under the limits on processes, open files and memory.\n",
                  stderr);
            pool_stop(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_stop(struct pool *pool)
{
    for (size_t i = 0; i < pool->count; i++) {
        worker_reap(&pool->workers[i]);
        notice_unmap(pool->workers[i].notice);
    }
    free(pool);
}
