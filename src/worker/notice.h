/* The memory that holds a worker's struct notice, where the server can read it while the worker is
 * busy, or after it was killed. A worker does without if the system refuses it. */
#pragma once

#include "api/api.h"

/* Returns a descriptor for zeroed memory, or -1. */
int notice_create(void);

/* NULL if `fd` is not from notice_create(). */
struct notice *notice_map(int fd);

/* Accepts NULL. */
void notice_unmap(struct notice *notice);
