/* The reply to a request. */
#include "base/digits.h"
#include "server/cors.h"
#include "server/steps.h"

struct timing {
    char text[192];
};

static void add_timing(struct reply *reply, const struct job *job, struct timing *timing)
{
    char *at = digits_of_milliseconds(stpcpy(timing->text, "queue;dur="), job->queue_seconds);
    at = digits_of_milliseconds(stpcpy(at, ", solve;dur="), job->solve_seconds);
    *at = '\0';
    if (job->summary.method[0])
        stpcpy(stpcpy(stpcpy(at, ";desc=\""), job->summary.method), "\"");
    reply_add_header(reply, "Server-Timing", timing->text);
}

static void set_problem(struct reply *reply, struct request *request)
{
    const struct problem *problem = &request->job.problem;
    problem_render(problem, &request->scratch);
    reply_set(reply, problem_kinds[problem->type].status, "application/problem+json",
              buffer_span(&request->scratch));
    if (problem->type == PROBLEM_METHOD_NOT_ALLOWED)
        reply_add_header(reply, "Allow", route_of(request->route).methods);
    if (problem->type == PROBLEM_OVERLOADED)
        reply_add_header(reply, "Retry-After", "1");
}

/* Adds what every reply has, and notes the reply for the log. */
static void seal(struct reply *reply, struct client *client, bool last)
{
    reply_add_header(reply, "X-Request-Id", client->request.id);
    reply_add_header(reply, "Cache-Control", "no-store");
    reply_add_header(reply, "X-Content-Type-Options", "nosniff");
    cors_add_headers(reply, client->server->config->cors_origin, client_header(client, "Origin"));
    if (last)
        reply_add_header(reply, "Connection", "close");
    client->request.status = reply->status;
    const bool is_head = !strcmp(client->request.method.text, MHD_HTTP_METHOD_HEAD);
    client->request.reply_size = is_head ? 0 : reply->body.size;
}

enum MHD_Result respond_in_full(struct client *client, const char *method, const char *path)
{
    struct request *request = &client->request;
    const struct route route = route_of(request->route);
    const struct job *job = &request->job;
    struct reply reply = {.status = MHD_HTTP_NO_CONTENT};
    if (job->problem.type) {
        set_problem(&reply, request);
    } else if (!strcmp(method, MHD_HTTP_METHOD_OPTIONS)) {
        reply_add_header(&reply, "Allow", route.methods);
        cors_add_preflight_headers(&reply, route.methods);
    } else if (route.get) {
        route.get(client->server, path, &request->scratch, &reply);
    } else {
        reply_set(&reply, MHD_HTTP_OK, answer_media_types[job->summary.form],
                  buffer_span(&job->answer));
        if (job->summary.note[0])
            reply_add_header(&reply, "Gridsolve-Note", job->summary.note);
    }
    struct timing timing;
    if (job->submitted > 0)
        add_timing(&reply, job, &timing);
    seal(&reply, client, client->surplus || client->server->stopping);
    client_enter(client, CLIENT_REPLYING);
    request->is_queued = true;
    /* Earlier replies must not count for this one. A small one is spared the system call. */
    if (request->reply_size > SMALL_BYTES)
        client_take_acknowledged(client);
    return reply_queue(&reply, client->connection);
}

void respond_follow(struct client *client)
{
    struct request *request = &client->request;
    const size_t fresh =
        min_size(client_take_acknowledged(client), request->reply_size - request->delivered);
    request->delivered += fresh;
    client_credit(client, fresh);
}

void respond_early(struct client *client)
{
    struct reply reply = {0};
    set_problem(&reply, &client->request);
    seal(&reply, client, true);
    reply_write(&reply, client->request.reply_size > 0, client->fd);
    shutdown(client->fd, SHUT_WR);
    client_enter(client, CLIENT_DROPPED);
}
