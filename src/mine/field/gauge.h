/* Reports how far one step of a solve has come. Each function accepts NULL. */
#pragma once

#include "base/progress.h"

struct gauge {
    struct progress *progress;
    double size;     /* the step's fraction of the whole solve */
    double reported; /* the fraction of the step */
};

/* Says that `done` of `all` parts of the step are behind it. The gauge never goes back. */
static inline void gauge_reach(struct gauge *gauge, size_t done, size_t all)
{
    const double fraction = all ? (double)done / (double)all : 1;
    if (gauge && fraction > gauge->reported) {
        progress_add(gauge->progress, (fraction - gauge->reported) * gauge->size);
        gauge->reported = fraction;
    }
}
