/* Socket addresses, IPv4 or IPv6, and the listening socket. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

struct address_text {
    char text[INET6_ADDRSTRLEN + sizeof "[]:65535"];
};

/* Takes a numeric address, not a name. */
bool address_parse(const char *host, size_t port, union address *address);

/* As "127.0.0.1:8080" or "[::1]:8080". */
struct address_text address_format(const struct sockaddr *address);

/* A socket that does not block, with the port that it got in `address`; or -1, and errno. */
int address_listen(union address *address);
