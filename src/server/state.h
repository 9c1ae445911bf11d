/* The state of a running server, shared by the files of this folder. */
#pragma once

#include "server/linger.h"
#include "server/metrics.h"
#include "server/server.h"
#include "server/spool.h"

struct server {
    const struct server_config *config;
    struct quota quota;
    struct pool *pool;
    struct spool *log; /* NULL if quiet */
    struct lingering linger;
    struct metrics metrics;
    LIST_HEAD(, client) clients;
    size_t client_count, client_limit;
    uint64_t id_seed, account_seed;
    bool stopping;
    /* Since libmicrohttpd's latest run began: */
    bool has_moved;       /* a connection got further, so it may have more to do */
    bool has_brief_waits; /* a connection waits for its job without being suspended */
};
