/* Who is asking, and whose request gives way when connections or buffers run out. */
#pragma once

#include "server/client.h"

/* The request's account, below ACCOUNTS. It goes by the last entry of --client-header, if the
 * request has that, and else by the peer's address. IPv6 addresses go by their /64 network. */
unsigned account_of(const struct client *client);

/* Each refuses the newest request that is not yet running of the account which holds the most, to
 * free its connection or its body. False if none holds more than the client's would. */
bool accounts_free_a_connection(const struct client *client);
bool accounts_free_a_body(const struct client *client, size_t wanted_bytes);
