#include "server/client.h"

#include <linux/tcp.h>
#include <math.h>

#include "base/alloc.h"
#include "base/clock.h"

/* A body or a reply must move at least this many bytes a second, on average. */
#define SLOWEST_RATE (32 * 1024.0)

/* A steady reader acknowledges in bursts, each time that much of its socket's buffer, or a proxy's,
 * has emptied. So it may save up the time of this many bytes. */
#define BURST_BYTES (4 * MEGABYTE)

/* How long a connection may stay silent while there is no room for all. */
#define CROWDED_SECONDS 0.5

static double patience(const struct client *client)
{
    double seconds = (double)client->server->config->client_timeout_ms / 1000;
    return client->surplus ? fmin(seconds, CROWDED_SECONDS) : seconds;
}

void client_enter(struct client *client, enum client_phase phase)
{
    client->server->has_moved = true;
    client->phase = phase;
    client->deadline = clock_now() + patience(client);
}

void client_credit(struct client *client, size_t bytes)
{
    client->server->has_moved = true;
    const double saved = client->phase == CLIENT_REPLYING ? BURST_BYTES / SLOWEST_RATE : 0;
    client->deadline = fmin(client->deadline + (double)bytes / SLOWEST_RATE,
                            clock_now() + patience(client) + saved);
}

size_t client_take_acknowledged(struct client *client)
{
    struct tcp_info info = {0};
    getsockopt(client->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    const size_t fresh = excess(info.tcpi_bytes_acked, client->acknowledged);
    client->acknowledged += fresh;
    return fresh;
}

void client_drop(struct client *client)
{
    /* A reset tells a slow reader at once, and frees what the kernel still holds for it. */
    if (client->phase == CLIENT_REPLYING)
        setsockopt(client->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
    client->phase = CLIENT_DROPPED;
    shutdown(client->fd, SHUT_RDWR);
}

void client_wait(struct client *client)
{
    client->is_suspended = clock_now() > client->request.job.submitted + BRIEF_WAIT_SECONDS;
    if (client->is_suspended)
        MHD_suspend_connection(client->connection);
    else
        client->server->has_brief_waits = true;
}

void client_cancel_solve(struct client *client)
{
    client->server->metrics.cancellations++;
    pool_cancel(client->server->pool, &client->request.job);
}

void client_resume(struct client *client, enum client_phase phase)
{
    client_enter(client, phase);
    if (client->is_suspended)
        MHD_resume_connection(client->connection);
    client->is_suspended = false;
}

const char *client_header(const struct client *client, const char *name)
{
    return MHD_lookup_connection_value(client->connection, MHD_HEADER_KIND, name);
}

/* Drops the connection that has waited longest for a request, unless it has only just begun to. */
static bool make_room(struct server *server)
{
    struct client *idlest = NULL;
    for (struct client *client = LIST_FIRST(&server->clients); client;
         client = LIST_NEXT(client, link))
        if (client->phase == CLIENT_WAITING && !client->surplus &&
            (!idlest || client->deadline < idlest->deadline))
            idlest = client;
    if (!idlest || clock_now() < idlest->deadline - patience(idlest) + CROWDED_SECONDS)
        return false;
    server->metrics.client_timeouts++;
    client_drop(idlest);
    return true;
}

void client_notify(void *shared, struct MHD_Connection *connection, void **context,
                   enum MHD_ConnectionNotificationCode code)
{
    struct server *server = shared;
    struct client *client = *context;
    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        LIST_REMOVE(client, link);
        server->client_count--;
        free(client);
        return;
    }
    *context = client = alloc_zeroed(1, sizeof *client);
    client->server = server;
    client->connection = connection;
    client->fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    client->peer = (const union address *)MHD_get_connection_info(
                       connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                       ->client_addr;
    client->surplus = ++server->client_count > server->client_limit && !make_room(server);
    client_enter(client, CLIENT_WAITING);
    LIST_INSERT_HEAD(&server->clients, client, link);
}
