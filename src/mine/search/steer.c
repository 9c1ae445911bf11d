#include "mine/explore/steer.h"

#include <assert.h>

#include "mine/field/tally.h"

/* A drift without limit was up to three times as slow on 50x50 boards. */
enum { DRIFT = 16, FIRST_CONFLICTS = 50000, FURTHER_CONFLICTS = 5000 };

static void cover_all(struct region *region)
{
    region_clear(region);
    for (spot at = 0; at < region->field->size; at++)
        if (region->field->clues[at].open)
            region_add_clue(region, at, NULL);
    region->inner = region->cells.count;
}

static uint8_t first_value(const struct findings *findings, spot at)
{
    const struct cell cell = minefield_cell(findings->field, at);
    return grid_row(&findings->answer.mines, cell.row)[cell.col];
}

static void record(struct findings *findings, const struct sat *sat, uint8_t *model)
{
    const struct spots *cells = &findings->region.cells;
    sat_read_model(sat, model);
    findings_offer(findings, model);
    for (size_t i = 0; i < cells->count; i++)
        if (model[cells->items[i]] != first_value(findings, cells->items[i]))
            findings_raise(findings, cells->items[i], VARIES);
}

static void vary_cells(struct findings *findings, struct sat *sat, uint8_t *model)
{
    const struct spots *cells = &findings->region.cells;
    for (size_t i = 0; i < cells->count; i++) {
        const spot cell = cells->items[i];
        if (findings->standings[cell] == VARIES)
            continue;
        sat_assume(sat, sat_literal(sat, cell, !first_value(findings, cell)));
        if (findings_suffice(findings) || !sat_try(sat, FURTHER_CONFLICTS))
            return;
        record(findings, sat, model);
    }
}

bool steer_to_total(struct findings *findings)
{
    assert(findings->puzzle->has_total);
    struct region *region = &findings->region;
    cover_all(region);
    if (!region->inner)
        return false;
    struct sat *sat = sat_new(region, findings->layout);
    for (size_t i = 0; i < region->clues.count; i++)
        sat_add_clue(sat, region->clues.items[i], 0);
    const struct run wanted = findings_wanted(findings, &region->cells);
    tally_require(sat, region, findings->layout, wanted.low, wanted.high, DRIFT);

    uint8_t *model = findings_copy_layout(findings);
    if (sat_try(sat, FIRST_CONFLICTS)) {
        record(findings, sat, model);
        vary_cells(findings, sat, model);
    }
    sat_free(sat);
    free(findings->layout);
    findings->layout = model;
    return findings_suffice(findings);
}
