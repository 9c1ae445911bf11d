#include "cli/flags.h"

#include <stddef.h>

#include "server/address.h"
#include "server/cors.h"

#define AT(member) offsetof(struct options, member)

enum { DAY_MS = 86400000, TERABYTE_MB = 1 << 20, MILLION = 1000000 };

const struct flag flag_table[] = {
    {"host", "ADDRESS", FOR_SERVE | FOR_HEALTH, FLAG_ADDRESS, AT(config.host), 0, 0, "127.0.0.1",
     "the server's IPv4 or IPv6 address"},
    {"port", "N", FOR_SERVE | FOR_HEALTH, FLAG_NUMBER, AT(config.port), 0, 65535, NULL,
     "port; 0 picks a free one (default: $PORT, else 8080)"},
    {"timeout-ms", "N", FOR_SERVE | FOR_SOLVE, FLAG_LIMIT, AT(config.timeout_ms), 0, 0, "10000",
     "time limit of one request, or none"},
    {"memory-mb", "N", FOR_SERVE | FOR_SOLVE, FLAG_NUMBER, AT(config.memory_mb), 1, TERABYTE_MB,
     NULL, "memory limit of one request (default: 512, less if memory is short)"},
    {"threads", "N", FOR_SERVE | FOR_SOLVE, FLAG_NUMBER, AT(config.pool.threads), 1, 1024, NULL,
     "most threads in one solve (default: usable cores)"},
    {"progress", NULL, FOR_SOLVE, FLAG_SWITCH, AT(progress), 0, 0, NULL,
     "write the progress to stderr in plain lines, for a log"},
    {"workers", "N", FOR_SERVE, FLAG_NUMBER, AT(config.pool.slots), 1, 1024, NULL,
     "long solves that may run at once (default: usable cores)"},
    {"queue", "N", FOR_SERVE, FLAG_NUMBER, AT(config.pool.queue), 0, MILLION, "256",
     "long requests that may wait"},
    {"queue-timeout-ms", "N", FOR_SERVE, FLAG_NUMBER, AT(config.pool.queue_timeout_ms), 1, DAY_MS,
     "30000", "longest wait for a worker"},
    {"max-body-mb", "N", FOR_SERVE, FLAG_NUMBER, AT(config.max_body_mb), 1, 2048, "32",
     "largest body"},
    {"buffer-mb", "N", FOR_SERVE, FLAG_NUMBER, AT(config.buffer_mb), 1, TERABYTE_MB, NULL,
     "all bodies and answers held at once (default: 256, less if memory is short)"},
    {"max-connections", "N", FOR_SERVE, FLAG_NUMBER, AT(config.max_connections), 1, MILLION, NULL,
     "open connections (default: 1024, less if memory is short)"},
    {"client-timeout-ms", "N", FOR_SERVE, FLAG_NUMBER, AT(config.client_timeout_ms), 1, DAY_MS,
     "10000", "longest wait for headers, or in a stalled transfer"},
    {"client-header", "NAME", FOR_SERVE, FLAG_HEADER, AT(config.client_header), 0, 0, NULL,
     "the header in which a proxy names the client (default: go by address)"},
    {"cors-origin", "LIST", FOR_SERVE, FLAG_ORIGINS, AT(config.cors_origin), 0, 0, "*",
     "web origins that may call: *, none, or a comma-separated list"},
    {"quiet", NULL, FOR_SERVE, FLAG_SWITCH, AT(config.quiet), 0, 0, NULL,
     "no log line for each request"},
    {0},
};

_Static_assert(COUNT_OF(flag_table) <= MOST_FLAGS, "the parser has room for every flag");

bool flag_set(const struct flag *flag, const char *source, const char *value,
              struct options *options)
{
    void *target = (char *)options + flag->offset;
    char range[64];
    const char *wanted = NULL;
    if (flag->kind == FLAG_NUMBER) {
        size_t *number = target;
        snprintf(range, sizeof range, "a whole number from %zu to %zu", flag->least, flag->most);
        if (!span_to_size(span_of(value), number) || *number < flag->least || *number > flag->most)
            wanted = range;
    } else if (flag->kind == FLAG_LIMIT) {
        size_t *limit = target;
        *limit = SIZE_MAX;
        if (!span_is(span_of(value), "none") && (!span_to_size(span_of(value), limit) || !*limit))
            wanted = "a whole number from 1, or none";
    } else if (flag->kind == FLAG_SWITCH) {
        if (!span_to_switch(span_of(value), target))
            wanted = "true or false";
    } else {
        *(const char **)target = value;
        if (flag->kind == FLAG_ADDRESS && !address_parse(value, 0, &(union address){0}))
            wanted = "an IPv4 or IPv6 address, such as 127.0.0.1, 0.0.0.0 or ::";
        if (flag->kind == FLAG_HEADER && (!*value || strpbrk(value, " \t:,")))
            wanted = "the name of one header, such as X-Forwarded-For";
        if (flag->kind == FLAG_ORIGINS && !cors_policy_is_valid(value))
            wanted =
                "*, none, or origins with no path, such as https://a.example,http://b.example:81";
    }
    if (wanted)
        fprintf(stderr, "gridsolve: %s must be %s, not '%s'.\n", source, wanted,
                excerpt_of(span_of(value)).text);
    return !wanted;
}
