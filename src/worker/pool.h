/* The worker processes and their queues.
 *
 * There are `slots` workers for solves of any length, and one more, the express worker. When every
 * slot is taken, a job is tried on the express worker, and joins the long queue only if it proves
 * long. Tiny bodies that arrive together are tried the same way, as a bundle, on any idle worker.
 *
 * The pool has no loop of its own. Its owner calls pool_dispatch(), polls what pool_watch() asks
 * for, until pool_deadline() at the latest, and then calls pool_advance(). */
#pragma once

#include <poll.h>

#include "worker/job.h"
#include "worker/quota.h"

struct pool_config {
    size_t slots, cores, threads;
    size_t queue; /* long jobs that may wait */
    size_t queue_timeout_ms;
    bool has_express;
};

struct pool_stats {
    size_t waiting, busy, restarts;
};

/* Returns once every worker is ready, or NULL, having said so on stderr, if one cannot start. */
struct pool *pool_start(const struct pool_config *config, struct quota *quota);

/* Ends the workers. No job may be left. */
void pool_stop(struct pool *pool);

/* The job's `done` is called exactly once, perhaps from within this call, unless it is cancelled
 * first. It may end another job, to make room. Its fields after `done` must be zero. */
void pool_submit(struct pool *pool, struct job *job);
void pool_cancel(struct pool *pool, struct job *job);

/* Ends the waiting jobs, or those and the running ones, as `overloaded` by a shutdown. */
void pool_turn_away(struct pool *pool, bool running_too);

/* Gives waiting jobs to idle workers. */
void pool_dispatch(struct pool *pool);

/* Fills at most slots + 1 entries, and returns how many. */
size_t pool_watch(const struct pool *pool, struct pollfd *watched);

/* By clock_now(); infinite if there is none. */
double pool_deadline(const struct pool *pool);

void pool_advance(struct pool *pool, const struct pollfd *watched);

struct pool_stats pool_stats(const struct pool *pool);

/* How far the job's solver has come, or NULL while it has none. */
const struct progress *pool_progress(const struct job *job);

/* Whether a signal has stopped the job's worker. */
bool pool_is_stopped(const struct job *job);

/* Charges the job nothing for its last `seconds`. It must be the pool's only job. */
void pool_excuse(struct job *job, double seconds);
