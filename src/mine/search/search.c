#include "mine/search/search.h"

#include <assert.h>

#include "base/util.h"
#include "mine/search/findings.h"
#include "mine/search/first_layout.h"

/* Local search alone comes close on most boards. Belief propagation costs about as much for 1000
 * cells as CaDiCaL does for one clue that is left unmet, and more on thin boards. */
enum { CELLS_PER_REPAIR = 1000, NARROWEST_FOR_BELIEF = 8 };

/* Spots from which a thin board counts as long. On shorter ones, repairs take milliseconds. */
enum { LONG_STRIP = 4096 };

static bool has_fact_left(const struct minefield *field)
{
    for (fact_id fact = 0; field->open && fact < field->facts; fact++)
        if (minefield_binds(field, fact))
            return true;
    return false;
}

/* Returns whether it can. If not, `trouble` may be set to a fact near which they contradict each
 * other. */
static bool meet_facts(const struct minefield *field, uint8_t *layout, struct gauge *gauge,
                       fact_id *trouble)
{
    const size_t unmet = descent_improve(field, layout);
    if (!unmet || (minefield_has_groups(field) && bound_refutes_facts(field, layout)))
        return !unmet;
    const bool far_off = unmet > field->size / CELLS_PER_REPAIR;
    const bool thin = min_size(field->plane.rows, field->plane.cols) < NARROWEST_FOR_BELIEF;
    if (far_off && !thin && field->stencil.is_block) {
        belief_guess(field, layout);
        descent_improve(field, layout);
    }
    struct region region = region_new(field);
    *trouble = far_off && thin && field->size >= LONG_STRIP ? strip_mend(&region, layout) : 0;
    if (!*trouble)
        *trouble = repair_layout(&region, layout, gauge);
    region_free(&region);
    return !*trouble;
}

/* From one layout that meets the facts to the goal, cheap steps first. Each returns whether the
 * search is over. Only a total needs those after probing, whose proved cells strengthen them. */
static bool (*const STEPS[])(struct findings *) = {
    twins_swap,  wander_off,    survey_nearby,       survey_slim,    bound_refutes_total,
    probe_cells, survey_narrow, bound_refutes_total, steer_to_total, survey_fully,
};

static struct solutions explore(struct findings findings)
{
    bool over = findings_suffice(&findings);
    for (size_t step = 0; !over; step++) {
        assert(step < COUNT_OF(STEPS));
        over = STEPS[step](&findings);
    }
    return findings_conclude(&findings);
}

static struct solutions search(struct minefield *field, enum goal goal, const struct grid *start,
                               struct gauge *gauge, fact_id *trouble)
{
    struct deducer deducer = deduce_start(field);
    uint8_t *layout = alloc_array(field->size, 1);
    for (spot at = 0, size = field->size; at < size; at++)
        layout[at] = field->values[at] == MINE_PRESENT;
    if (start)
        plane_scatter(&field->plane, start->cells, layout, 1);
    *trouble = deducer.contradiction;
    const bool searches = !*trouble && has_fact_left(field);
    const bool is_met =
        searches ? !sums_disagree(field) && (start || meet_facts(field, layout, gauge, trouble))
                 : !*trouble;
    struct solutions solutions = {0};
    if (is_met)
        solutions = explore(findings_new(goal, &deducer, layout, gauge));
    else
        free(layout);
    solutions.method = searches ? "search" : "deduction";
    deduce_free(&deducer);
    return solutions;
}

struct solutions search_solve(struct minefield *field, enum goal goal, struct gauge *gauge)
{
    return search(field, goal, NULL, gauge, &(fact_id){0});
}

bool search_is_solvable(struct minefield *field, const struct grid *start, fact_id *trouble)
{
    struct solutions solutions = search(field, GOAL_LAYOUT, start, NULL, trouble);
    const bool solvable = solutions.verdict != MINE_NONE;
    solutions_free(&solutions);
    return solvable;
}
