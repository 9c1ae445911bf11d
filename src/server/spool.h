/* The way to stderr. A thread of its own does the writing, so that no terminal, pipe or disk can
 * stall the server. */
#pragma once

#include "base/span.h"

/* The thread inherits the caller's signal mask. NULL if it cannot start. */
struct spool *spool_start(void);

/* Queues one line of at most PIPE_BUF bytes, or drops it if too many wait. */
void spool_add(struct spool *spool, struct span line);

/* The lines that were dropped, or could not be written. */
size_t spool_dropped(struct spool *spool);

/* Gives the waiting lines a moment to be written. The thread ends with the process. */
void spool_finish(struct spool *spool);
