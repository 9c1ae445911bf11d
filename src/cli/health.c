#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/commands.h"
#include "server/address.h"

/* A server that listens on every address is asked on loopback. */
static union address address_to_ask(const struct server_config *config)
{
    union address address;
    address_parse(config->host, config->port, &address);
    if (address.any.sa_family == AF_INET && address.v4.sin_addr.s_addr == INADDR_ANY)
        address.v4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (address.any.sa_family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&address.v6.sin6_addr))
        address.v6.sin6_addr = in6addr_loopback;
    return address;
}

/* Returns what is wrong, or NULL. */
static const char *ask(int fd, const union address *address)
{
    static const char request[] = "GET /healthz HTTP/1.0\r\n\r\n";
    const struct timeval patience = {.tv_sec = 2};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    char reply[1024] = "";
    if (connect(fd, &address->any, sizeof *address) ||
        send(fd, request, strlen(request), MSG_NOSIGNAL) < 0 ||
        recv(fd, reply, sizeof reply - 1, MSG_WAITALL) < 0)
        return errno == EAGAIN || errno == EINPROGRESS ? "no reply in time" : strerror(errno);
    struct span rest = span_of(reply);
    bool is_http = span_starts_with(span_word(&rest, " "), "HTTP/");
    return is_http && span_is(span_word(&rest, " "), "200") ? NULL : "the reply is not 200";
}

int command_health(const struct server_config *config)
{
    union address address = address_to_ask(config);
    int fd = socket(address.any.sa_family, SOCK_STREAM, 0);
    const char *fault = fd < 0 ? strerror(errno) : ask(fd, &address);
    if (fd >= 0)
        close(fd);
    if (fault)
        fprintf(stderr, "gridsolve: http://%s/healthz: %s.\n", address_format(&address.any).text,
                fault);
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}
