#include "mine/guess/strip.h"

#include "mine/count/diagram.h"

/* Nodes in a layer. So many cost about what CaDiCaL does for a cell. */
enum { WIDEST = 1024 };

/* Returns 0, or the first cell that no path gets past. */
static spot follow_any_path(const struct diagram *diagram, uint8_t *layout)
{
    const spot *cells = diagram->cells.items, *ends = diagram->ends.items;
    const size_t layers = diagram->cells.count;
    for (size_t layer = 0; layer < layers; layer++)
        if (ends[layer] == (layer + 1 < layers ? ends[layer + 1] : diagram->nodes))
            return cells[layer];
    bool *leads_on = alloc_zeroed(diagram->nodes, sizeof *leads_on);
    size_t node = diagram->nodes - 1;
    leads_on[node] = true;
    while (--node != DEAD_END)
        leads_on[node] = leads_on[diagram->next[node][0]] || leads_on[diagram->next[node][1]];
    node = ROOT;
    for (size_t layer = 0; layer < layers; layer++) {
        layout[cells[layer]] = !leads_on[diagram->next[node][MINE_SAFE]];
        node = diagram->next[node][layout[cells[layer]]];
    }
    free(leads_on);
    return 0;
}

spot strip_mend(struct region *region, uint8_t *layout)
{
    const struct minefield *field = region->field;
    bool *tried = alloc_zeroed(field->size, sizeof *tried);
    spot trouble = 0;
    for (spot clue = 0; clue < field->size && !trouble; clue++) {
        if (tried[clue] || !minefield_excess(field, layout, clue))
            continue;
        region_clear(region);
        region_add_clue(region, clue, NULL);
        region_grow(region, SIZE_MAX, NULL);
        for (size_t i = 0; i < region->clues.count; i++)
            tried[region->clues.items[i]] = true;
        struct diagram diagram = diagram_new(WIDEST, SIZE_MAX);
        diagram_append(&diagram, schedule_greedily(region, NULL));
        if (!diagram.too_wide)
            trouble = follow_any_path(&diagram, layout);
        diagram_free(&diagram);
    }
    free(tried);
    return trouble;
}
