/* One request on its way through the pool. */
#pragma once

#include <sys/queue.h>

#include "api/api.h"
#include "base/utf8.h"

/* A body or answer up to this size is small: it may use the quota's reserve. */
enum { SMALL_BYTES = 64 * 1024 };

/* Clients are hashed to so many accounts, as in stochastic fair queueing. Two that collide are
 * served as one. */
enum { ACCOUNTS = 4096 };

/* What is asked, apart from the body. */
struct job_terms {
    size_t timeout_ms, memory_mb;
    struct arguments arguments;
};

/* What came of it, apart from the answer or problem. */
struct job_summary {
    enum answer_form form;
    char method[64], note[NOTE_BYTES];
};

/* Both buffers belong to the pool's quota. The pool may release the body early; the owner releases
 * what is left of both once the job is done or cancelled. */
struct job {
    struct job_terms terms;
    size_t most_timeout_ms, most_memory_mb; /* the server's ceilings, for advice */
    unsigned account;
    struct buffer body;
    void (*done)(struct job *); /* may be NULL */

    /* Valid once done: a problem, or else an answer. */
    struct problem problem;
    struct buffer answer;
    struct job_summary summary;
    double queue_seconds, solve_seconds;

    /* The pool's own. */
    TAILQ_ENTRY(job) link;
    struct job_queue *queue;
    struct worker *worker;
    double submitted;
    bool gave_up_body; /* so it cannot be tried again */
    bool alone;        /* its bundle was cut short, so it joins no other */
};
