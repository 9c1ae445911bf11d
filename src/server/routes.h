/* What is served at each path. */
#pragma once

#include "api/api.h"
#include "server/reply.h"

struct server;

/* The operations come first, under their own numbers. */
enum route_id {
    ROUTE_HEALTHZ = OPERATION_COUNT,
    ROUTE_METRICS,
    ROUTE_PROBLEMS,
    ROUTE_ASSET,
    ROUTE_UNKNOWN,
    ROUTE_COUNT
};

struct route {
    const char *name;    /* in the metrics; the path, if it is one */
    const char *methods; /* for Allow */
    /* Answers a GET, with `scratch` to hold the body. NULL where a worker answers a POST. */
    void (*get)(struct server *server, const char *path, struct buffer *scratch,
                struct reply *reply);
};

struct route route_of(enum route_id id);

enum route_id route_find(const char *path);

/* Sets `not-found` or `method-not-allowed` unless the route takes the method. */
bool route_check(enum route_id route, const char *method, const char *path,
                 struct problem *problem);
