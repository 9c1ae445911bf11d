/* The messages between the front and a worker. Both run the same binary, so a struct is sent as it
 * lies in memory, followed by `size` bytes.
 *
 *     worker: READY    front: order + body    worker: ANSWER + body, or PROBLEM + struct problem
 *
 * A worker that hits a limit says so only by the way it ends. */
#pragma once

#include <sys/types.h>

#include "worker/job.h"

/* The worker's end of the socket pair. */
enum { FRAME_FD = 3 };

struct order_frame {
    struct job_terms terms;
    unsigned threads;
    bool quick; /* runs in the quick lane, under its limits */
    size_t size;
};

struct reply_frame {
    enum { FRAME_READY, FRAME_ANSWER, FRAME_PROBLEM } kind;
    bool resting; /* the worker will tidy up, and then send READY or exit */
    struct job_summary summary;
    size_t size;
};

/* One attempt to send a frame and its payload, of which `done` bytes have gone. As send(). */
ssize_t frame_send(int fd, const void *frame, size_t frame_size, const void *payload,
                   size_t payload_size, size_t done);
