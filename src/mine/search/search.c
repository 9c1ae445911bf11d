#include "mine/search.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "mine/explore/bound.h"
#include "mine/explore/probe.h"
#include "mine/explore/steer.h"
#include "mine/explore/survey.h"
#include "mine/guess/belief.h"
#include "mine/guess/descent.h"
#include "mine/guess/repair.h"
#include "mine/guess/strip.h"

/* Local search alone comes close on most boards. Belief propagation costs about as much for 1000
 * cells as CaDiCaL does for one clue that is left unmet, and more on thin boards. */
enum { CELLS_PER_REPAIR = 1000, NARROWEST_FOR_BELIEF = 8 };

/* Spots from which a thin board counts as long. On shorter ones, repairs take milliseconds. */
enum { LONG_STRIP = 4096 };

static bool has_clue_left(const struct minefield *field)
{
    for (spot at = 0; at < field->size; at++)
        if (field->clues[at].open)
            return true;
    return false;
}

/* Returns 0, or a spot near which the clues and marks contradict each other. */
static spot meet_clues(const struct mine_puzzle *puzzle, const struct minefield *field,
                       uint8_t *layout)
{
    const bool far_off = descent_improve(field, layout) > field->size / CELLS_PER_REPAIR;
    const bool thin = min_size(field->rows, field->cols) < NARROWEST_FOR_BELIEF;
    if (far_off && !thin && puzzle->rule != MINE_CROSS) {
        belief_guess(field, layout);
        descent_improve(field, layout);
    }
    struct region region = region_new(field);
    spot trouble = far_off && thin && field->size >= LONG_STRIP ? strip_mend(&region, layout) : 0;
    if (!trouble)
        trouble = repair_layout(&region, layout);
    region_free(&region);
    return trouble;
}

/* From one layout that meets the clues to the goal, cheap steps first. Each returns whether the
 * search is over. Only a total needs those after probing, whose proved cells strengthen them. */
static bool (*const STEPS[])(struct findings *) = {
    survey_nearby,       bound_refutes_total, probe_cells,  survey_narrow,
    bound_refutes_total, steer_to_total,      survey_fully,
};

static struct mine_answer explore(struct findings findings)
{
    bool over = findings_suffice(&findings);
    for (size_t step = 0; !over; step++) {
        assert(step < COUNT_OF(STEPS));
        over = STEPS[step](&findings);
    }
    return findings_conclude(&findings);
}

static struct mine_answer search(const struct mine_puzzle *puzzle, enum goal goal,
                                 const struct grid *start, struct cell *trouble)
{
    struct minefield field = minefield_new(puzzle);
    struct deducer deducer = deduce_start(&field, puzzle);
    uint8_t *layout = alloc_array(field.size, 1);
    for (spot at = 0; at < field.size; at++)
        layout[at] = field.values[at] == MINE_PRESENT;
    for (size_t row = 0; start && row < start->rows; row++)
        memcpy(layout + minefield_spot(&field, (struct cell){row, 0}), grid_row(start, row),
               start->cols);
    const bool searches = !deducer.contradiction && has_clue_left(&field);
    const spot contradiction =
        searches && !start ? meet_clues(puzzle, &field, layout) : deducer.contradiction;
    struct mine_answer answer = {0};
    if (contradiction) {
        *trouble = minefield_cell(&field, contradiction);
        free(layout);
    } else {
        answer = explore(findings_new(puzzle, goal, &deducer, layout));
    }
    answer.method = searches ? "search" : "deduction";
    deduce_free(&deducer);
    minefield_free(&field);
    return answer;
}

struct mine_answer search_solve(const struct mine_puzzle *puzzle)
{
    struct cell trouble;
    return search(puzzle, puzzle->explain ? GOAL_FORCED : GOAL_VERDICT, NULL, &trouble);
}

struct grid search_some_forced(const struct mine_puzzle *puzzle)
{
    struct cell trouble;
    struct mine_answer answer = search(puzzle, GOAL_MOVE, NULL, &trouble);
    grid_free(&answer.mines);
    grid_free(&answer.alternative);
    return answer.forced;
}

bool search_is_solvable(const struct mine_puzzle *puzzle, const struct grid *start,
                        struct cell *trouble)
{
    struct mine_answer answer = search(puzzle, GOAL_LAYOUT, start, trouble);
    const bool solvable = answer.verdict != MINE_NONE;
    mine_answer_free(&answer);
    return solvable;
}
