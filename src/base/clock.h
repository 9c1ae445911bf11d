/* Monotonic time. */
#pragma once

#include <limits.h>
#include <time.h>

/* Seconds since some fixed moment, the same one for every process on the machine. */
static inline double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The timeout for a poll() that should wake at `deadline`, which may be past or infinite. */
static inline int clock_ms_until(double deadline)
{
    double ms = (deadline - clock_now()) * 1000;
    return ms <= 0 ? 0 : ms < INT_MAX - 1 ? (int)ms + 1 : -1;
}
