#include "base/alloc.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64 };

/* The smallest block that is sure to contain one aligned huge page. */
#define HUGE_BLOCK (4 * MEGABYTE)

void alloc_fail(void)
{
    _exit(ALLOC_EXIT_STATUS);
}

void alloc_prefer_huge_pages(void *block, size_t bytes)
{
    if (bytes < HUGE_BLOCK)
        return;
    /* Advising whole pages keeps the mapping in one piece, so realloc() can still remap it. */
    size_t lead = (uintptr_t)block % (size_t)getpagesize();
    madvise((char *)block - lead, lead + bytes, MADV_HUGEPAGE);
}

static size_t bytes_for(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        alloc_fail();
    return bytes ? bytes : 1;
}

static void *checked(void *block, size_t bytes)
{
    if (!block)
        alloc_fail();
    alloc_prefer_huge_pages(block, bytes);
    return block;
}

void *alloc_array(size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(malloc(bytes), bytes);
}

void *alloc_zeroed(size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(calloc(bytes, 1), bytes);
}

void *alloc_aligned(size_t count, size_t size)
{
    size_t bytes = (bytes_for(count, size) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return memset(checked(aligned_alloc(CACHE_LINE, bytes), bytes), 0, bytes);
}

void *alloc_resize(void *block, size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(realloc(block, bytes), bytes);
}

void *alloc_grow(void *block, size_t *capacity, size_t count, size_t size)
{
    if (block && count <= *capacity)
        return block;
    size_t roomy = *capacity + *capacity / 2 + 16;
    *capacity = count > roomy ? count : roomy;
    return alloc_resize(block, *capacity, size);
}
