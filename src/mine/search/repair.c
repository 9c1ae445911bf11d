#include "mine/search/first_layout.h"

#include "base/alloc.h"
#include "mine/field/sat.h"

/* Cells in a region. Starts from 64 to 400, and factors from 3 to 5, measured about the same. */
enum { FIRST_LIMIT = 128, GROWTH = 4 };

enum mending { MENDED, TOO_SMALL, IMPOSSIBLE };

/* The switches of the unmet facts that a region still tries to meet, the one that it must first. */
struct assumptions {
    int *switches;
    size_t count;
};

static bool solve_with(struct sat *sat, const struct assumptions *assumptions)
{
    for (size_t i = 0; i < assumptions->count; i++)
        sat_assume(sat, assumptions->switches[i]);
    return sat_solve(sat);
}

/* Drops the furthest assumption that a failure blames. False if that is the first. */
static bool drop_assumption(const struct sat *sat, struct assumptions *assumptions)
{
    size_t blamed = assumptions->count - 1;
    while (blamed && !sat_blames(sat, assumptions->switches[blamed]))
        blamed--;
    if (!blamed)
        return false;
    for (assumptions->count--; blamed < assumptions->count; blamed++)
        assumptions->switches[blamed] = assumptions->switches[blamed + 1];
    return true;
}

static enum mending solve_or_relax(struct sat *sat, struct assumptions *assumptions)
{
    do {
        sat_hold_rim(sat);
        if (solve_with(sat, assumptions))
            return MENDED;
        if (!sat_blames_rim(sat))
            return IMPOSSIBLE;
    } while (drop_assumption(sat, assumptions));
    return solve_with(sat, assumptions) ? TOO_SMALL : IMPOSSIBLE;
}

/* Meets `target` and what other unmet facts it can, and keeps all met facts met. */
static enum mending mend(const struct region *region, uint8_t *layout, fact_id target)
{
    struct sat *sat = sat_new(region, layout);
    struct assumptions assumptions = {alloc_array(region->facts.count, sizeof(int)), 1};
    for (size_t i = 0; i < region->facts.count; i++) {
        const fact_id fact = region->facts.items[i];
        const int condition =
            minefield_misses(region->field, layout, fact) ? sat_new_variables(sat, 1) : 0;
        sat_add_fact(sat, fact, condition);
        if (condition)
            assumptions.switches[fact == target ? 0 : assumptions.count++] = condition;
    }
    const enum mending outcome = solve_or_relax(sat, &assumptions);
    if (outcome == MENDED)
        sat_read_model(sat, layout);
    free(assumptions.switches);
    sat_free(sat);
    return outcome;
}

/* Gives each unmet fact a region of `limit` cells. One that is too small puts off the facts near
 * its middle, so that a pass encodes each part of the board only a few times. */
static enum mending mend_all(struct region *region, uint8_t *layout, size_t limit,
                             struct gauge *gauge, fact_id *target)
{
    const struct minefield *field = region->field;
    bool *put_off = alloc_zeroed(field->facts, sizeof(bool));
    enum mending worst = MENDED;
    for (fact_id fact = 0; fact < field->facts && worst != IMPOSSIBLE; fact++) {
        if (!minefield_misses(field, layout, fact) || put_off[fact])
            continue;
        gauge_reach(gauge, fact, 2 * (size_t)field->facts); /* probing is the second half */
        region_surround(region, walk_first(minefield_cells(field, fact)), limit);
        const enum mending outcome = mend(region, layout, fact);
        if (outcome == MENDED)
            continue;
        for (size_t i = 0; i < region->facts.count / 2; i++)
            put_off[region->facts.items[i]] = true;
        worst = outcome;
        *target = fact;
    }
    free(put_off);
    return worst;
}

fact_id repair_layout(struct region *region, uint8_t *layout, struct gauge *gauge)
{
    fact_id target = 0;
    enum mending outcome = TOO_SMALL;
    for (size_t limit = FIRST_LIMIT; outcome == TOO_SMALL; limit *= GROWTH)
        outcome = mend_all(region, layout, limit, gauge, &target);
    return outcome == IMPOSSIBLE ? target : 0;
}
