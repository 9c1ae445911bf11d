#include "server/routes.h"

#include "server/state.h"
#include "web/assets.h"

#define PROBLEMS "/problems/"
#define READING "GET, HEAD, OPTIONS"
#define SOLVING "POST, OPTIONS"

static const struct problem_kind *problem_at_path(const char *path)
{
    if (!span_starts_with(span_of(path), PROBLEMS))
        return NULL;
    for (size_t type = PROBLEM_NONE + 1; type < PROBLEM_TYPE_COUNT; type++)
        if (!strcmp(path + strlen(PROBLEMS), problem_kinds[type].name))
            return &problem_kinds[type];
    return NULL;
}

static void get_health(struct server *server, const char *path, struct buffer *scratch,
                       struct reply *reply)
{
    (void)server, (void)path, (void)scratch;
    reply_set(reply, MHD_HTTP_OK, "application/json", span_of("{\"status\":\"ok\"}\n"));
}

static void get_metrics(struct server *server, const char *path, struct buffer *scratch,
                        struct reply *reply)
{
    (void)path;
    metrics_render(server, scratch);
    reply_set(reply, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", buffer_span(scratch));
}

static void get_problem(struct server *server, const char *path, struct buffer *scratch,
                        struct reply *reply)
{
    (void)server;
    const struct problem_kind *kind = problem_at_path(path);
    buffer_printf(scratch, "%s (%s, status %u)\n\n%s\n", kind->title, kind->name, kind->status,
                  kind->explanation);
    reply_set(reply, MHD_HTTP_OK, "text/plain; charset=utf-8", buffer_span(scratch));
}

static void get_asset(struct server *server, const char *path, struct buffer *scratch,
                      struct reply *reply)
{
    (void)server, (void)scratch;
    const struct asset *asset = asset_find(path);
    reply_set(reply, MHD_HTTP_OK, asset->content_type,
              (struct span){asset->start, (size_t)(asset->end - asset->start)});
    reply_add_header(reply, "Content-Security-Policy",
                     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                     "connect-src 'self'; base-uri 'none'; form-action 'none'; "
                     "frame-ancestors 'none'");
}

static const struct route documents[ROUTE_COUNT] = {
    [ROUTE_HEALTHZ] = {"/healthz", READING, get_health},
    [ROUTE_METRICS] = {"/metrics", READING, get_metrics},
    [ROUTE_PROBLEMS] = {"problems", READING, get_problem},
    [ROUTE_ASSET] = {"static", READING, get_asset},
    [ROUTE_UNKNOWN] = {"unknown", "", NULL},
};

struct route route_of(enum route_id id)
{
    return id < ROUTE_HEALTHZ ? (struct route){api_operations[id].path, SOLVING, NULL}
                              : documents[id];
}

enum route_id route_find(const char *path)
{
    for (enum route_id route = 0; route < ROUTE_PROBLEMS; route++)
        if (!strcmp(path, route_of(route).name))
            return route;
    return problem_at_path(path) ? ROUTE_PROBLEMS : asset_find(path) ? ROUTE_ASSET : ROUTE_UNKNOWN;
}

bool route_check(enum route_id route, const char *method, const char *path, struct problem *problem)
{
    if (route == ROUTE_UNKNOWN)
        return problem_set(problem, PROBLEM_NOT_FOUND,
                           "Nothing is served at %s. The solvers are POST /mine and POST "
                           "/chessboard; /openapi.yaml lists the rest.",
                           excerpt_of(span_of(path)).text);
    struct span methods = span_of(route_of(route).methods);
    for (struct span allowed; (allowed = span_word(&methods, ", ")).size;)
        if (allowed.size == strlen(method) && span_starts_with(allowed, method))
            return true;
    return problem_set(problem, PROBLEM_METHOD_NOT_ALLOWED, "%s does not take %s. Use %s.", path,
                       excerpt_of(span_of(method)).text, route_of(route).get ? "GET" : "POST");
}
