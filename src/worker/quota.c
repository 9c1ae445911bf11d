#include "worker/quota.h"

#include "base/alloc.h"
#include "worker/job.h"

bool quota_has_room(const struct quota *quota, size_t held, size_t capacity)
{
    size_t others = quota->used - held;
    /* Alone, a buffer may have it all: else some sizes within the limit would never be served. */
    size_t reserve = capacity > SMALL_BYTES && others ? quota->limit / 16 : 0;
    return capacity <= quota->limit && others + reserve <= quota->limit - capacity;
}

bool quota_grow(struct quota *quota, struct buffer *buffer, size_t capacity)
{
    if (capacity <= buffer->capacity)
        return true;
    /* Not alloc_resize(): the server must outlive a failure. */
    char *bytes =
        quota_has_room(quota, buffer->capacity, capacity) ? realloc(buffer->bytes, capacity) : NULL;
    if (!bytes)
        return false;
    alloc_prefer_huge_pages(bytes, capacity);
    quota->used += capacity - buffer->capacity;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void quota_release(struct quota *quota, struct buffer *buffer)
{
    quota->used -= buffer->capacity;
    buffer_free(buffer);
}
