#include "mine/conflict/methods.h"

#include "mine/search/search.h"

/* Makes the facts a minimal conflict with the total, by searches. False if they are none at all. */
static bool delete_spare(const struct minefield *field, const struct grid *loose, struct ids *facts,
                         struct gauge *gauge)
{
    ids_add(facts, FACT_TOTAL);
    ids_sort(facts);
    return deletion_minimise(field, loose, facts, gauge);
}

/* The same in one pass. */
static enum frontier_result sweep_spare(const struct minefield *field, struct ids *facts)
{
    const enum frontier_result result = frontier_minimise(field, true, facts);
    if (result == FRONTIER_MINIMAL)
        ids_add(facts, FACT_TOTAL);
    return result;
}

static uint8_t value_in_excess(const struct minefield *field, const struct grid *layout)
{
    size_t mines = 0;
    for (size_t i = 0; i < grid_area(layout); i++)
        mines += layout->cells[i];
    return mines > field->total ? MINE_PRESENT : MINE_SAFE;
}

static struct ids refute_total(struct region *region, const struct grid *loose, struct gauge *gauge)
{
    const struct minefield *field = region->field;
    struct ids few = {0};
    const uint8_t value = value_in_excess(field, loose);
    if (field->total < field->mines || field->total - field->mines > field->open ||
        packing_conflict(field, value, &few)) {
        ids_add(&few, FACT_TOTAL);
        return few;
    }
    struct ids all = minefield_all_given(field);
    const enum frontier_result result = are_short(field, &all) && sparse_extend(region, value, &few)
                                            ? sweep_spare(field, &few)
                                            : FRONTIER_SOLVABLE;
    /* Searches among the few facts were up to 6 times as quick as among all. */
    if (result == FRONTIER_MINIMAL ||
        (result == FRONTIER_TOO_WIDE && delete_spare(field, loose, &few, gauge))) {
        free(all.items);
        return few;
    }
    free(few.items);
    if (result == FRONTIER_TOO_WIDE || sweep_spare(field, &all) != FRONTIER_MINIMAL)
        delete_spare(field, loose, &all, gauge);
    return all;
}

static struct ids refute_facts(struct region *region, struct gauge *gauge)
{
    struct minefield trial = minefield_copy(region->field);
    trial.has_total = false;
    fact_id trouble;
    search_is_solvable(&trial, NULL, &trouble);
    minefield_free(&trial);
    if (trouble)
        return window_conflict(region, trouble, gauge);
    /* Sums of lines or groups disagree. Those come last in the list, and are to be tried last. */
    struct ids facts = minefield_all_given(region->field);
    for (size_t i = 0, k = facts.count - 1; i < k; i++, k--) {
        const fact_id fact = facts.items[i];
        facts.items[i] = facts.items[k];
        facts.items[k] = fact;
    }
    deletion_minimise(region->field, NULL, &facts, gauge);
    return facts;
}

struct ids conflict_find(const struct minefield *field, const struct grid *loose,
                         struct gauge *gauge)
{
    struct region region = region_new(field);
    const struct ids facts =
        loose->cells ? refute_total(&region, loose, gauge) : refute_facts(&region, gauge);
    region_free(&region);
    return facts;
}

static bool minimise_with_total(const struct minefield *field, struct ids *facts)
{
    struct minefield part = minefield_part(field, facts->items, facts->count);
    struct minefield without_total = minefield_copy(&part), trial = minefield_copy(&part);
    without_total.has_total = false;
    struct solutions loose = search_solve(&without_total, GOAL_LAYOUT, NULL);
    const bool conflicts =
        !loose.mines.cells || !search_is_solvable(&trial, &loose.mines, &(fact_id){0});
    if (conflicts) {
        free(facts->items);
        *facts = conflict_find(&part, &loose.mines, NULL);
    }
    solutions_free(&loose);
    minefield_free(&trial);
    minefield_free(&without_total);
    minefield_free(&part);
    return conflicts;
}

bool conflict_minimise(struct region *region, struct ids *facts)
{
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i] == FACT_TOTAL)
            return minimise_with_total(region->field, facts);
    return are_short(region->field, facts) ? core_minimise(region, 0, facts)
                                           : deletion_minimise(region->field, NULL, facts, NULL);
}
