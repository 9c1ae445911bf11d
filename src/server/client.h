/* One connection, and the request that it is busy with. */
#pragma once

#include "server/address.h"
#include "server/state.h"

enum { REQUEST_ID_LIMIT = 128 };

struct request {
    enum route_id route;
    struct job job;        /* its problem is the request's, on every route */
    struct buffer scratch; /* the body of a reply that is not an answer */
    size_t declared, received;
    unsigned status;              /* 0 until there is a reply, and again if that is cut short */
    bool is_queued;               /* libmicrohttpd has the reply to send */
    size_t reply_size, delivered; /* its body, and the bytes that the client has acknowledged */
    double began;
    char id[REQUEST_ID_LIMIT + 1];
    struct excerpt method, path; /* for the log */
};

enum client_phase {
    CLIENT_WAITING,   /* for a request's headers */
    CLIENT_UPLOADING, /* its body */
    CLIENT_SOLVING,   /* while the pool has the job */
    CLIENT_REPLYING,
    CLIENT_DROPPED /* until libmicrohttpd notices */
};

struct client {
    struct server *server;
    struct MHD_Connection *connection;
    int fd;
    const union address *peer;
    size_t acknowledged; /* bytes, of all its replies, when last measured */
    bool surplus;        /* above --max-connections: gets one reply, and no solve */
    enum client_phase phase;
    bool is_suspended;
    double deadline;
    LIST_ENTRY(client) link;
    struct request request;
};

/* libmicrohttpd's MHD_OPTION_NOTIFY_CONNECTION. `shared` is the server. */
void client_notify(void *shared, struct MHD_Connection *connection, void **context,
                   enum MHD_ConnectionNotificationCode code);

/* Enters a phase, with --client-timeout-ms to spend in it. */
void client_enter(struct client *client, enum client_phase phase);

/* Moves the deadline on for bytes of a body or a reply that have arrived. */
void client_credit(struct client *client, size_t bytes);

/* The bytes that the client has acknowledged since the last call. */
size_t client_take_acknowledged(struct client *client);

/* Whether its request is one for a worker, and has no problem so far. */
static inline bool client_wants_solve(const struct client *client)
{
    return client->request.job.done && !client->request.job.problem.type;
}

/* Suspending a connection and resuming it takes three system calls, which is a twentieth of what a
 * small request costs. Until its job has taken this long, libmicrohttpd just asks again. */
#define BRIEF_WAIT_SECONDS 0.001

/* For the handler, when the job is not done yet. */
void client_wait(struct client *client);

/* For a client that has left while the pool has its job. */
void client_cancel_solve(struct client *client);

/* Has libmicrohttpd close the connection, or take it up again after a solve. */
void client_drop(struct client *client);
void client_resume(struct client *client, enum client_phase phase);

/* The request's header, or NULL. */
const char *client_header(const struct client *client, const char *name);
