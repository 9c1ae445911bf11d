/* A window is the facts within some steps of a place, where a step goes from a cell to its facts
 * and on to their cells. It lists them nearest first, so that the furthest are the first to be
 * spared. */
#include "mine/conflict/methods.h"

#include "mine/field/deduce.h"

/* With a switch for each fact, CaDiCaL takes quadratic time over a long chain of them. What follows
 * from the clues of a random board does so well within this many steps. */
enum { NEARBY = 12 };

struct window {
    struct region *region; /* scratch space */
    fact_id centre;        /* a fact, or a mark that need not be there */
    bool short_only;
    struct ids facts;
    bool is_whole; /* more steps would add nothing */
};

static void take_fact(struct window *window, fact_id fact)
{
    struct region *region = window->region;
    if (region->has_fact[fact] || (window->short_only && !is_short(region->field, fact)))
        return;
    region_add_fact(region, fact);
    ids_add(&window->facts, fact);
}

static void open_window(struct window *window, size_t steps)
{
    struct region *region = window->region;
    const struct minefield *field = region->field;
    region_clear(region);
    window->facts.count = 0;
    if (minefield_is_mark(field, window->centre))
        region_add_cell(region, mark_cell(field, window->centre));
    else
        take_fact(window, window->centre);
    for (size_t step = 0, marked = 0;; step++) {
        while (marked < region->cells.count)
            minefield_add_marks(field, region->cells.items[marked++], &window->facts);
        window->is_whole = !region_has_rim(region);
        if (step == steps || window->is_whole)
            return;
        for (; region->inner < marked; region->inner++)
            for (struct walk fact = minefield_facts(field, region->cells.items[region->inner]);
                 walk_on(&fact);)
                take_fact(window, fact.at);
    }
}

/* Widens the window from `steps` to at most `widest`, until it holds a conflict, with its centre if
 * that is `supposed`. Its facts are then a minimal one. */
static bool search_outwards(struct window *window, bool supposed, size_t steps, size_t widest,
                            struct gauge *gauge)
{
    window->is_whole = false;
    for (; steps <= widest && !window->is_whole; steps += 1 + steps / 2) {
        open_window(window, steps);
        if (are_short(window->region->field, &window->facts)
                ? core_minimise(window->region, supposed ? window->centre : 0, &window->facts)
                : deletion_minimise(window->region->field, NULL, &window->facts, gauge))
            return true;
    }
    return false;
}

struct ids window_trace(const struct minefield *field)
{
    struct minefield copy = minefield_copy(field);
    struct deducer deducer = deduce_new(&copy);
    deducer.pairs = true;
    deduce_run(&deducer);
    struct ids facts = {0}, cells = {0};
    if (deducer.contradiction)
        deduce_trace(&deducer, 0, &facts, &cells);
    for (size_t i = 0; i < cells.count; i++) {
        minefield_add_marks(field, cells.items[i], &facts);
        if (field->safe_clues && minefield_is_shown(field, cells.items[i]))
            ids_add(&facts, cells.items[i]);
    }
    ids_sort(&facts);
    free(cells.items);
    deduce_free(&deducer);
    minefield_free(&copy);
    return facts;
}

/* Looks for a conflict that is long but narrow: along the deductions that led to it, or in windows
 * for as long as those are narrow themselves. */
static bool find_chain(struct window *window, struct gauge *gauge)
{
    const struct minefield *field = window->region->field;
    free(window->facts.items);
    window->facts = window_trace(field);
    if (!are_short(field, &window->facts))
        return deletion_minimise(field, NULL, &window->facts, gauge);
    enum frontier_result result = frontier_minimise(field, false, &window->facts);
    window->is_whole = false;
    for (size_t steps = 2 * (size_t)NEARBY; result != FRONTIER_MINIMAL && !window->is_whole;
         steps *= 4) {
        open_window(window, steps);
        result = frontier_minimise(field, false, &window->facts);
        window->is_whole |= result == FRONTIER_TOO_WIDE;
    }
    return result == FRONTIER_MINIMAL;
}

struct ids window_conflict(struct region *region, fact_id trouble, struct gauge *gauge)
{
    struct window window = {region, trouble, .short_only = true};
    if (search_outwards(&window, false, 0, NEARBY, gauge) || find_chain(&window, gauge))
        return window.facts;
    window.short_only = false;
    search_outwards(&window, false, minefield_has_lists(region->field) ? 1 : NEARBY, SIZE_MAX,
                    gauge);
    return window.facts;
}

bool window_prove(struct region *region, spot cell, uint8_t value, struct ids *proof)
{
    struct window window = {region, minefield_mark(region->field, cell, !value),
                            .short_only = true};
    const bool proved = search_outwards(&window, true, 1, NEARBY, NULL);
    for (size_t i = 0; proved && i < window.facts.count; i++)
        ids_add(proof, window.facts.items[i]);
    free(window.facts.items);
    return proved;
}
