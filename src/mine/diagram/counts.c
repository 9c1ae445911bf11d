#include "mine/diagram/counts.h"

#include <assert.h>

#include "base/alloc.h"

static struct run front(const struct run_pool *pool, struct count_set set)
{
    const struct run run = pool->runs[set.first];
    return (struct run){run.low + set.shift, run.high + set.shift};
}

static struct run pop(const struct run_pool *pool, struct count_set *set)
{
    const struct run run = front(pool, *set);
    set->first++;
    set->size--;
    return run;
}

struct count_set counts_range(struct run_pool *pool, struct run range)
{
    if (pool->count == UINT32_MAX)
        alloc_fail();
    pool->runs = alloc_grow(pool->runs, &pool->capacity, pool->count + 1, sizeof range);
    pool->runs[pool->count] = range;
    return (struct count_set){(uint32_t)pool->count++, 1, 0};
}

static struct run pop_lower(const struct run_pool *pool, struct count_set *a, struct count_set *b)
{
    const bool from_a = !b->size || (a->size && front(pool, *a).low < front(pool, *b).low);
    return pop(pool, from_a ? a : b);
}

struct count_set counts_union(struct run_pool *pool, struct count_set a, struct count_set b)
{
    if (!a.size || !b.size)
        return a.size ? a : b;
    if (a.size == 1 && b.size == 1 && front(pool, a).low <= front(pool, b).low &&
        front(pool, a).high >= front(pool, b).high)
        return a;
    struct count_set both = counts_range(pool, pop_lower(pool, &a, &b));
    while (a.size || b.size) {
        const struct run next = pop_lower(pool, &a, &b);
        struct run *last = &pool->runs[pool->count - 1];
        if (next.low > last->high + 1)
            both.size += counts_range(pool, next).size;
        else if (next.high > last->high)
            last->high = next.high;
    }
    return both;
}

bool counts_meet(const struct run_pool *pool, struct count_set a, struct count_set b)
{
    while (a.size && b.size) {
        if (front(pool, a).high < front(pool, b).low)
            pop(pool, &a);
        else if (front(pool, b).high < front(pool, a).low)
            pop(pool, &b);
        else
            return true;
    }
    return false;
}

static int32_t clamp(int32_t count, struct run run)
{
    return count < run.low ? run.low : count > run.high ? run.high : count;
}

int32_t counts_nearest(const struct run_pool *pool, struct count_set set, int32_t target,
                       struct run range)
{
    assert(set.size);
    int32_t nearest = 0;
    int64_t least = INT64_MAX;
    while (set.size) {
        const int32_t count = clamp(target, pop(pool, &set));
        const int64_t outside = labs((long)count - clamp(count, range));
        const int64_t distance = (outside << 31) + labs((long)count - target);
        if (distance < least) {
            least = distance;
            nearest = count;
        }
    }
    return nearest;
}

bool counts_has(const struct run_pool *pool, struct count_set set, int32_t count)
{
    while (set.size)
        if (clamp(count, pop(pool, &set)) == count)
            return true;
    return false;
}
