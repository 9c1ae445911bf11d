#include "server/request.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "server/accounts.h"
#include "server/steps.h"
#include "worker/refusal.h"

static size_t body_limit(const struct server_config *config)
{
    return min_size(config->max_body_mb, config->buffer_mb) * MEGABYTE;
}

static bool check_size(struct client *client, size_t size)
{
    size_t limit = body_limit(client->server->config);
    return size <= limit ||
           problem_set(&client->request.job.problem, PROBLEM_TOO_LARGE,
                       "The body is above this server's limit of %zu MB. Pack the rows one "
                       "character a cell, or raise --max-body-mb.",
                       limit / MEGABYTE);
}

/* The client may still be sending, so its socket is drained after libmicrohttpd has let it go. */
static enum MHD_Result refuse_upload(struct client *client)
{
    respond_early(client);
    linger_add(&client->server->linger, client->fd, client->deadline);
    return MHD_NO;
}

/* Whether the quota lets the body grow to `capacity`, if need be at a greedier client's cost. */
static bool find_room(struct client *client, size_t capacity)
{
    const size_t held = client->request.job.body.capacity;
    while (!quota_has_room(&client->server->quota, held, capacity))
        if (!accounts_free_a_body(client, capacity - held))
            return false;
    return true;
}

static void solved(struct job *job)
{
    struct client *client = (struct client *)((char *)job - offsetof(struct client, request.job));
    client_resume(client, CLIENT_REPLYING);
}

static void prepare_job(struct client *client)
{
    const struct server_config *config = client->server->config;
    struct job *job = &client->request.job;
    job->terms.arguments.operation = (enum operation_id)client->request.route;
    job->terms.timeout_ms = job->most_timeout_ms = config->timeout_ms;
    job->terms.memory_mb = job->most_memory_mb = config->memory_mb;
    job->done = solved;
    job->account = account_of(client);
    if (!headers_check_encoding(client) ||
        !query_read(client->connection, &job->terms, &job->problem))
        return;
    client->surplus = client->surplus && !accounts_free_a_connection(client);
    if (client->surplus)
        job_refuse(job, REFUSE_CONNECTIONS);
}

static void open_request(struct client *client, const char *method, const char *path)
{
    client->request = (struct request){.route = route_find(path),
                                       .began = clock_now(),
                                       .method = excerpt_of(span_of(method)),
                                       .path = excerpt_of(span_of(path))};
    client_enter(client, CLIENT_UPLOADING);
    headers_choose_id(client);
}

/* Counts, logs and frees. */
static void close_request(struct client *client)
{
    struct server *server = client->server;
    struct request *request = &client->request;
    if (request->status)
        request->delivered = request->reply_size;
    else
        request->status = STATUS_ABANDONED;
    const double seconds = clock_now() - request->began;
    metrics_count(&server->metrics, request->route, request->status, request->job.problem.type,
                  seconds);
    if (server->log)
        log_request(client, seconds);
    quota_release(&server->quota, &request->job.body);
    quota_release(&server->quota, &request->job.answer);
    buffer_free(&request->scratch);
}

/* A problem found here waits for the end of the body, which keeps the connection usable. Only a
 * body that cannot be held is refused at once. */
static bool begin(struct client *client, const char *method, const char *path, const char *version)
{
    struct server *server = client->server;
    struct request *request = &client->request;
    open_request(client, method, path);
    const char *length = client_header(client, "Content-Length");
    if (length)
        span_to_size(span_of(length), &request->declared);
    if (server->stopping)
        job_refuse(&request->job, REFUSE_SHUTDOWN);
    else if (headers_check_host(client, version) &&
             route_check(request->route, method, path, &request->job.problem) &&
             !strcmp(method, MHD_HTTP_METHOD_POST))
        prepare_job(client);
    if (!headers_check_size(client) || !check_size(client, request->declared))
        return false;
    return !client_wants_solve(client) || find_room(client, request->declared) ||
           job_refuse(&request->job, REFUSE_BUFFERS_FULL);
}

/* Room is taken as bytes arrive: a declared length alone must not claim the quota. */
static bool take_piece(struct client *client, const char *piece, size_t size)
{
    struct request *request = &client->request;
    struct buffer *body = &request->job.body;
    size_t needed = request->received += size;
    client_credit(client, size);
    if (!check_size(client, needed))
        return false;
    if (!client_wants_solve(client))
        return true;
    size_t roomy = request->declared >= needed
                       ? min_size(8 * needed, request->declared)
                       : min_size(needed + needed / 4, body_limit(client->server->config));
    if (needed > body->capacity &&
        !(find_room(client, roomy) && quota_grow(&client->server->quota, body, roomy)))
        return job_refuse(&request->job, REFUSE_BUFFERS_FULL);
    memcpy(body->bytes + body->size, piece, size);
    body->size = needed;
    return true;
}

size_t request_unescape(void *unused, struct MHD_Connection *connection, char *text)
{
    (void)unused, (void)connection;
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

/* A target may be a whole URL (RFC 9112, 3.2.2). */
static const char *path_of(const char *target)
{
    if (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0)
        return target;
    const char *path = strchr(strstr(target, "//") + 2, '/');
    return path ? path : "/";
}

static struct client *client_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void *request_check_target(void *unused, const char *target, struct MHD_Connection *connection)
{
    (void)unused;
    struct client *client = client_of(connection);
    struct problem problem;
    if (!target || client->phase == CLIENT_DROPPED || headers_check_target(target, &problem))
        return NULL;
    open_request(client, "", target); /* libmicrohttpd tells the method only later */
    client->request.job.problem = problem;
    refuse_upload(client);
    close_request(client);
    return NULL;
}

enum MHD_Result request_advance(void *unused, struct MHD_Connection *connection, const char *target,
                                const char *method, const char *version, const char *piece,
                                size_t *piece_size, void **context)
{
    (void)unused;
    const char *path = path_of(target);
    struct client *client = client_of(connection);
    if (client->phase == CLIENT_DROPPED)
        return MHD_NO;
    if (!*context) {
        *context = client;
        return begin(client, method, path, version) ? MHD_YES : refuse_upload(client);
    }
    if (*piece_size) {
        size_t size = *piece_size;
        *piece_size = 0;
        return take_piece(client, piece, size) ? MHD_YES : refuse_upload(client);
    }
    if (client->phase == CLIENT_UPLOADING && client_wants_solve(client)) {
        client->phase = CLIENT_SOLVING;
        pool_submit(client->server->pool, &client->request.job);
    }
    if (client->phase != CLIENT_SOLVING)
        return respond_in_full(client, method, path);
    client_wait(client);
    return MHD_YES;
}

void request_complete(void *unused, struct MHD_Connection *connection, void **context,
                      enum MHD_RequestTerminationCode code)
{
    (void)unused, (void)connection;
    struct client *client = *context;
    if (!client)
        return;
    *context = NULL;
    if (client->phase == CLIENT_SOLVING) /* it was closed during a brief wait */
        client_cancel_solve(client);
    if (client->request.is_queued && code != MHD_REQUEST_TERMINATED_COMPLETED_OK)
        client->request.status = 0;
    close_request(client);
    if (client->phase != CLIENT_DROPPED)
        client_enter(client, CLIENT_WAITING);
}
