/* Sets of mine counts, as runs of consecutive numbers. Sums over many cells leave few gaps, so most
 * sets are a single run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct run {
    int32_t low, high; /* both included */
};

/* Holds the runs of many sets, which never change once made. Start from the zero value. */
struct run_pool {
    struct run *runs;
    size_t count, capacity;
};

/* The pool's runs from `first`, in order and with gaps between, each moved up by `shift`. The zero
 * value is the empty set. */
struct count_set {
    uint32_t first, size;
    int32_t shift;
};

struct count_set counts_range(struct run_pool *pool, struct run range);
struct count_set counts_union(struct run_pool *pool, struct count_set a, struct count_set b);
bool counts_meet(const struct run_pool *pool, struct count_set a, struct count_set b);

/* The member of a non-empty set that is nearest to `target`, among those in `range` if any are. */
int32_t counts_nearest(const struct run_pool *pool, struct count_set set, int32_t target,
                       struct run range);

bool counts_has(const struct run_pool *pool, struct count_set set, int32_t count);

static inline struct count_set counts_plus(struct count_set set, int32_t shift)
{
    set.shift += shift;
    return set;
}
