#include "mine/search/first_layout.h"

#include "mine/diagram/diagram.h"

/* Nodes in a layer. So many cost about what CaDiCaL does for a cell. */
enum { WIDEST = 1024 };

static void follow_any_path(struct diagram *diagram, uint8_t *layout)
{
    diagram_trim(diagram);
    for (size_t layer = 0, node = ROOT; layer < diagram->cells.count; layer++) {
        const bool is_mine = diagram->next[node][MINE_SAFE] == DEAD_END;
        layout[diagram->cells.items[layer]] = is_mine;
        node = diagram->next[node][is_mine];
    }
}

fact_id strip_mend(struct region *region, uint8_t *layout)
{
    const struct minefield *field = region->field;
    bool *tried = alloc_zeroed(field->facts, sizeof *tried);
    fact_id trouble = 0;
    for (fact_id fact = 0; fact < field->facts && !trouble; fact++) {
        if (tried[fact] || !minefield_misses(field, layout, fact))
            continue;
        region_move(region, walk_first(minefield_cells(field, fact)), SIZE_MAX, NULL);
        for (size_t i = 0; i < region->facts.count; i++)
            tried[region->facts.items[i]] = true;
        struct diagram diagram = diagram_new(WIDEST, SIZE_MAX);
        diagram_append(&diagram, schedule_greedily(region, NULL));
        if (diagram.has_no_path)
            trouble =
                walk_first(minefield_facts(field, diagram.cells.items[diagram.cells.count - 1]));
        else if (!diagram.too_wide)
            follow_any_path(&diagram, layout);
        diagram_free(&diagram);
    }
    free(tried);
    return trouble;
}
