#include "worker/child.h"

#include <stdio.h>
#include <unistd.h>

#include "api/api.h"
#include "base/alloc.h"
#include "base/clock.h"
#include "worker/confine.h"
#include "worker/frame.h"
#include "worker/mail.h"
#include "worker/notice.h"

/* A request shorter than this cannot have left much memory behind, or held up its bundle. */
#define TRIVIAL_SECONDS 0.001

struct child {
    struct notice *notice;
    struct inbox inbox;
    struct order_frame order;
    struct buffer answer; /* the last one, which the outbox may have borrowed */
    struct outbox outbox;
};

static bool flush(struct child *child)
{
    bool sent = true;
    while (sent && !outbox_is_empty(&child->outbox))
        sent = outbox_send(&child->outbox, FRAME_FD);
    buffer_free(&child->answer);
    return sent;
}

static bool say_ready(struct child *child)
{
    struct reply_frame ready = {.kind = FRAME_READY, .last = true};
    outbox_add(&child->outbox, &ready, sizeof ready, span_of(""));
    return flush(child);
}

/* Exits when the server has closed the socket. */
static void receive(struct child *child, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = inbox_read(&child->inbox, FRAME_FD, (char *)bytes + done, size - done);
        if (count <= 0)
            _exit(EXIT_SUCCESS);
        done += (size_t)count;
    }
}

static struct buffer receive_body(struct child *child)
{
    struct buffer body = {.size = child->order.size, .capacity = child->order.size + 1};
    body.bytes = alloc_array(body.capacity, 1);
    receive(child, body.bytes, body.size);
    return body;
}

/* Answers the present order into the outbox. */
static struct reply_frame serve(struct child *child)
{
    const struct order_frame *order = &child->order;
    const struct job_terms *terms = &order->terms;
    const double start = clock_now();
    const size_t bytes = terms->memory_mb * MEGABYTE;
    struct call call = {.arguments = &terms->arguments,
                        .notice = child->notice,
                        .context = {{bytes, (double)terms->timeout_ms / 1000, order->threads},
                                    .patience = order->is_try ? EXPRESS_MICROSECONDS * 1e-6 : 0}};
    *child->notice = (struct notice){0};
    buffer_free(&child->answer);
    confine_memory(order->is_try ? min_size(bytes, EXPRESS_MB * MEGABYTE) : bytes, order->threads);
    call.body = receive_body(child);
    bool answered = api_answer(&call);
    child->answer = call.answer;

    struct span payload = answered ? buffer_span(&call.answer)
                                   : (struct span){(char *)&call.problem, sizeof call.problem};
    bool resting = clock_now() - start > TRIVIAL_SECONDS || payload.size > SMALL_BYTES;
    struct reply_frame frame = {.kind = answered ? FRAME_ANSWER : FRAME_PROBLEM,
                                .last = order->last || resting,
                                .resting = resting,
                                .summary.form = call.form,
                                .size = payload.size};
    memcpy(frame.summary.method, call.method, sizeof call.method);
    memcpy(frame.summary.note, call.note, sizeof call.note);
    outbox_add(&child->outbox, &frame, sizeof frame, payload);
    return frame;
}

/* Returns whether the process should stay for another turn. */
static bool take_turn(struct child *child)
{
    struct order_frame *order = &child->order;
    receive(child, order, sizeof *order);
    if (order->is_try)
        confine_processor_time(EXPRESS_MICROSECONDS);
    struct reply_frame reply = serve(child);
    while (!order->last) {
        receive(child, order, sizeof *order);
        if (reply.last)
            free(receive_body(child).bytes); /* the server will send it again */
        else
            reply = serve(child);
    }
    if (order->is_try)
        confine_processor_time(0);
    return flush(child) && (!reply.resting || (confine_settle() && say_ready(child)));
}

int child_main(void)
{
    struct notice unseen;
    struct child child = {.notice = notice_map(NOTICE_FD)};
    if (!child.notice)
        child.notice = &unseen;
    if (!confine_process()) {
        perror("gridsolve: a worker cannot set its limits");
        return EXIT_FAILURE;
    }
    /* This fails if the server died before PR_SET_PDEATHSIG could take effect. */
    if (!say_ready(&child))
        return EXIT_FAILURE;
    while (take_turn(&child))
        continue;
    return EXIT_SUCCESS;
}
