#include "worker/frame.h"

#include <sys/socket.h>

ssize_t frame_send(int fd, const void *frame, size_t frame_size, const void *payload,
                   size_t payload_size, size_t done)
{
    size_t of_frame = min_size(done, frame_size), of_payload = done - of_frame;
    struct iovec parts[] = {{(char *)frame + of_frame, frame_size - of_frame},
                            {(char *)payload + of_payload, payload_size - of_payload}};
    return sendmsg(fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
}
