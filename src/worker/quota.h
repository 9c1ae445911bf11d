/* The bound on all bodies and answers that the server holds at once. */
#pragma once

#include "base/buffer.h"

struct quota {
    size_t limit, used;
};

/* Whether a buffer that holds `held` bytes of the quota could grow to `capacity` now. The last
 * sixteenth is kept for small buffers, so that large ones cannot starve them. */
bool quota_has_room(const struct quota *quota, size_t held, size_t capacity);

/* Grows the buffer to `capacity`, or leaves it as it is and returns false. */
bool quota_grow(struct quota *quota, struct buffer *buffer, size_t capacity);

/* Frees a buffer that has grown only through quota_grow. */
void quota_release(struct quota *quota, struct buffer *buffer);
