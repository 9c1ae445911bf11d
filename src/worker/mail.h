/* Buffers on a worker's socket, so that a turn of small frames takes one system call each way. */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"

/* One turn's frames, to be sent together. The zero value is empty. */
struct outbox {
    struct buffer copied;
    struct span borrowed;
    size_t sent;
};

/* A payload above SMALL_BYTES is not copied: it must be the last, and stay until it is sent. */
void outbox_add(struct outbox *outbox, const void *frame, size_t frame_size, struct span payload);

/* One attempt to send what is left; false if it fails. Empties the outbox once all is sent. */
bool outbox_send(struct outbox *outbox, int fd);

void outbox_clear(struct outbox *outbox);

static inline bool outbox_is_empty(const struct outbox *outbox)
{
    return !outbox->copied.size;
}

/* The zero value is empty. */
struct inbox {
    size_t taken, size;
    char bytes[16 * 1024];
};

/* As recv(). It gives fewer bytes than asked only when it is left empty. */
ssize_t inbox_read(struct inbox *inbox, int fd, void *bytes, size_t size);

static inline bool inbox_is_empty(const struct inbox *inbox)
{
    return inbox->taken == inbox->size;
}
