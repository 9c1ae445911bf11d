#include "worker/child.h"

#include <stdio.h>
#include <sys/socket.h>

#include "api/api.h"
#include "base/alloc.h"
#include "base/clock.h"
#include "worker/confine.h"
#include "worker/frame.h"

/* The quick lane's clock counts processor time, so that a busy machine cannot push a quick request
 * behind the long ones. The planner declines only what is many times its budget, so it is told of
 * a small one. */
#define QUICK_MICROSECONDS 20000
#define QUICK_PLAN_SECONDS 0.001

/* A request shorter than this cannot have left much memory behind. */
#define TIDY_AFTER_SECONDS 0.001

static bool receive(void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(FRAME_FD, (char *)bytes + done, size - done, MSG_WAITALL);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool send_reply(const struct reply_frame *frame, const void *payload)
{
    for (size_t done = 0; done < sizeof *frame + frame->size;) {
        ssize_t count = frame_send(FRAME_FD, frame, sizeof *frame, payload, frame->size, done);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool say_ready(void)
{
    return send_reply(&(struct reply_frame){.kind = FRAME_READY}, "");
}

static struct budget budget_of(const struct order_frame *order)
{
    size_t megabytes = order->terms.memory_mb;
    if (order->quick)
        return (struct budget){min_size(megabytes, CHILD_QUICK_MB) * MEGABYTE, QUICK_PLAN_SECONDS,
                               1};
    return (struct budget){megabytes * MEGABYTE, (double)order->terms.timeout_ms / 1000,
                           order->threads};
}

static bool answer(const struct order_frame *order, struct api_call *call, struct api_reply *reply)
{
    if (order->quick)
        confine_processor_time(QUICK_MICROSECONDS);
    bool answered = (order->terms.route == JOB_MINE ? api_mine : api_chessboard)(call, reply);
    if (order->quick)
        confine_processor_time(0);
    return answered;
}

/* Returns whether the process should wait for another order. */
static bool serve(const struct order_frame *order)
{
    double start = clock_now();
    struct api_call call = {.rule = order->terms.has_rule ? order->terms.rule.text : NULL,
                            .budget = budget_of(order)};
    confine_memory(call.budget.bytes);
    buffer_reserve(&call.body, order->size + 1);
    call.body.size = order->size;
    if (!receive(call.body.bytes, call.body.size)) {
        buffer_free(&call.body);
        return false;
    }

    struct api_reply reply = {0};
    bool answered = answer(order, &call, &reply);
    struct reply_frame frame = {.kind = answered ? FRAME_ANSWER : FRAME_PROBLEM,
                                .resting = clock_now() - start > TIDY_AFTER_SECONDS,
                                .summary.is_json = reply.is_json,
                                .size = answered ? reply.body.size : sizeof reply.problem};
    memcpy(frame.summary.method, reply.method, sizeof reply.method);
    bool sent =
        send_reply(&frame, answered ? (const void *)buffer_span(&reply.body).at : &reply.problem);
    buffer_free(&call.body);
    buffer_free(&reply.body);
    return sent && (!frame.resting || (confine_settle() && say_ready()));
}

int child_main(void)
{
    if (!confine_process()) {
        perror("gridsolve: a worker cannot set its limits");
        return EXIT_FAILURE;
    }
    /* This fails if the front died before PR_SET_PDEATHSIG could take effect. */
    if (!say_ready())
        return EXIT_FAILURE;
    struct order_frame order;
    while (receive(&order, sizeof order) && serve(&order))
        continue;
    return EXIT_SUCCESS;
}
