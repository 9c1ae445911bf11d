#include "server/cors.h"

#include "server/reply.h"

/* A browser sends "scheme://host[:port]", so anything else on the list could never match. */
static bool is_origin(struct span entry)
{
    struct span scheme = span_cut(&entry, ':');
    if (!scheme.size || !span_starts_with(entry, "//") || entry.size == 2)
        return false;
    for (size_t i = 2; i < entry.size; i++)
        if (entry.at[i] <= ' ' || entry.at[i] == '/' || entry.at[i] == '*')
            return false;
    return true;
}

bool cors_policy_is_valid(const char *policy)
{
    struct span rest = span_of(policy);
    if (span_is(rest, "*") || span_is(rest, "none"))
        return true;
    while (rest.at)
        if (!is_origin(span_trim(span_cut(&rest, ','), " ")))
            return false;
    return true;
}

static bool is_listed(const char *origin, struct span list)
{
    while (origin && list.at)
        if (span_is(span_trim(span_cut(&list, ','), " "), origin))
            return true;
    return false;
}

void cors_add_headers(struct reply *reply, const char *policy, const char *origin)
{
    struct span list = span_of(policy);
    if (span_is(list, "none"))
        return;
    if (span_is(list, "*")) {
        origin = "*";
    } else {
        reply_add_header(reply, "Vary", "Origin");
        if (!is_listed(origin, list))
            return;
        /* For a login at a proxy in front. Browsers refuse it together with the wildcard. */
        reply_add_header(reply, "Access-Control-Allow-Credentials", "true");
    }
    reply_add_header(reply, "Access-Control-Allow-Origin", origin);
    reply_add_header(reply, "Access-Control-Expose-Headers",
                     "Retry-After, X-Request-Id, Server-Timing, Gridsolve-Note");
}

void cors_add_preflight_headers(struct reply *reply, const char *methods)
{
    reply_add_header(reply, "Access-Control-Allow-Methods", methods);
    /* The wildcard does not cover Authorization, which a proxy in front may ask for. */
    reply_add_header(reply, "Access-Control-Allow-Headers",
                     "Content-Type, X-Request-Id, Authorization, *");
    reply_add_header(reply, "Access-Control-Max-Age", "86400");
}
