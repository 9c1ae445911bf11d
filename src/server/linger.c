#include "server/linger.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

static void drop(struct lingering *linger, size_t index)
{
    epoll_ctl(linger->epoll_fd, EPOLL_CTL_DEL, linger->sockets[index].fd, NULL);
    close(linger->sockets[index].fd);
    linger->sockets[index] = linger->sockets[--linger->count];
}

void linger_add(struct lingering *linger, int fd, double deadline)
{
    if (linger->count == LINGER_CAPACITY)
        drop(linger, (size_t)fd % LINGER_CAPACITY);
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return;
    epoll_ctl(linger->epoll_fd, EPOLL_CTL_ADD, copy, &(struct epoll_event){.events = EPOLLIN});
    linger->sockets[linger->count].fd = copy;
    linger->sockets[linger->count++].deadline = deadline;
}

static bool drain(int fd)
{
    /* With MSG_TRUNC, TCP discards without copying, so these pages are never touched. */
    static char nowhere[1 << 20];
    ssize_t count = recv(fd, nowhere, sizeof nowhere, MSG_TRUNC | MSG_DONTWAIT);
    return count > 0 || (count < 0 && errno == EAGAIN);
}

void linger_advance(struct lingering *linger, double now)
{
    for (size_t i = linger->count; i--;)
        if (now >= linger->sockets[i].deadline || !drain(linger->sockets[i].fd))
            drop(linger, i);
}
