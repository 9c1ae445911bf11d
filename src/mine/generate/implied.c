/* Asks CaDiCaL whether the clues fix some open cells. A change that works with the rim held works
 * on the whole board, and one that fails with the rim let go fails on the whole board. */
#include "mine/field/sat.h"
#include "mine/generate/draft.h"

/* Cells in a region. Most clues that are needed show it within the first. */
enum { FIRST_LIMIT = 32, GROWTH = 4 };

bool implied_cells(struct region *region, const uint8_t *layout, const spot *cells, size_t count)
{
    region_clear(region);
    for (size_t i = 0; i < count; i++)
        region_add_cell(region, cells[i]);
    for (size_t limit = FIRST_LIMIT;; limit *= GROWTH) {
        region_grow(region, limit, NULL);
        struct sat *sat = sat_new(region, layout);
        sat_add_facts(sat);
        int flips[MOST_AROUND];
        for (size_t i = 0; i < count; i++)
            flips[i] = sat_literal(sat, cells[i], !layout[cells[i]]);
        sat_add_clause(sat, flips, count);
        sat_hold_rim(sat);
        const bool varies = sat_solve(sat);
        const bool fixed = !varies && !(sat_blames_rim(sat) && sat_solve(sat));
        sat_free(sat);
        if (varies || fixed)
            return fixed;
    }
}
