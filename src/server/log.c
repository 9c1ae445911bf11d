#include "server/log.h"

#include <time.h>
#include <unistd.h>

static void add_time(struct buffer *line)
{
    struct timespec now;
    struct tm parts;
    char text[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(text, sizeof text, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    buffer_printf(line, "{\"time\":\"%s.%03ldZ\"", text, now.tv_nsec / 1000000);
}

bool log_request(const struct client *client, double seconds)
{
    /* Every part of the line is bounded, and the whole is well below PIPE_BUF, so a pipe that polls
     * as writable takes it at once. */
    struct pollfd log = {STDERR_FILENO, POLLOUT, 0};
    if (poll(&log, 1, 0) != 1 || log.revents != POLLOUT)
        return false;

    const struct request *request = &client->request;
    const struct job *job = &request->job;
    const struct sockaddr *peer =
        MHD_get_connection_info(client->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    struct buffer line = {0};
    add_time(&line);
    buffer_add_json_member(&line, "request_id", request->id);
    buffer_add_json_member(&line, "client", address_format(peer).text);
    buffer_add_json_member(&line, "method", request->method.text);
    buffer_add_json_member(&line, "path", request->path.text);
    buffer_printf(&line, ",\"status\":%u,\"duration_ms\":%.3f,\"bytes_in\":%zu,\"bytes_out\":%zu",
                  request->status, seconds * 1000, request->received, request->sent);
    if (job->submitted > 0)
        buffer_printf(&line, ",\"queue_ms\":%.3f,\"solve_ms\":%.3f", job->queue_seconds * 1000,
                      job->solve_seconds * 1000);
    if (job->summary.method[0])
        buffer_add_json_member(&line, "solver", job->summary.method);
    if (job->problem.type)
        buffer_add_json_member(&line, "problem", problem_kinds[job->problem.type].name);
    buffer_add(&line, "}\n");
    bool written = write(STDERR_FILENO, line.bytes, line.size) == (ssize_t)line.size;
    buffer_free(&line);
    return written;
}
