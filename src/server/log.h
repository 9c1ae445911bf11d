/* One JSON line a request, on stderr. */
#pragma once

#include "server/client.h"

/* Never waits: returns false, and writes nothing, if the log's reader has stalled. */
bool log_request(const struct client *client, double seconds);
