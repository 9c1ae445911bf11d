#include "server/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

bool address_parse(const char *host, size_t port, union address *address)
{
    in_port_t wire_port = htons((uint16_t)port);
    *address = (union address){.v6 = {.sin6_family = AF_INET6, .sin6_port = wire_port}};
    if (inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1)
        return true;
    address->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = wire_port};
    return inet_pton(AF_INET, host, &address->v4.sin_addr) == 1;
}

struct address_text address_format(const struct sockaddr *address)
{
    const union address *known = (const union address *)address;
    struct address_text out;
    char host[INET6_ADDRSTRLEN];
    if (address->sa_family == AF_INET6)
        snprintf(out.text, sizeof out.text, "[%s]:%u",
                 inet_ntop(AF_INET6, &known->v6.sin6_addr, host, sizeof host),
                 ntohs(known->v6.sin6_port));
    else
        snprintf(out.text, sizeof out.text, "%s:%u",
                 inet_ntop(AF_INET, &known->v4.sin_addr, host, sizeof host),
                 ntohs(known->v4.sin_port));
    return out;
}

int address_listen(union address *address)
{
    int fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->any.sa_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    /* Else the kernel takes up to 4 MB of each reply, unseen by the quota, the log and the patrol.
     */
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){128 * 1024}, sizeof(int));
    socklen_t size = sizeof *address;
    if (!bind(fd, &address->any, size) && !listen(fd, SOMAXCONN) &&
        !getsockname(fd, &address->any, &size))
        return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}
