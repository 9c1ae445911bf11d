#include "mine/search/search.h"

#include "base/alloc.h"
#include "base/util.h"
#include "mine/search/belief.h"
#include "mine/search/descent.h"
#include "mine/search/probe.h"
#include "mine/search/repair.h"
#include "mine/total/bound.h"
#include "mine/total/survey.h"

/* Starts the layout from the proved cells, and sets the isolated ones aside. Returns whether any
 * clue is left. */
static bool start_layout(struct findings *findings)
{
    const struct board *board = findings->board;
    bool any_clue = false;
    for (spot at = 0; at < board->size; at++)
        findings->layout[at] = board->values[at] == MINE_PRESENT;
    for (spot at = 0; at < board->size; at++) {
        spot clues[BLOCK];
        if (board->values[at] != MINE_UNKNOWN)
            continue;
        if (board_clues_of(board, at, clues)) {
            any_clue = true;
        } else {
            findings->standings[at] = ISOLATED;
            findings->isolated++;
        }
    }
    return any_clue;
}

/* Local search alone comes close on most boards. Belief propagation costs about as much for this
 * many cells as CaDiCaL does for one clue that is left unmet. */
enum { CELLS_PER_REPAIR = 1000, NARROWEST_FOR_BELIEF = 8 };

static void guess_layout(const struct findings *findings)
{
    const struct board *board = findings->board;
    const size_t unmet = descend(board, findings->layout);
    if (findings->puzzle->rule != MINE_CROSS && unmet > board->size / CELLS_PER_REPAIR &&
        min_size(board->rows, board->cols) >= NARROWEST_FOR_BELIEF) {
        belief_guess(board, findings->layout);
        descend(board, findings->layout);
    }
}

/* From one layout that meets the clues to the goal, cheapest step first. */
static void explore(struct findings *findings)
{
    const bool has_total = findings->puzzle->has_total;
    findings_offer(findings, findings->layout);
    if (findings_suffice(findings))
        return;
    if ((has_total || findings->goal == GOAL_FORCED) && survey_nearby(findings))
        return;
    if (findings->answer.verdict == MINE_NONE && bound_refutes_total(findings))
        return;
    probe_cells(findings);
    if (has_total && !findings_suffice(findings))
        survey_fully(findings);
}

/* Returns 0, or a spot near which the clues and marks contradict each other. */
static spot search_open_cells(struct findings *findings)
{
    struct region region = region_new(findings->board);
    findings->region = &region;
    findings->layout = alloc_array(findings->board->size, 1);
    findings->standings = alloc_zeroed(findings->board->size, 1);
    spot contradiction = 0;
    if (start_layout(findings)) {
        findings->answer.method = "search";
        guess_layout(findings);
        contradiction = repair(&region, findings->layout);
    }
    if (!contradiction)
        explore(findings);
    if (findings->goal == GOAL_FORCED && findings->answer.verdict != MINE_NONE)
        findings->answer.forced = findings_forced(findings);
    free(findings->standings);
    free(findings->layout);
    region_free(&region);
    return contradiction;
}

static struct mine_answer search(const struct mine_puzzle *puzzle, enum goal goal,
                                 struct cell *trouble)
{
    struct board board = board_new(puzzle);
    struct deducer deducer = deduce_start(&board, puzzle);
    struct findings findings = {puzzle, goal, &board, &deducer, .answer.method = "deduction"};
    const spot contradiction =
        deducer.contradiction ? deducer.contradiction : search_open_cells(&findings);
    if (contradiction)
        *trouble = board_cell(&board, contradiction);
    deduce_free(&deducer);
    board_free(&board);
    return findings.answer;
}

struct mine_answer search_solve(const struct mine_puzzle *puzzle)
{
    struct cell trouble;
    return search(puzzle, puzzle->explain ? GOAL_FORCED : GOAL_VERDICT, &trouble);
}

bool search_is_solvable(const struct mine_puzzle *puzzle, struct cell *trouble)
{
    struct mine_answer answer = search(puzzle, GOAL_LAYOUT, trouble);
    const bool solvable = answer.verdict != MINE_NONE;
    mine_answer_free(&answer);
    return solvable;
}
