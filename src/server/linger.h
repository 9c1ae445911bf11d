/* Sockets whose client was refused while it was still sending. Closing one would reset it and lose
 * the reply, so what arrives is thrown away until the client closes or its time is up. */
#pragma once

#include <stddef.h>

enum { LINGER_CAPACITY = 128 };

struct lingering {
    int epoll_fd; /* readable when linger_advance() has something to drain */
    size_t count;
    struct {
        int fd;
        double deadline;
    } sockets[LINGER_CAPACITY];
};

/* Keeps a duplicate of `fd`. If there is no room, it takes another socket's. */
void linger_add(struct lingering *linger, int fd, double deadline);

/* Drains what has arrived, and closes what has ended or is past its deadline at `now`. */
void linger_advance(struct lingering *linger, double now);
