#include "server/metrics.h"

#include <math.h>

#include "server/state.h"

static const double bounds[METRICS_BUCKETS] = {0.00025, 0.001, 0.0025, 0.01, 0.025, 0.05, 0.1,
                                               0.25,    1,     2.5,    5,    10,    30,   INFINITY};

void metrics_count(struct metrics *metrics, enum route_id route, unsigned status,
                   enum problem_type problem, double seconds)
{
    metrics->requests[route][status]++;
    metrics->problems[problem]++;
    if (route >= COUNT_OF(metrics->latency))
        return;
    size_t bucket = 0;
    while (seconds > bounds[bucket])
        bucket++;
    metrics->latency[route].buckets[bucket]++;
    metrics->latency[route].seconds += seconds;
}

static void describe(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP gridsolve_%s %s\n# TYPE gridsolve_%s %s\n", name, help, name, type);
}

static void render_requests(const struct metrics *metrics, struct buffer *out)
{
    describe(out, "requests_total", "counter", "Requests by route and status; 499 is abandoned.");
    for (enum route_id route = 0; route < ROUTE_COUNT; route++)
        for (unsigned status = 0; status < METRICS_STATUS_END; status++)
            if (metrics->requests[route][status] ||
                (status == MHD_HTTP_OK && route != ROUTE_UNKNOWN))
                buffer_printf(out, "gridsolve_requests_total{route=\"%s\",status=\"%u\"} %zu\n",
                              route_of(route).name, status, metrics->requests[route][status]);

    describe(out, "limit_hits_total", "counter", "Requests stopped or refused by a limit.");
    static const struct {
        const char *limit;
        enum problem_type problem;
    } limits[] = {{"time", PROBLEM_TIME_LIMIT},
                  {"memory", PROBLEM_MEMORY_LIMIT},
                  {"body", PROBLEM_TOO_LARGE},
                  {"capacity", PROBLEM_OVERLOADED}};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        buffer_printf(out, "gridsolve_limit_hits_total{limit=\"%s\"} %zu\n", limits[i].limit,
                      metrics->problems[limits[i].problem]);
}

static void render_latency(const struct metrics *metrics, struct buffer *out)
{
#define LATENCY "gridsolve_request_duration_seconds"
    describe(out, "request_duration_seconds", "histogram",
             "Time from a request's headers to the last byte of its reply.");
    for (enum route_id route = 0; route < COUNT_OF(metrics->latency); route++) {
        const struct histogram *histogram = &metrics->latency[route];
        const char *name = route_of(route).name;
        size_t count = 0;
        for (size_t i = 0; i < METRICS_BUCKETS; i++) {
            count += histogram->buckets[i];
            buffer_printf(out, LATENCY "_bucket{route=\"%s\",le=\"", name);
            if (isinf(bounds[i]))
                buffer_printf(out, "+Inf\"} %zu\n", count);
            else
                buffer_printf(out, "%g\"} %zu\n", bounds[i], count);
        }
        buffer_printf(out, LATENCY "_sum{route=\"%s\"} %.6f\n", name, histogram->seconds);
        buffer_printf(out, LATENCY "_count{route=\"%s\"} %zu\n", name, count);
    }
}

void metrics_render(const struct server *server, struct buffer *out)
{
    const struct metrics *metrics = &server->metrics;
    render_requests(metrics, out);
    render_latency(metrics, out);
    struct pool_stats pool = pool_stats(server->pool);
    const struct {
        const char *name, *type, *help;
        size_t value;
    } plain[] = {
        {"queue_depth", "gauge", "Requests that wait for a worker.", pool.waiting},
        {"busy_workers", "gauge", "Workers with a request, the express worker included.",
         pool.busy},
        {"workers", "gauge", "Long solves that may run at once.", server->config->pool.slots},
        {"connections", "gauge", "Open client connections.", server->client_count},
        {"buffered_bytes", "gauge", "Bodies and answers held.", server->quota.used},
        {"cancellations_total", "counter", "Solves dropped because the client left.",
         metrics->cancellations},
        {"worker_restarts_total", "counter",
         "Workers replaced after a limit, a cancellation, growth or a crash.", pool.restarts},
        {"client_timeouts_total", "counter", "Connections closed for being idle or slow.",
         metrics->client_timeouts},
        {"dropped_log_lines_total", "counter", "Log lines that could not be written in time.",
         server->log ? spool_dropped(server->log) : 0},
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        describe(out, plain[i].name, plain[i].type, plain[i].help);
        buffer_printf(out, "gridsolve_%s %zu\n", plain[i].name, plain[i].value);
    }
}
