/* Which job runs next, and how: the pool's policy, with no I/O.
 *
 * Clients are served by start-time fair queueing: the next turn goes to the account that has spent
 * the least, and an account saves up no time while it is absent. A free slot goes first to whoever
 * has the fewest, and then to that account's oldest job.
 *
 * When no slot is free, untried jobs take turns on the express worker, and nothing but a try tells
 * which of them are quick. Within an account, its time is therefore shared among sizes of body, and
 * within a size the oldest and the newest job alternate. So even where all clients look like one, a
 * flood holds up neither other sizes nor those who come after it, and nothing starves. */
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
    double spent; /* seconds on the express worker */
};

/* Time is reckoned apart in the slots and on the express worker. */
enum { IN_SLOTS, ON_EXPRESS, RECKONINGS };

struct account {
    double spent[RECKONINGS]; /* seconds */
    size_t slots, queued;     /* its long jobs that run, and that wait */
    uint32_t newest_is_next;  /* a bit for each size class */
};

struct scheduler {
    struct pool_config config;
    struct size_class classes[SIZE_CLASSES];
    struct job_queue lengthy; /* large bodies, and those proved long */
    size_t slots_taken;
    /* The virtual times: the most that an account, or a class, had spent when given a turn. */
    double clocks[RECKONINGS], class_clock;
    struct account accounts[ACCOUNTS];
};

/* The scheduler must be zeroed. */
void scheduler_init(struct scheduler *scheduler, const struct pool_config *config);

/* Queues a job that is nowhere else. If that overfills the long queue, returns the job to refuse:
 * the newest of the account that has the most there. Else NULL. */
struct job *scheduler_admit(struct scheduler *scheduler, struct job *job, bool may_be_quick);

/* Gives an idle worker its next jobs and its threads. False if there are none for it. It takes time
 * in proportion to the jobs that wait. */
bool scheduler_assign(struct scheduler *scheduler, struct worker *worker);

/* Parts the job from its queue or its worker at the time `now`, and notes what it spent there. */
void scheduler_detach(struct scheduler *scheduler, struct job *job, double now);

/* Whether a job of another account or size than `tried` waits for the express worker. */
bool scheduler_has_others(const struct scheduler *scheduler, const struct job *tried);

/* NULL if no job waits. */
struct job *scheduler_oldest(const struct scheduler *scheduler);

size_t scheduler_waiting(const struct scheduler *scheduler);
