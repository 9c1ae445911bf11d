#include "server/patrol.h"

#include "server/steps.h"
#include "worker/refusal.h"

/* Also true of a client that has closed only its sending half: TCP cannot tell the two apart. */
static bool has_left(const struct client *client)
{
    return poll(&(struct pollfd){client->fd, POLLRDHUP, 0}, 1, 0) == 1;
}

static void time_out(struct client *client)
{
    struct request *request = &client->request;
    client->server->metrics.client_timeouts += client->phase != CLIENT_DROPPED;
    if (client->phase == CLIENT_UPLOADING) {
        problem_set(&request->job.problem, PROBLEM_TOO_SLOW,
                    "The body stalled after %zu bytes. Send it without pauses, and check "
                    "Content-Length.",
                    request->received);
        respond_early(client);
    } else if (client->phase == CLIENT_REPLYING) {
        request->job.problem.type = PROBLEM_TOO_SLOW; /* for the log */
    }
    client_drop(client);
}

static void inspect(struct client *client, double now)
{
    bool young = now - client->request.began < PATROL_SECONDS;
    if (client->phase == CLIENT_REPLYING)
        respond_follow(client);
    if (client->phase == CLIENT_SOLVING) {
        if (!young && has_left(client)) {
            client_cancel_solve(client);
            client_resume(client, CLIENT_DROPPED);
        }
    } else if (now >= client->deadline) {
        time_out(client);
    } else if (client->phase == CLIENT_UPLOADING && !young && has_left(client)) {
        /* libmicrohttpd misses an end of file that arrives with the last bytes. This wakes it. */
        shutdown(client->fd, SHUT_RD);
    }
}

void patrol_clients(struct server *server, double now)
{
    for (struct client *client = LIST_FIRST(&server->clients); client;
         client = LIST_NEXT(client, link))
        inspect(client, now);
    linger_advance(&server->linger, now);
}

void patrol_turn_away(struct server *server)
{
    for (struct client *client = LIST_FIRST(&server->clients); client;
         client = LIST_NEXT(client, link)) {
        if (client->phase != CLIENT_UPLOADING)
            continue;
        job_refuse(&client->request.job, REFUSE_SHUTDOWN);
        respond_early(client);
        client_drop(client);
    }
}

bool patrol_finds_requests(const struct server *server)
{
    const struct client *client = LIST_FIRST(&server->clients);
    while (client && client->phase == CLIENT_WAITING)
        client = LIST_NEXT(client, link);
    return client;
}
