#include "mine/search/repair.h"

#include "base/alloc.h"
#include "mine/search/sat.h"

enum { FIRST_LIMIT = 128, GROWTH = 3 };

enum outcome { MENDED, TOO_SMALL, IMPOSSIBLE };

/* The switches of the unmet clues that a region still tries to meet, the one that it must first. */
struct wishes {
    int *switches;
    size_t count;
};

static bool solve_with(struct sat *sat, const struct wishes *wishes)
{
    for (size_t i = 0; i < wishes->count; i++)
        sat_assume(sat, wishes->switches[i]);
    return sat_solve(sat);
}

/* Gives up the furthest wish that a failure blames. False if that is the first. */
static bool give_up_a_wish(const struct sat *sat, struct wishes *wishes)
{
    size_t blamed = wishes->count - 1;
    while (blamed && !sat_blames(sat, wishes->switches[blamed]))
        blamed--;
    if (!blamed)
        return false;
    for (wishes->count--; blamed < wishes->count; blamed++)
        wishes->switches[blamed] = wishes->switches[blamed + 1];
    return true;
}

static enum outcome grant(struct sat *sat, struct wishes *wishes)
{
    do {
        sat_hold_rim(sat);
        if (solve_with(sat, wishes))
            return MENDED;
        if (!sat_blames_rim(sat))
            return IMPOSSIBLE;
    } while (give_up_a_wish(sat, wishes));
    return solve_with(sat, wishes) ? TOO_SMALL : IMPOSSIBLE;
}

/* Meets `target` and what other unmet clues it can, and keeps all met clues met. */
static enum outcome mend(const struct region *region, uint8_t *layout, spot target)
{
    struct sat *sat = sat_new(region, layout);
    struct wishes wishes = {alloc_array(region->clues.count, sizeof(int)), 1};
    for (size_t i = 0; i < region->clues.count; i++) {
        const spot clue = region->clues.items[i];
        const int condition = board_excess(region->board, layout, clue) ? sat_switch(sat) : 0;
        sat_add_clue(sat, clue, condition);
        if (condition)
            wishes.switches[clue == target ? 0 : wishes.count++] = condition;
    }
    const enum outcome outcome = grant(sat, &wishes);
    for (size_t i = 0; outcome == MENDED && i < region->inner; i++)
        layout[region->cells.items[i]] = sat_value(sat, region->cells.items[i]);
    free(wishes.switches);
    sat_free(sat);
    return outcome;
}

spot repair(struct region *region, uint8_t *layout)
{
    const struct board *board = region->board;
    for (size_t limit = FIRST_LIMIT, left = 1; left; limit *= GROWTH) {
        left = 0;
        for (spot clue = 0; clue < board->size; clue++) {
            if (!board_excess(board, layout, clue))
                continue;
            region_move(region, clue + board->around[__builtin_ctz(board->clues[clue].open)], limit,
                        NULL);
            const enum outcome outcome = mend(region, layout, clue);
            if (outcome == IMPOSSIBLE)
                return clue;
            left += outcome == TOO_SMALL;
        }
    }
    return 0;
}
