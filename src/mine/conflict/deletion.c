#include "mine/conflict/methods.h"

#include <string.h>

#include "base/util.h"
#include "mine/search/search.h"

/* Whether the first `count` facts conflict. */
static bool conflicts(const struct minefield *field, const struct grid *start,
                      const struct ids *facts, size_t count)
{
    struct minefield part = minefield_part(field, facts->items, count);
    const bool solvable = search_is_solvable(&part, start, &(fact_id){0});
    minefield_free(&part);
    return !solvable;
}

/* Facts go from the end in batches, which double while they can be spared and halve when not. One
 * that must stay moves to the start. */
bool deletion_minimise(const struct minefield *field, const struct grid *start, struct ids *facts,
                       struct gauge *gauge)
{
    const size_t all = facts->count;
    if (!conflicts(field, start, facts, all))
        return false;
    for (size_t kept = 0, batch = 1; kept < facts->count;) {
        batch = min_size(batch, facts->count - kept);
        if (conflicts(field, start, facts, facts->count - batch)) {
            facts->count -= batch;
            batch *= 2;
        } else if (batch > 1) {
            batch /= 2;
        } else {
            const fact_id needed = facts->items[facts->count - 1];
            memmove(facts->items + 1, facts->items, (facts->count - 1) * sizeof needed);
            facts->items[0] = needed;
            kept++;
        }
        gauge_reach(gauge, all - facts->count + kept, all);
    }
    return true;
}
