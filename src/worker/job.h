/* One request on its way through the pool. */
#pragma once

#include <sys/queue.h>

#include "base/utf8.h"
#include "problem/problem.h"

/* A body or answer up to this size is small: it may use the quick lane and the quota's reserve. */
enum { SMALL_BYTES = 64 * 1024 };

enum job_route { JOB_MINE, JOB_CHESSBOARD };

/* What is asked, apart from the body. */
struct job_terms {
    enum job_route route;
    size_t timeout_ms, memory_mb;
    bool has_rule;
    struct excerpt rule;
};

/* What came of it, apart from the answer or problem. */
struct job_summary {
    bool is_json;
    char method[64];
};

/* Both buffers belong to the pool's quota. The pool may release the body early; the owner releases
 * what is left of both once the job is done or cancelled. */
struct job {
    struct job_terms terms;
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
    bool alone; /* its batch was cut short, so it joins no other */
};
