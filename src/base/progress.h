/* How far a long solve has come, for whoever watches it. Each function accepts NULL. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/span.h"

#define PROGRESS_WHOLE 0x1p60

/* It holds no pointer, so that another process can watch it. */
struct progress {
    char method[64];            /* empty until a solver names one */
    atomic_uint_least64_t done; /* of PROGRESS_WHOLE */
};

static inline void progress_name(struct progress *progress, const char *method)
{
    if (progress)
        span_copy(span_of(method), progress->method, sizeof progress->method);
}

/* Reports that a further `fraction` of the whole solve is done. Any thread may call it. */
static inline void progress_add(struct progress *progress, double fraction)
{
    if (progress)
        atomic_fetch_add_explicit(&progress->done, (uint64_t)(fraction * PROGRESS_WHOLE),
                                  memory_order_relaxed);
}
