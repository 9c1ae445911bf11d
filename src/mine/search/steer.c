#include "mine/search/findings.h"

#include <assert.h>

#include "mine/field/sat.h"

/* A drift without limit was up to three times as slow on 50x50 boards. */
enum { DRIFT = 16, FIRST_CONFLICTS = 50000, FURTHER_CONFLICTS = 5000 };

/* A cell may have lost all its facts since the search began, and is still not isolated. */
static void cover_all(struct findings *findings)
{
    struct region *region = &findings->region;
    region_clear(region);
    for (fact_id fact = 0; fact < region->field->facts; fact++)
        if (minefield_binds(region->field, fact))
            region_add_fact(region, fact);
    for (spot at = 0; at < region->field->size; at++)
        if (minefield_is_open(region->field, at) && findings->standings[at] != ISOLATED)
            region_add_cell(region, at);
    region->inner = region->cells.count;
}

static uint8_t first_value(const struct findings *findings, spot at)
{
    const struct cell cell = plane_cell(&findings->field->plane, at);
    return grid_row(&findings->solutions.mines, cell.row)[cell.col];
}

static void record(struct findings *findings, const struct sat *sat, uint8_t *model)
{
    const struct ids *cells = &findings->region.cells;
    sat_read_model(sat, model);
    findings_offer(findings, model);
    for (size_t i = 0; i < cells->count; i++)
        if (model[cells->items[i]] != first_value(findings, cells->items[i]))
            findings_raise(findings, cells->items[i], VARIES);
}

static void vary_cells(struct findings *findings, struct sat *sat, uint8_t *model)
{
    const struct ids *cells = &findings->region.cells;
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
    assert(findings->field->has_total);
    struct region *region = &findings->region;
    cover_all(findings);
    if (!region->inner)
        return false;
    struct sat *sat = sat_new(region, findings->layout);
    sat_add_facts(sat);
    const struct run wanted = findings_wanted(findings, &region->cells);
    sat_add_total(sat, wanted.low, wanted.high, DRIFT);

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
