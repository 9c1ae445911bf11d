/* Conflicts with the total that need no search: facts about separate cells, which together hold
 * more mines than the total, or more safe cells than it leaves. */
#include "mine/conflict/methods.h"

#include <string.h>

struct packing {
    const struct minefield *field;
    uint8_t value;  /* of the cells that are counted */
    size_t allowed; /* how many of them the total allows */
    bool *covered;  /* by spot */
    struct ids facts;
    size_t held; /* by those facts */
};

/* The fewest cells of the counted value that a fact holds. */
static int32_t weight_of(const struct packing *packing, fact_id fact)
{
    const struct fact left = minefield_fact(packing->field, fact);
    return left.open - (packing->value == MINE_PRESENT ? left.safes : left.mines);
}

/* Takes a fact if all its cells are uncovered. Returns whether the total is then exceeded. */
static bool try_fact(struct packing *packing, fact_id fact, int32_t weight)
{
    const struct walk cells = cells_of_any(packing->field, fact);
    if (!walk_first(cells) || walk_mines(cells, (const uint8_t *)packing->covered))
        return false;
    for (struct walk cell = cells; walk_on(&cell);)
        packing->covered[cell.at] = true;
    ids_add(&packing->facts, fact);
    packing->held += (size_t)weight;
    return packing->held > packing->allowed;
}

/* Picks the clues that tile the plane if they count crosses, or blocks, which can also fit the
 * board. For other shapes it is merely a second try. */
static bool is_tile(const struct minefield *field, fact_id fact)
{
    if (fact >= field->size)
        return true;
    const struct cell at = plane_cell(&field->plane, fact);
    if (__builtin_popcount(field->stencil.mask) == 5)
        return (at.col + 2 * at.row) % 5 == 0;
    return at.row % 3 == (field->plane.rows % 3 == 0) && at.col % 3 == (field->plane.cols % 3 == 0);
}

/* The heaviest facts come first, so none of those taken can be spared. */
static bool pack_facts(struct packing *packing, bool only_tiles)
{
    const struct minefield *field = packing->field;
    memset(packing->covered, false, field->size);
    packing->facts.count = packing->held = 0;
    for (int32_t weight = INT32_MAX, lighter = 0; weight; weight = lighter, lighter = 0)
        for (fact_id fact = 0; fact < field->facts; fact++) {
            const int32_t own = weight_of(packing, fact);
            lighter = own < weight && own > lighter ? own : lighter;
            if (own == weight && (!only_tiles || is_tile(field, fact)) &&
                try_fact(packing, fact, weight))
                return true;
        }
    for (spot at = 0; field->marks && at < field->size; at++)
        if (field->marks[at] >> packing->value & 1 &&
            try_fact(packing, minefield_mark(field, at, packing->value), 1))
            return true;
    return false;
}

bool packing_conflict(const struct minefield *field, uint8_t value, struct ids *facts)
{
    const size_t mines = field->total - field->mines;
    struct packing packing = {field, value, value == MINE_PRESENT ? mines : field->open - mines,
                              .covered = alloc_array(field->size, sizeof(bool))};
    bool found = pack_facts(&packing, false);
    const size_t held_greedily = packing.held;
    found = found || pack_facts(&packing, true) ||
            (packing.held < held_greedily && pack_facts(&packing, false));
    *facts = packing.facts;
    free(packing.covered);
    return found;
}
