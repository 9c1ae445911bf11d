/* Counters, and their text for Prometheus. */
#pragma once

#include "server/routes.h"

/* Stands for a request whose client did not get its whole reply, as in nginx. */
enum { STATUS_ABANDONED = 499 };

enum { METRICS_STATUS_END = 504, METRICS_BUCKETS = 14 };

struct metrics {
    size_t requests[ROUTE_COUNT][METRICS_STATUS_END];
    struct histogram {
        size_t buckets[METRICS_BUCKETS]; /* not cumulative */
        double seconds;
    } latency[OPERATION_COUNT];
    size_t problems[PROBLEM_TYPE_COUNT];
    size_t cancellations, client_timeouts;
};

void metrics_count(struct metrics *metrics, enum route_id route, unsigned status,
                   enum problem_type problem, double seconds);

void metrics_render(const struct server *server, struct buffer *out);
