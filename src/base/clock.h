/* Monotonic time. */
#pragma once

#include <time.h>

/* Seconds since some fixed moment, the same one for every process on the machine. */
static inline double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
