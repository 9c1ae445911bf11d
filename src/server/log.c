/* The request log. */
#include <stdio.h>
#include <time.h>

#include "base/json_writer.h"
#include "server/steps.h"

static void add_time(struct buffer *line)
{
    struct timespec now;
    struct tm parts;
    char text[32];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strftime(text, sizeof text, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(text + length, sizeof text - length, ".%03ldZ", now.tv_nsec / 1000000);
    json_put_text(line, "time", text);
}

void log_request(const struct client *client, double seconds)
{
    const struct request *request = &client->request;
    const struct job *job = &request->job;
    struct buffer line = {0};
    json_open_object(&line, NULL);
    add_time(&line);
    json_put_text(&line, "request_id", request->id);
    json_put_text(&line, "client", address_format(&client->peer->any).text);
    json_put_text(&line, "method", request->method.text);
    json_put_text(&line, "path", request->path.text);
    json_put_size(&line, "status", request->status);
    json_put_milliseconds(&line, "duration_ms", seconds);
    json_put_size(&line, "bytes_in", request->received);
    json_put_size(&line, "bytes_out", request->delivered);
    if (job->submitted > 0) {
        json_put_milliseconds(&line, "queue_ms", job->queue_seconds);
        json_put_milliseconds(&line, "solve_ms", job->solve_seconds);
    }
    if (job->summary.method[0])
        json_put_text(&line, "solver", job->summary.method);
    if (job->problem.type)
        json_put_text(&line, "problem", problem_kinds[job->problem.type].name);
    json_close_object(&line);
    buffer_add(&line, "\n");
    spool_add(client->server->log, buffer_span(&line));
    buffer_free(&line);
}
