/* What a search knows once it has a layout that meets the facts. The steps at the end of this
 * file may add to it in any order, which decides only the cost, because each leaves all of this
 * true:
 *
 * - The layout meets the facts, has its isolated cells safe, and has been offered.
 * - Knowledge only grows, through findings_offer(), findings_raise() and findings_prove().
 * - The region is scratch space, and holds nothing that the next step needs. */
#pragma once

#include "mine/diagram/counts.h"
#include "mine/field/deduce.h"
#include "mine/field/gauge.h"
#include "mine/field/region.h"
#include "mine/search/solutions.h"

/* What is known of an open cell, in rising order. */
enum standing {
    UNDECIDED,
    LOOSE,   /* the facts allow both values, though the total may not */
    VARIES,  /* it has both values in solutions */
    ISOLATED /* no fact binds it: such cells are interchangeable, so they are only counted */
};

struct findings {
    enum goal goal;
    const struct minefield *field;
    struct deducer *deducer;
    struct region region;
    uint8_t *layout;        /* by spot */
    uint8_t *standings;     /* by spot */
    int64_t isolated;       /* how many cells are */
    int64_t isolated_mines; /* among them, in the first solution */
    bool isolated_vary, any_proved;
    struct solutions solutions; /* so far, without `forced` */
    struct gauge *gauge;
};

/* Takes over a layout that meets the facts of the deducer's field. */
struct findings findings_new(enum goal goal, struct deducer *deducer, uint8_t *layout,
                             struct gauge *gauge);

/* Frees the findings of a search that is over, and returns its solutions. */
struct solutions findings_conclude(struct findings *findings);

/* Records that the facts allow an open cell only its value in the layout. */
void findings_prove(struct findings *findings, spot cell);

static inline void findings_raise(struct findings *findings, spot cell, enum standing standing)
{
    if (findings->standings[cell] < standing)
        findings->standings[cell] = (uint8_t)standing;
}

static inline bool findings_is(const struct findings *findings, spot cell, enum standing standing)
{
    return minefield_is_open(findings->field, cell) && findings->standings[cell] == standing;
}

/* The total less the mines of a layout. Like most of what follows, it scans the field. */
int64_t findings_shortfall(const struct findings *findings, const uint8_t *layout);

/* The mines that some cells must hold for the layout to give a solution, if the others stay. */
struct run findings_wanted(const struct findings *findings, const struct ids *cells);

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

/* The steps. Each returns whether the search is over. */

/* Finds the cells that can flip by themselves, or swap with one that has the same facts. It takes
 * linear time, and does nothing where all facts are clues. */
bool twins_swap(struct findings *findings);

/* Stirs the cells that are undecided, and lets local search settle them in another layout, for as
 * long as that helps. It too does nothing where all facts are clues. */
bool wander_off(struct findings *findings);

/* A survey looks at every way to refill many regions at once, in a decision diagram. That moves the
 * layout towards the total, and shows cells to vary. Once each region is a whole component, it
 * decides everything. Each starts with small regions, and doubles them when they stop helping. They
 * differ in where they give up: at a few cells, at a wide diagram, or never. */
bool survey_nearby(struct findings *findings);
bool survey_narrow(struct findings *findings);
bool survey_fully(struct findings *findings);

/* One survey, which settles a total if every component is small. */
bool survey_slim(struct findings *findings);

/* Refutes a total that is far from what the facts allow, however wide their components are. */
bool bound_refutes_total(struct findings *findings);

/* Finds the backbone of the facts: asks CaDiCaL, cell by cell, whether they allow the other value.
 * It leaves no cell UNDECIDED, unless the goal is reached first, and ends a search that has no
 * total. */
bool probe_cells(struct findings *findings);

/* Hands all open cells and the total to CaDiCaL at once, for a limited effort. That finds solutions
 * that differ across too wide an area for a survey. It never proves that there are none. */
bool steer_to_total(struct findings *findings);
