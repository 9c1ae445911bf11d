/* The ways to find a conflict, and to make one minimal. Lists of facts may hold marks. */
#pragma once

#include "mine/conflict/conflict.h"

/* A short fact has no more cells than a clue may. */
static inline bool is_short(const struct minefield *field, fact_id fact)
{
    return minefield_is_mark(field, fact) || minefield_fact(field, fact).open <= MOST_AROUND;
}

static inline bool are_short(const struct minefield *field, const struct ids *facts)
{
    for (size_t i = 0; i < facts->count; i++)
        if (!is_short(field, facts->items[i]))
            return false;
    return true;
}

/* The open cells of a fact or a mark. */
static inline struct walk cells_of_any(const struct minefield *field, fact_id fact)
{
    static const spot HERE = 0;
    if (!minefield_is_mark(field, fact))
        return minefield_cells(field, fact);
    const spot cell = mark_cell(field, fact);
    return (struct walk){.mask = minefield_is_open(field, cell), .centre = cell, .offsets = &HERE};
}

/* Each of the next three makes a conflict minimal, or leaves a list be if it is none. */

/* By CaDiCaL, with a switch for each fact. For short facts, without the total. `supposed` is 0, or
 * a mark that holds besides. The last facts are tried first. */
bool core_minimise(struct region *region, fact_id supposed, struct ids *facts);

/* For any facts, at the cost of about one search for each that stays. The last are tried first.
 * `start` is NULL, or a layout that meets all but the total, from which each search then begins. */
bool deletion_minimise(const struct minefield *field, const struct grid *start, struct ids *facts,
                       struct gauge *gauge);

/* In one pass, in time linear in the conflict's length but exponential in its width. With
 * `with_total` the total holds besides, and must fit the open cells. A fact may be listed twice. */
enum frontier_result { FRONTIER_MINIMAL, FRONTIER_SOLVABLE, FRONTIER_TOO_WIDE };
enum frontier_result frontier_minimise(const struct minefield *field, bool with_total,
                                       struct ids *facts);

/* A minimal conflict without the total, in the smallest window around `trouble` that holds one. */
struct ids window_conflict(struct region *region, fact_id trouble, struct gauge *gauge);

/* Adds a minimal set of facts that gives a cell its value. False if there is none close by. */
bool window_prove(struct region *region, spot cell, uint8_t value, struct ids *proof);

/* The facts and marks that deduction used on its way to a contradiction, or none if it meets none.
 * Some can be spared. Ignores the total, and costs O(cells). */
struct ids window_trace(const struct minefield *field);

/* The next two are for a total that fits the open cells, and facts that have a layout without it.
 */

/* Sets `facts` to some on separate cells that hold many cells of one value. Returns whether that is
 * more than the total allows, and then none can be spared. */
bool packing_conflict(const struct minefield *field, uint8_t value, struct ids *facts);

/* Adds to such a packing until it requires as many cells of that value as all facts do, with few
 * facts that overlap little. False if that takes facts that lie far apart. */
bool sparse_extend(struct region *region, uint8_t value, struct ids *facts);
