/* What a search knows once it has a layout that meets the clues and marks. The steps in this folder
 * may add to it in any order, which decides only the cost, because each leaves all of this true:
 *
 * - The layout meets the clues and marks, has its isolated cells safe, and has been offered.
 * - Knowledge only grows, through findings_offer(), findings_raise() and findings_prove().
 * - The region is scratch space, and holds nothing that the next step needs. */
#pragma once

#include "mine/explore/counts.h"
#include "mine/field/deduce.h"
#include "mine/field/region.h"

/* GOAL_MOVE is GOAL_FORCED, but may stop once it has proved a cell that deduction left open. */
enum goal { GOAL_LAYOUT, GOAL_VERDICT, GOAL_MOVE, GOAL_FORCED };

/* What is known of an open cell, in rising order. */
enum standing {
    UNDECIDED,
    LOOSE,   /* the clues allow both values, though the total may not */
    VARIES,  /* it has both values in solutions */
    ISOLATED /* no clue counts it: such cells are interchangeable, so they are only counted */
};

struct findings {
    const struct mine_puzzle *puzzle;
    enum goal goal;
    const struct minefield *field;
    struct deducer *deducer;
    struct region region;
    uint8_t *layout;        /* by spot */
    uint8_t *standings;     /* by spot */
    int64_t isolated;       /* how many cells are */
    int64_t isolated_mines; /* among them, in the first solution */
    bool isolated_vary, any_proved;
    struct mine_answer answer; /* the solutions so far, without `forced` */
};

/* Takes over a layout that meets the clues and marks of the deducer's field. */
struct findings findings_new(const struct mine_puzzle *puzzle, enum goal goal,
                             struct deducer *deducer, uint8_t *layout);

/* Frees the findings of a search that is over, and returns its answer. */
struct mine_answer findings_conclude(struct findings *findings);

/* Records that the clues allow an open cell only its value in the layout. */
void findings_prove(struct findings *findings, spot cell);

static inline void findings_raise(struct findings *findings, spot cell, enum standing standing)
{
    if (findings->standings[cell] < standing)
        findings->standings[cell] = (uint8_t)standing;
}

static inline bool findings_is(const struct findings *findings, spot cell, enum standing standing)
{
    return findings->field->values[cell] == MINE_UNKNOWN && findings->standings[cell] == standing;
}

/* The total less the mines of a layout. Like most of what follows, it scans the field. */
int64_t findings_shortfall(const struct findings *findings, const uint8_t *layout);

/* The mines that some cells must hold for the layout to give a solution, if the others stay. */
struct run findings_wanted(const struct findings *findings, const struct spots *cells);

uint8_t *findings_copy_layout(const struct findings *findings);

/* Whether the isolated cells can make up a shortfall. Always, if there is no total. */
bool findings_can_absorb(const struct findings *findings, int64_t shortfall);

/* Records the solutions that a layout like `findings->layout` gives, if any. */
void findings_offer(struct findings *findings, const uint8_t *layout);

/* How many open cells are not known to vary. */
size_t findings_in_doubt(const struct findings *findings);

/* Whether the goal is GOAL_MOVE, and there is a solution and a proved cell to meet it. */
bool findings_have_move(const struct findings *findings);

/* Whether the solutions so far are enough for the goal, whatever others there are. */
bool findings_suffice(const struct findings *findings);
