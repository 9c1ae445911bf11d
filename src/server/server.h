/* The HTTP server: one thread that moves bytes between clients and workers, and parses no body. The
 * folder's public header, with address.h and cors.h. */
#pragma once

#include "worker/pool.h"

struct server_config {
    const char *host;
    size_t port;
    size_t timeout_ms, memory_mb; /* the default and the ceiling for one request */
    size_t max_body_mb, buffer_mb;
    size_t max_connections, client_timeout_ms;
    const char *cors_origin;
    const char *client_header; /* may be NULL */
    bool quiet;
    struct pool_config pool;
};

/* Serves until SIGTERM, SIGINT or SIGHUP. Returns false, having said why on stderr, if it cannot
 * start. */
bool server_run(const struct server_config *config);
