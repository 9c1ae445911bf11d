/* What this process may use of the machine, and the defaults that fit in it. */
#pragma once

#include "server/server.h"

struct machine {
    size_t cores;
    size_t memory_mb; /* the least of its RAM and the cgroup's limit; SIZE_MAX if unknown */
};

/* Follows the affinity mask and cgroups v1 and v2. `root` prefixes each path, for tests. */
struct machine machine_probe(const char *root);

/* Gives each size that is still 0 its default, so that the server, its buffers and all workers at
 * their limits fit the machine's memory together. */
void machine_fill_defaults(struct machine machine, struct server_config *config);
