/* Which job runs next, and how: the pool's policy, with no I/O. */
#pragma once

#include "worker/pool.h"
#include "worker/worker.h"

/* A body up to this size is tiny, as one contest case is. Tiny bodies go first in the quick lane,
 * so that they do not wait while it tries larger ones. */
enum { TINY_BYTES = 2048 };

struct scheduler {
    struct pool_config config;
    struct job_queue tiny, small; /* not yet tried */
    struct job_queue lengthy;     /* large bodies, and those proved long */
    size_t slots_taken;
};

void scheduler_init(struct scheduler *scheduler, const struct pool_config *config);

/* Queues a job that is nowhere else. False if it is long and the queue is full. */
bool scheduler_admit(struct scheduler *scheduler, struct job *job, bool may_be_quick);

/* Gives an idle worker its next jobs. Returns the threads that it may use, or 0 if there are none
 * for it. */
unsigned scheduler_assign(struct scheduler *scheduler, struct worker *worker);

/* Parts the job from its queue or its worker, and notes the time that it spent there. */
void scheduler_detach(struct scheduler *scheduler, struct job *job);

/* NULL if no job waits. */
struct job *scheduler_oldest(const struct scheduler *scheduler);

size_t scheduler_waiting(const struct scheduler *scheduler);
