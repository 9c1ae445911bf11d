/* The limits that a worker puts on itself, and the kernel enforces. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Once, at start: gives up privileges and descriptors, ties the process to its parent, and makes
 * every library's failed allocation exit with ALLOC_EXIT_STATUS. False if a limit cannot be set. */
bool confine_process(void);

/* Allows `bytes` of address space above the idle size, which takes in the stacks of `threads`. */
void confine_memory(size_t bytes, unsigned threads);

/* Has SIGPROF end the process after this much processor time. 0 lifts the limit. */
void confine_processor_time(long microseconds);

/* Returns free memory to the system, and takes the idle size anew. False if the process has stayed
 * grown, and should make way for a fresh one. */
bool confine_settle(void);
