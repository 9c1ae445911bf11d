/* A packing settles the mines of most of the board. Any other forced cell gets a small proof of its
 * own, unless its value can only help. Cells that are not forced keep all their facts, with proofs
 * for the forced cells that those count. */
#include "mine/conflict/methods.h"

#include "mine/search/search.h"

enum need { IF_COUNTED, NEVER, ALWAYS };

static void set_needs(const struct minefield *field, fact_id fact, uint8_t *needs, enum need need)
{
    for (struct walk cell = cells_of_any(field, fact); walk_on(&cell);)
        needs[cell.at] = (uint8_t)need;
}

static bool counts_unforced(const struct minefield *field, fact_id fact, const uint8_t *forced)
{
    for (struct walk cell = cells_of_any(field, fact); walk_on(&cell);)
        if (forced[cell.at] == MINE_UNKNOWN)
            return true;
    return false;
}

/* The backbone without the total, by spot. */
static uint8_t *find_forced(const struct minefield *field)
{
    struct minefield without_total = minefield_copy(field);
    without_total.has_total = false;
    struct solutions solutions = search_solve(&without_total, GOAL_FORCED, NULL);
    uint8_t *forced = alloc_zeroed(field->size, 1);
    plane_scatter(&field->plane, solutions.forced.cells, forced, 1);
    solutions_free(&solutions);
    minefield_free(&without_total);
    return forced;
}

bool sparse_extend(struct region *region, uint8_t value, struct ids *facts)
{
    const struct minefield *field = region->field;
    uint8_t *forced = find_forced(field), *needs = alloc_zeroed(field->size, 1);
    for (size_t i = 0; i < facts->count; i++)
        set_needs(field, facts->items[i], needs, NEVER);
    const struct ids all = minefield_all_given(field);
    for (size_t i = 0; i < all.count; i++)
        if (counts_unforced(field, all.items[i], forced)) {
            ids_add(facts, all.items[i]);
            set_needs(field, all.items[i], needs, ALWAYS);
        }
    bool proved = true;
    for (spot at = 0; proved && at < field->size; at++)
        if (minefield_is_open(field, at) && forced[at] != MINE_UNKNOWN &&
            (needs[at] == ALWAYS || (needs[at] == IF_COUNTED && forced[at] == value)))
            proved = window_prove(region, at, forced[at], facts);
    free(all.items);
    free(needs);
    free(forced);
    return proved;
}
