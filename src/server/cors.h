/* Which web origins may call the service. A policy is "*", "none", or a comma-separated list. */
#pragma once

#include <stdbool.h>

struct reply;

bool cors_policy_is_valid(const char *policy);

/* `origin` is the request's header, or NULL. It is echoed only if it is on the list. */
void cors_add_headers(struct reply *reply, const char *policy, const char *origin);

/* For the answer to OPTIONS. */
void cors_add_preflight_headers(struct reply *reply, const char *methods);
