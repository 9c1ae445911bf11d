#include "mine/search/findings.h"

#include <assert.h>
#include <string.h>

#include "base/util.h"

int64_t findings_shortfall(const struct findings *findings, const uint8_t *layout)
{
    const spot size = findings->field->size;
    int64_t shortfall = (int64_t)min_size(findings->field->total, size);
    for (spot at = 0; at < size; at++)
        shortfall -= layout[at];
    return shortfall;
}

struct run findings_wanted(const struct findings *findings, const struct ids *cells)
{
    if (!findings->field->has_total)
        return (struct run){0, (int32_t)cells->count};
    int64_t most = findings_shortfall(findings, findings->layout);
    for (size_t i = 0; i < cells->count; i++)
        most += findings->layout[cells->items[i]];
    return (struct run){(int32_t)(most - findings->isolated), (int32_t)most};
}

uint8_t *findings_copy_layout(const struct findings *findings)
{
    return memcpy(alloc_array(findings->field->size, 1), findings->layout, findings->field->size);
}

bool findings_can_absorb(const struct findings *findings, int64_t shortfall)
{
    return !findings->field->has_total || (shortfall >= 0 && shortfall <= findings->isolated);
}

/* The layout, with mines in the isolated cells from the `first` to before the `end`. */
static struct grid whole_grid(const struct findings *findings, const uint8_t *layout, int64_t first,
                              int64_t end)
{
    const struct plane *plane = &findings->field->plane;
    const struct grid grid = plane_grid(plane, layout);
    int64_t seen = 0;
    for (size_t row = 0; row < grid.rows; row++) {
        const spot start = plane_row(plane, row);
        for (size_t col = 0; col < grid.cols && seen < end; col++)
            if (findings->standings[start + col] == ISOLATED)
                grid_row(&grid, row)[col] = seen++ >= first;
    }
    return grid;
}

static void add_if_new(struct findings *findings, const uint8_t *layout, int64_t first, int64_t end)
{
    struct solutions *found = &findings->solutions;
    if (found->verdict == MINE_MULTIPLE)
        return;
    struct grid grid = whole_grid(findings, layout, first, end);
    if (found->mines.cells && memcmp(found->mines.cells, grid.cells, grid_area(&grid)) == 0)
        grid_free(&grid);
    else
        solutions_add(found, grid, GOAL_VERDICT);
}

void findings_offer(struct findings *findings, const uint8_t *layout)
{
    const bool has_total = findings->field->has_total;
    const int64_t mines = has_total ? findings_shortfall(findings, layout) : 0;
    if (!findings_can_absorb(findings, mines))
        return;
    if (findings->solutions.verdict == MINE_NONE)
        findings->isolated_mines = mines;
    add_if_new(findings, layout, 0, mines);
    if (mines < findings->isolated && (mines > 0 || !has_total)) {
        add_if_new(findings, layout, has_total, mines + 1);
        findings->isolated_vary = true;
    }
    findings->isolated_vary |= mines != findings->isolated_mines;
}

static bool varies(const struct findings *findings, spot cell)
{
    const uint8_t standing = findings->standings[cell];
    return standing == VARIES || (standing == ISOLATED && findings->isolated_vary);
}

size_t findings_in_doubt(const struct findings *findings)
{
    size_t count = 0;
    for (spot at = 0; findings->field->open && at < findings->field->size; at++)
        count += minefield_is_open(findings->field, at) && !varies(findings, at);
    return count;
}

bool findings_have_move(const struct findings *findings)
{
    return findings->goal == GOAL_MOVE && findings->any_proved &&
           findings->solutions.verdict != MINE_NONE;
}

bool findings_suffice(const struct findings *findings)
{
    const enum mine_verdict verdict = findings->solutions.verdict;
    if (verdict == MINE_NONE)
        return false;
    return findings->goal == GOAL_LAYOUT ||
           (findings->goal == GOAL_VERDICT && verdict == MINE_MULTIPLE) ||
           findings_have_move(findings) || !findings_in_doubt(findings);
}

/* Right once every cell that can vary is known to. With a move, it has only the proved cells. */
static struct grid forced_cells(const struct findings *findings)
{
    const bool early = findings_have_move(findings);
    struct grid forced = grid_copy(&findings->solutions.mines);
    for (size_t row = 0; row < forced.rows; row++) {
        spot at = plane_row(&findings->field->plane, row);
        for (size_t col = 0; col < forced.cols; col++, at++)
            if (early ? minefield_is_open(findings->field, at) : varies(findings, at))
                grid_row(&forced, row)[col] = MINE_UNKNOWN;
    }
    return forced;
}

void findings_prove(struct findings *findings, spot cell)
{
    assert(findings->standings[cell] == UNDECIDED);
    deduce_from(findings->deducer, cell, findings->layout[cell]);
    assert(!findings->deducer->contradiction);
    findings->any_proved = true;
}

struct findings findings_new(enum goal goal, struct deducer *deducer, uint8_t *layout,
                             struct gauge *gauge)
{
    const struct minefield *field = deducer->field;
    struct findings findings = {goal,          field,
                                deducer,       region_new(field),
                                layout,        .standings = alloc_zeroed(field->size, 1),
                                .gauge = gauge};
    for (spot at = 0; field->open && at < field->size; at++) {
        if (minefield_is_open(field, at) && !walk_first(minefield_facts(field, at))) {
            layout[at] = MINE_SAFE;
            findings.standings[at] = ISOLATED;
            findings.isolated++;
        }
    }
    findings_offer(&findings, layout);
    return findings;
}

struct solutions findings_conclude(struct findings *findings)
{
    if (findings->goal >= GOAL_MOVE && findings->solutions.verdict != MINE_NONE)
        findings->solutions.forced = forced_cells(findings);
    free(findings->standings);
    free(findings->layout);
    region_free(&findings->region);
    return findings->solutions;
}
