/* How a piece of work is divided among threads, and where it reports its progress. */
#pragma once

#include "base/progress.h"

struct effort {
    unsigned threads;
    struct progress *progress;
    double portion; /* of the whole solve */
};

/* Reports that one of so many equal tasks is done. Any thread may call it. */
static inline void effort_report(const struct effort *effort, size_t tasks)
{
    progress_add(effort->progress, effort->portion / (double)tasks);
}

/* The numbers from `first` up to `end`. */
struct range {
    uint64_t first, end;
};

/* One of `count` consecutive pieces of a range, whose lengths differ by at most 1. */
static inline struct range range_cut(struct range range, size_t index, size_t count)
{
    const unsigned __int128 length = range.end - range.first;
    return (struct range){range.first + (uint64_t)(length * index / count),
                          range.first + (uint64_t)(length * (index + 1) / count)};
}
