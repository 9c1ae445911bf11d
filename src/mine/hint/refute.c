/* First as a player would: suppose the other value, deduce until two facts clash, and trace the
 * reasons back (failed-literal probing). Only if that refutes no cell is the complete solver asked
 * for forced ones. Either way the facts are cut down to a minimal unsatisfiable subset. */
#include <assert.h>

#include "mine/conflict/conflict.h"
#include "mine/hint/reasons.h"
#include "mine/questions/verdict.h"

/* No pair settles a cell, so a refutation with this many facts is a shortest one. */
enum { FEWEST = 3 };

/* How many refutations are made minimal, which costs a solve for each fact. */
enum { CONTENDERS = 8 };

/* Suppositions may close EFFORT cells for each on the board, which keeps them linear. After the
 * first that fails they may close only FURTHER_EFFORT, so that a move is a local matter. */
enum { EFFORT = 64, FURTHER_EFFORT = 2048 };

/* The inner cells of a first region, and of all regions of one size together. */
enum { FIRST_LIMIT = 2, CELLS_OF_REGIONS = 256 };

struct refutation {
    spot cell;
    struct ids facts;
};

/* The shortest so far, in that order. */
struct shortlist {
    struct refutation items[CONTENDERS + 1];
    size_t count;
};

static void shortlist_add(struct shortlist *list, struct refutation refutation)
{
    size_t place = list->count++;
    for (; place && list->items[place - 1].facts.count > refutation.facts.count; place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = refutation;
    if (list->count > CONTENDERS)
        free(list->items[--list->count].facts.items);
}

static bool has_shortest(const struct shortlist *list)
{
    return list->count && list->items[0].facts.count == FEWEST;
}

/* Shortlists what is needed of some facts, if they refute the other value of their cell. */
static void try_facts(struct refuter *refuter, struct refutation refutation, struct shortlist *list)
{
    struct deducer *deducer = refuter->deducer;
    const size_t logged = deducer->log.count;
    deduce_give(deducer, refutation.cell, !refuter->layout[refutation.cell]);
    if (conflict_minimise(&refuter->region, &refutation.facts))
        shortlist_add(list, refutation);
    else
        free(refutation.facts.items);
    deduce_undo(deducer, logged);
}

static void suppose_each(struct refuter *refuter, struct shortlist *minimal)
{
    struct deducer *deducer = refuter->deducer;
    const struct minefield *field = deducer->field;
    const size_t logged = deducer->log.count;
    struct shortlist traced = {0};
    size_t effort = EFFORT * (size_t)field->size;
    for (spot i = 0; i < field->size && effort && !has_shortest(&traced); i++) {
        struct refutation refutation = {(refuter->cursor + i) % field->size};
        const spot cell = refutation.cell;
        if (!minefield_is_open(field, cell) ||
            (refuter->backbone && refuter->backbone[cell] == MINE_UNKNOWN))
            continue;
        deduce_from(deducer, cell, !refuter->layout[cell]);
        effort = excess(effort, deducer->log.count - logged);
        if (deducer->contradiction) {
            deduce_trace(deducer, logged, &refutation.facts, NULL);
            ids_sort(&refutation.facts);
            shortlist_add(&traced, refutation);
            effort = min_size(effort, FURTHER_EFFORT);
        }
        deduce_undo(deducer, logged);
    }
    for (size_t i = 0; i < traced.count; i++)
        if (traced.items[i].facts.count == FEWEST || has_shortest(minimal))
            shortlist_add(minimal, traced.items[i]);
        else
            try_facts(refuter, traced.items[i], minimal);
}

/* Tries ever larger regions around ever fewer of the forced cells, and at last all the facts. */
static void surround_forced(struct refuter *refuter, const struct ids *forced,
                            struct shortlist *minimal)
{
    struct region *region = &refuter->region;
    const struct minefield *field = region->field;
    bool may_grow = true;
    for (size_t limit = FIRST_LIMIT; may_grow && !minimal->count; limit *= 2) {
        const size_t tries = min_size(forced->count, 1 + CELLS_OF_REGIONS / limit);
        may_grow = false;
        for (size_t i = 0; i < tries && minimal->count < CONTENDERS; i++) {
            struct refutation near = {forced->items[i * forced->count / tries]};
            region_move(region, near.cell, limit, NULL);
            may_grow |= region_has_rim(region);
            for (size_t k = 0; k < region->facts.count; k++)
                ids_add(&near.facts, region->facts.items[k]);
            try_facts(refuter, near, minimal);
        }
    }
    if (minimal->count)
        return;
    struct refutation all = {forced->items[0]};
    if (field->has_total)
        ids_add(&all.facts, FACT_TOTAL);
    for (fact_id fact = 0; fact < field->facts; fact++)
        if (minefield_binds(field, fact))
            ids_add(&all.facts, fact);
    try_facts(refuter, all, minimal);
    assert(minimal->count);
}

static uint8_t *by_spot(const struct minefield *field, const struct grid *grid)
{
    uint8_t *values = alloc_zeroed(field->size, 1);
    plane_scatter(&field->plane, grid->cells, values, 1);
    return values;
}

/* By spot, and to be freed. GOAL_MOVE may leave cells out. */
static uint8_t *find_forced(const struct refuter *refuter, enum goal goal)
{
    const struct solutions *known = refuter->solutions;
    const struct minefield *field = refuter->deducer->field;
    if (known->verdict == MINE_UNIQUE || known->forced.cells)
        return by_spot(field, known->forced.cells ? &known->forced : &known->mines);
    struct solutions found = verdict_find(refuter->puzzle, goal, NULL);
    uint8_t *forced = by_spot(field, &found.forced);
    solutions_free(&found);
    return forced;
}

uint8_t refuter_forced(struct refuter *refuter, spot cell)
{
    if (!refuter->backbone)
        refuter->backbone = find_forced(refuter, GOAL_FORCED);
    return refuter->backbone[cell];
}

/* A first move may well be the only one wanted, so it does not wait for the whole backbone. */
static void ask_solver(struct refuter *refuter, struct shortlist *minimal)
{
    const struct minefield *field = refuter->deducer->field;
    uint8_t *some = refuter->deducer->log.count ? NULL : find_forced(refuter, GOAL_MOVE);
    struct ids forced = {0};
    for (spot cell = 0; cell < field->size; cell++)
        if (minefield_is_open(field, cell) &&
            (some ? some[cell] : refuter_forced(refuter, cell)) != MINE_UNKNOWN)
            ids_add(&forced, cell);
    if (forced.count)
        surround_forced(refuter, &forced, minimal);
    free(forced.items);
    free(some);
}

bool refute_a_cell(struct refuter *refuter, struct ids *facts)
{
    if (!refuter->layout) {
        refuter->layout = by_spot(refuter->deducer->field, &refuter->solutions->mines);
        refuter->region = region_new(refuter->deducer->field);
    }
    struct shortlist minimal = {0};
    suppose_each(refuter, &minimal);
    if (!minimal.count)
        ask_solver(refuter, &minimal);
    if (!minimal.count)
        return false;
    const struct refutation best = minimal.items[0];
    for (size_t i = 0; i < best.facts.count; i++)
        ids_add(facts, best.facts.items[i]);
    deduce_give(refuter->deducer, best.cell, refuter->layout[best.cell]);
    refuter->cursor = best.cell;
    while (minimal.count)
        free(minimal.items[--minimal.count].facts.items);
    return true;
}

void refuter_free(struct refuter *refuter)
{
    region_free(&refuter->region);
    free(refuter->layout);
    free(refuter->backbone);
}
