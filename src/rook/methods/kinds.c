/* Boards with few kinds of row, or of column, which all boards with few rows are. Goes through the
 * crossing lines one by one, counting the ways to have used so many lines of each kind. See the
 * folder kinds/. */
#include <math.h>

#include "base/alloc.h"
#include "rook/kinds/ways.h"

/* A term is the ways of one state, added to another's. */
#define TERM_SECONDS 1.5e-9   /* a term in exact numbers, */
#define LIMB_SECONDS 0.6e-9   /* and each of its limbs */
#define MARGINAL_SECONDS 5e-9 /* taking a term back in floating point */
#define VISIT_SECONDS 40e-9   /* adding a final state to its count */
#define STEP_SECONDS 30e-9    /* taking one draw back over one crossing */

static void price_exact(struct plan *plan, const struct kinds *kinds, double limbs)
{
    const struct question *question = &plan->question;
    const double crossings = (double)kinds->crossings, samples = (double)question->samples;
    const double steps = ways_visits(question, kinds) * (1 + kinds->moves);
    const double pass = steps * (TERM_SECONDS + LIMB_SECONDS * limbs) +
                        crossings * (double)kinds->count * FIND_SECONDS;
    const double visit = ways_visits(question, kinds) / crossings * VISIT_SECONDS;
    plan->seconds = pass + visit;
    plan->bytes = kinds->states * limbs * sizeof(mp_limb_t);
    if (question->goal != ASK_COUNT)
        plan->seconds += 1.5 * pass + visit;
    if (question->goal == ASK_MARGINALS) {
        plan->seconds += steps * MARGINAL_SECONDS;
        plan->bytes += kinds->states * sizeof(double);
    } else if (question->goal == ASK_DRAWS) {
        plan->seconds += samples * (PICK_BIG_SECONDS + crossings * STEP_SECONDS);
    }
    plan->seconds += plan->bytes * FRESH_BYTE_SECONDS;
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    struct kinds *rows = kinds_find(&question->board, true, question->hi);
    struct kinds *cols = kinds_find(&question->board, false, question->hi);
    const bool by_rows = !cols || (rows && rows->states * (double)rows->crossings <=
                                               cols->states * (double)cols->crossings);
    free(by_rows ? cols : rows);
    struct kinds *kinds = plan->notes = by_rows ? rows : cols;
    if (!kinds)
        return false;
    const size_t limbs = ways_limbs(question, kinds);
    price_exact(plan, kinds, (double)limbs);
    if (question->goal == ASK_COUNT && !question->board.weights) {
        struct plan modular = *plan;
        modular_price(&modular, kinds);
        kinds->is_modular = plan_is_better(&modular, plan);
        *plan = kinds->is_modular ? modular : *plan;
    }
    return true;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct kinds *kinds = plan->notes;
    if (kinds->is_modular) {
        modular_count(plan, kinds, counts);
        return;
    }
    struct ways ways = ways_new(plan, kinds, 1);
    ways_count(&ways, counts);
    ways_free(&ways);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    struct ways ways = ways_new(plan, plan->notes, 0.2);
    ways_marginals(&ways, mix, out);
    ways_free(&ways);
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    struct ways ways = ways_new(plan, plan->notes, 0.5);
    ways_draw(&ways, draws, samples);
    ways_free(&ways);
}

const struct method method_kinds = {"kinds", true, price, count, marginals, draw, NULL};
