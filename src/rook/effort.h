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

/* The task that has this turn among `count`, a power of 2, by Fibonacci hashing. Where tasks differ
 * in work by the bits of their numbers, any range of turns is then an even sample of them. */
static inline uint64_t scramble(uint64_t turn, uint64_t count)
{
    const uint64_t golden = (uint64_t)((unsigned __int128)count * 0x9e3779b97f4a7c15 >> 64);
    return turn * (golden | 1) & (count - 1);
}
