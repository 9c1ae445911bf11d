/* Which job runs next, and how: the pool's policy, with no I/O.
 *
 * A free slot goes to the job that has waited longest. When there is none, untried jobs take turns
 * on the express worker, and nothing but a try tells which of them are quick. So the express
 * worker's time is shared equally among sizes of body, and within a size the oldest and the newest
 * job alternate. A flood then holds up neither other sizes nor those who come after it, and nothing
 * starves. */
#pragma once

#include "worker/child.h"
#include "worker/pool.h"
#include "worker/worker.h"

/* A body up to this size is tiny, as one contest case is, and may join a bundle. */
enum { TINY_BYTES = 2048 };

/* A larger body could not be answered within the memory of a try. */
enum { EXPRESS_BYTES = (EXPRESS_MB << 20) / 8 };

/* One for each number of binary digits in a body's size. */
enum { SIZE_CLASSES = 23 };

struct size_class {
    struct job_queue untried;
    double spent; /* seconds on the express worker, on the scheduler's `clock` */
    bool newest_is_next;
};

struct scheduler {
    struct pool_config config;
    struct size_class classes[SIZE_CLASSES];
    struct job_queue lengthy; /* large bodies, and those proved long */
    size_t slots_taken;
    double clock; /* what the class that last had the express worker had spent; an idle one saves up
                     none */
};

void scheduler_init(struct scheduler *scheduler, const struct pool_config *config);

/* Queues a job that is nowhere else. False if it is long and the queue is full. */
bool scheduler_admit(struct scheduler *scheduler, struct job *job, bool may_be_quick);

/* Gives an idle worker its next jobs. Returns the threads that it may use, or 0 if there are none
 * for it. */
unsigned scheduler_assign(struct scheduler *scheduler, struct worker *worker);

/* Parts the job from its queue or its worker at the time `now`, and notes what it spent there. */
void scheduler_detach(struct scheduler *scheduler, struct job *job, double now);

/* NULL if no job waits. */
struct job *scheduler_oldest(const struct scheduler *scheduler);

size_t scheduler_waiting(const struct scheduler *scheduler);
