/* The server's handle on one worker process. Only starting and reaping one wait, and briefly. */
#pragma once

#include <poll.h>

#include "worker/frame.h"
#include "worker/mail.h"
#include "worker/queue.h"
#include "worker/quota.h"

struct worker {
    enum {
        WORKER_ABSENT,   /* no process */
        WORKER_STARTING, /* until it says READY */
        WORKER_IDLE,
        WORKER_BUSY,
        WORKER_DYING /* killed; its memory is back once its socket closes */
    } state;
    pid_t pid;
    int fd;
    struct notice *notice; /* shared with the process, and kept after its end; may be NULL */
    bool is_paused;
    double spawned, since; /* when the process began, and its latest turn; 0 before the first */

    /* Set by the pool for a turn. */
    struct job_queue jobs; /* those not yet answered; several only in a try */
    bool is_try;           /* the turn is a bundle's or the express worker's */
    bool is_express;
    unsigned threads;

    struct outbox outbox;
    struct inbox inbox;
    struct reply_frame reply;
    size_t received;
};

/* What became of the first job, or of the process. */
enum worker_event {
    WORKER_NOTHING,
    WORKER_REPLIED,       /* the job has its answer or problem */
    WORKER_NO_ROOM,       /* the answer, of reply.size bytes, does not fit the quota */
    WORKER_OUT_OF_MEMORY, /* this and the rest: the process has ended */
    WORKER_OUT_OF_TURN,   /* of the processor time of a try */
    WORKER_MISSED_JOB,    /* it was already dying when the job was sent */
    WORKER_ENDED
};

/* For a worker that is absent, or zero. It stays absent if the system has no process to give. */
void worker_spawn(struct worker *worker);

/* Sends an idle worker its jobs. */
void worker_begin(struct worker *worker);

/* What to poll for, and what to call when the poll reports it. After WORKER_REPLIED, take the job
 * off the worker, and call again unless its inbox is empty. */
struct pollfd worker_watch(const struct worker *worker);
enum worker_event worker_advance(struct worker *worker, short events, struct quota *quota);

/* Stops the process where it is, or lets it go on. */
void worker_pause(struct worker *worker, bool pause);

/* Whether a signal from anyone has stopped the process. */
bool worker_is_stopped(const struct worker *worker);

void worker_kill(struct worker *worker);

/* Ends the process, if there is one, and waits for that. Returns the status of waitpid(). */
int worker_reap(struct worker *worker);
