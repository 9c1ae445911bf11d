#include "worker/mail.h"

#include <sys/socket.h>

#include "worker/job.h"

void outbox_add(struct outbox *outbox, const void *frame, size_t frame_size, struct span payload)
{
    size_t copied = payload.size <= SMALL_BYTES ? payload.size : 0;
    char *room = buffer_extend(&outbox->copied, frame_size + copied);
    memcpy(mempcpy(room, frame, frame_size), payload.at, copied);
    outbox->borrowed = span_after(payload, copied);
}

bool outbox_send(struct outbox *outbox, int fd)
{
    size_t of_copied = min_size(outbox->sent, outbox->copied.size);
    struct span head = span_after(buffer_span(&outbox->copied), of_copied);
    struct span tail = span_after(outbox->borrowed, outbox->sent - of_copied);
    struct iovec parts[] = {{(void *)head.at, head.size}, {(void *)tail.at, tail.size}};
    ssize_t count = sendmsg(fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
    if (count < 0)
        return false;
    outbox->sent += (size_t)count;
    if ((size_t)count < head.size + tail.size)
        return true;
    /* Freeing a block of a bundle's size makes malloc() sort its free lists, in every turn. */
    if (outbox->copied.capacity > SMALL_BYTES / 2)
        buffer_free(&outbox->copied);
    *outbox = (struct outbox){{outbox->copied.bytes, 0, outbox->copied.capacity}};
    return true;
}

void outbox_clear(struct outbox *outbox)
{
    buffer_free(&outbox->copied);
    *outbox = (struct outbox){0};
}

ssize_t inbox_read(struct inbox *inbox, int fd, void *bytes, size_t size)
{
    if (inbox_is_empty(inbox)) {
        if (size >= sizeof inbox->bytes)
            return recv(fd, bytes, size, 0);
        ssize_t count = recv(fd, inbox->bytes, sizeof inbox->bytes, 0);
        if (count <= 0)
            return count;
        inbox->taken = 0;
        inbox->size = (size_t)count;
    }
    size = min_size(size, inbox->size - inbox->taken);
    memcpy(bytes, inbox->bytes + inbox->taken, size);
    inbox->taken += size;
    return (ssize_t)size;
}
