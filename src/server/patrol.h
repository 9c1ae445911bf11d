/* The round of all connections that finds what libmicrohttpd does not: clients that have left in
 * the middle of a solve, and clients that are slow but never idle. */
#pragma once

#include "server/state.h"

/* How often to call patrol_clients(). It bounds how late a departure is noticed. */
#define PATROL_SECONDS 0.02

void patrol_clients(struct server *server, double now);

/* At the end of a shutdown: answers the uploads that are still under way with 503. */
void patrol_turn_away(struct server *server);

/* Whether any connection is in the middle of a request. */
bool patrol_finds_requests(const struct server *server);
