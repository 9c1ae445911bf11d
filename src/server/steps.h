/* The steps that request.c takes with a request, in their order, and the file that holds each. */
#pragma once

#include "server/client.h"

/* headers.c: whether the request's target leaves libmicrohttpd the room to reply. */
bool headers_check_target(const char *target, struct problem *problem);

/* Names the request by its X-Request-Id if that is fit for the log, else at random. */
void headers_choose_id(struct client *client);

/* Each returns false, with the request's problem set, if the request cannot be served. */
bool headers_check_host(struct client *client, const char *version);
bool headers_check_size(struct client *client);
bool headers_check_encoding(struct client *client);

/* query.c: `terms` arrives with its operation, and with the ceilings as its limits. */
bool query_read(struct MHD_Connection *connection, struct job_terms *terms,
                struct problem *problem);

/* respond.c: sends the problem, answer or document of a request that has been read whole. */
enum MHD_Result respond_in_full(struct client *client, const char *method, const char *path);

/* Measures how much of that reply has arrived, and gives the client time for it. */
void respond_follow(struct client *client);

/* Sends the problem of a request whose body is still on its way. The connection ends with it. */
void respond_early(struct client *client);

/* log.c: one line of JSON on stderr. */
void log_request(const struct client *client, double seconds);
