/* The one allocator. It never returns NULL: a process that cannot get memory exits with
 * ALLOC_EXIT_STATUS, which the pool reports as `memory-limit`. Release everything with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

enum { ALLOC_EXIT_STATUS = 86 };

#define MEGABYTE ((size_t)1 << 20)

#define ALLOC_FRESH __attribute__((malloc, returns_nonnull, warn_unused_result))

/* Room for `count` items of `size` bytes. A count of 0 is fine; a product that overflows fails. */
ALLOC_FRESH void *alloc_array(size_t count, size_t size);
ALLOC_FRESH void *alloc_zeroed(size_t count, size_t size);

/* Zeroed, and aligned to a cache line. */
ALLOC_FRESH void *alloc_aligned(size_t count, size_t size);

/* As realloc(). */
__attribute__((returns_nonnull, warn_unused_result)) void *alloc_resize(void *block, size_t count,
                                                                        size_t size);

/* Returns `block`, moved if need be, with room for `count` items. Grows `*capacity` by at least
 * half, so that appending is amortised O(1). */
__attribute__((warn_unused_result)) void *alloc_grow(void *block, size_t *capacity, size_t count,
                                                     size_t size);

/* Asks for huge pages behind a large block from malloc(). The functions above do so themselves. */
void alloc_prefer_huge_pages(void *block, size_t bytes);

_Noreturn void alloc_fail(void);
