/* The messages between the server and a worker. Both run the same binary, so a struct is sent as it
 * lies in memory, followed by `size` bytes. The two take turns:
 *
 *     worker: READY
 *     server:  one or more orders, each with its body
 *     worker: for each order that it gets to, ANSWER and a body, or PROBLEM and a struct problem
 *
 * A worker that hits a limit says so only by the way it ends. */
#pragma once

#include "worker/job.h"

/* The worker's end of the socket pair, and the memory of its struct notice. */
enum { FRAME_FD = 3, NOTICE_FD };

struct order_frame {
    struct job_terms terms;
    unsigned threads;
    bool is_try; /* runs under the limits of a try */
    bool last;   /* of this turn */
    size_t size;
};

struct reply_frame {
    enum { FRAME_READY, FRAME_ANSWER, FRAME_PROBLEM } kind;
    bool last;
    bool resting; /* the worker will now tidy up, and then send READY or exit */
    struct job_summary summary;
    size_t size;
};
