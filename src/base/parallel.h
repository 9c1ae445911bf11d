/* A parallel loop. */
#pragma once

#include <stddef.h>

/* `thread` is below the loop's thread count, and no two running tasks share one: index scratch
 * space by it. A task has 256 KiB of stack, and all threads share one malloc arena. */
typedef void parallel_task(void *context, size_t task, unsigned thread);

/* Runs tasks 0 to count - 1, starting them in order, on up to `threads` threads, the caller's among
 * them. Carries on with fewer if one cannot start. */
void parallel_for(unsigned threads, size_t count, parallel_task *run, void *context);

/* Maps the stacks of so many threads now, rather than in their first loop, and returns the bytes of
 * address space that this added. No loop may be running. */
size_t parallel_reserve(unsigned threads);
