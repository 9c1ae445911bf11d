/* A flip that works with the rim held works on the whole board, and one that fails with the rim let
 * go fails on the whole board. A cell with neither result waits for a larger region. */
#include "mine/search/findings.h"

#include <string.h>

#include "base/alloc.h"
#include "mine/field/sat.h"

/* Cells in a region. Starting from 64 was up to twice as slow on 100x100 boards. */
enum { FIRST_LIMIT = 256, GROWTH = 4 };

struct prober {
    struct findings *findings;
    int64_t shortfall; /* of the findings' layout */
    bool *put_off;     /* by spot: until the regions grow */
    bool any_put_off, done;
};

static void record_model(struct prober *prober, const struct sat *sat)
{
    struct findings *findings = prober->findings;
    const spot *cells = findings->region.cells.items;
    const size_t count = findings->region.inner;
    int64_t shortfall = prober->shortfall;
    for (size_t i = 0; findings->field->has_total && i < count; i++)
        shortfall -= sat_value(sat, cells[i]) - findings->layout[cells[i]];
    const bool solves = findings_can_absorb(findings, shortfall);
    const enum standing standing =
        solves && findings_can_absorb(findings, prober->shortfall) ? VARIES : LOOSE;
    for (size_t i = 0; i < count; i++)
        if (findings->standings[cells[i]] < standing &&
            sat_value(sat, cells[i]) != findings->layout[cells[i]])
            findings_raise(findings, cells[i], standing);
    if (solves && findings->solutions.verdict != MINE_MULTIPLE) {
        uint8_t *model = findings_copy_layout(findings);
        sat_read_model(sat, model);
        findings_offer(findings, model);
        free(model);
        prober->done = findings_suffice(findings);
    }
}

/* No region of this size can prove a cell that flips once the rim is let go. */
static void put_off_flipped(struct prober *prober, const struct sat *sat)
{
    const struct region *region = &prober->findings->region;
    for (size_t i = 0; i < region->inner; i++) {
        const spot cell = region->cells.items[i];
        prober->put_off[cell] |= sat_value(sat, cell) != prober->findings->layout[cell];
    }
    prober->any_put_off = true;
}

static void probe(struct prober *prober, struct sat *sat, spot cell)
{
    const int flipped = sat_literal(sat, cell, !prober->findings->layout[cell]);
    sat_assume(sat, flipped);
    sat_hold_rim(sat);
    if (sat_solve(sat)) {
        record_model(prober, sat);
        return;
    }
    if (sat_blames_rim(sat)) {
        sat_assume(sat, flipped);
        if (sat_solve(sat)) {
            put_off_flipped(prober, sat);
            return;
        }
    }
    sat_add_literal(sat, -flipped, 0);
    findings_prove(prober->findings, cell);
}

static bool is_due(const struct prober *prober, spot cell)
{
    return !prober->done && findings_is(prober->findings, cell, UNDECIDED) &&
           !prober->put_off[cell];
}

/* Cells close to the rim are left to regions of their own. */
static void probe_around(struct prober *prober, spot seed, size_t limit)
{
    struct region *region = &prober->findings->region;
    region_surround(region, seed, limit);
    struct sat *sat = sat_new(region, prober->findings->layout);
    sat_add_facts(sat);
    const size_t central = region_has_rim(region) ? region->inner * 3 / 4 : region->inner;
    for (size_t i = 0; i < central; i++)
        if (is_due(prober, region->cells.items[i]))
            probe(prober, sat, region->cells.items[i]);
    sat_free(sat);
    prober->done |= findings_have_move(prober->findings);
}

bool probe_cells(struct findings *findings)
{
    const spot size = findings->field->size;
    struct prober prober = {findings, findings_shortfall(findings, findings->layout),
                            alloc_array(size, sizeof(bool)), .any_put_off = true};
    for (size_t limit = FIRST_LIMIT; prober.any_put_off; limit *= GROWTH) {
        memset(prober.put_off, false, size);
        prober.any_put_off = false;
        for (spot cell = 0; cell < size; cell++)
            if (is_due(&prober, cell)) {
                gauge_reach(findings->gauge, (size_t)size + cell, 2 * (size_t)size);
                probe_around(&prober, cell, limit);
            }
    }
    free(prober.put_off);
    return !findings->field->has_total || findings_suffice(findings);
}
