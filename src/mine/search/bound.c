/* Give each fact any price, and each cell the sum of its facts' prices. The mines of a solution
 * then cost at least the sum over the facts of price * least, or price * most where the price is
 * negative. So their number is at least that, less what any cell costs above 1. This is the dual of
 * the linear relaxation. The primal-dual hybrid gradient method looks for good prices, in fixed
 * point: rounding can weaken the bound, but not falsify it. */
#include "mine/search/findings.h"

#include <assert.h>

#include "mine/search/first_layout.h"

/* A step moves a price by at most 2 * ONE, so prices stay inside 32 bits. */
enum { ONE = 1 << 14, FIRST_STEPS = 32, MOST_STEPS = 2048 };

/* Steps that refuted line totals of 40x40 which were out by one mine. */
enum { FARKAS_STEPS = 512 };

struct relaxation {
    const struct minefield *field;
    const uint8_t *standings; /* to leave the isolated cells out; NULL if the sign is 0 */
    int sign;        /* 1 to bound the mines from below, -1 from above, 0 for a bound on 0 */
    int32_t *prices; /* by fact */
    int32_t *mines;  /* by spot: from 0 to ONE */
    int32_t *trends; /* the same, one more step on */
};

/* The sum of the numbers along a walk. A step is stable if it is divided by their count. */
struct sum {
    int64_t value, terms;
};

static inline struct sum sum_along(struct walk walk, const int32_t *numbers)
{
    struct sum sum = {0};
    for (; walk_on(&walk); sum.terms++)
        sum.value += numbers[walk.at];
    return sum;
}

/* Moves a fact's price, and returns the least that its mines then cost. */
static int64_t step_price(const struct relaxation *lp, fact_id fact)
{
    const struct fact left = minefield_fact(lp->field, fact);
    const struct sum held = sum_along(minefield_cells(lp->field, fact), lp->trends);
    assert(held.terms);
    const int64_t least = fact_least(left), most = left.mines;
    const int64_t raised = lp->prices[fact] + (least * ONE - held.value) / held.terms;
    const int64_t lowered =
        least == most ? raised : lp->prices[fact] + (most * ONE - held.value) / held.terms;
    lp->prices[fact] = (int32_t)(raised > 0 ? raised : lowered < 0 ? lowered : 0);
    return lp->prices[fact] * (raised > 0 ? least : most);
}

/* Takes one step, and returns a lower bound on sign * ONE * the mines in cells that are not
 * isolated. */
static int64_t step_prices(const struct relaxation *lp)
{
    const struct minefield *field = lp->field;
    int64_t bound = (int64_t)field->mines * lp->sign * ONE;
    for (fact_id fact = 0; fact < field->facts; fact++)
        if (minefield_binds(field, fact))
            bound += step_price(lp, fact);
    for (spot at = 0; at < field->size; at++) {
        if (!minefield_is_open(field, at) || (lp->sign && lp->standings[at] == ISOLATED))
            continue;
        const struct sum price = sum_along(minefield_all_facts(field, at), lp->prices);
        const int64_t surplus = price.value - (int64_t)lp->sign * ONE;
        bound -= surplus > 0 ? surplus : 0;
        int64_t mine = lp->mines[at] + (price.terms ? surplus / price.terms : 0);
        mine = mine < 0 ? 0 : mine > ONE ? ONE : mine;
        lp->trends[at] = (int32_t)(2 * mine - lp->mines[at]);
        lp->mines[at] = (int32_t)mine;
    }
    return bound;
}

/* Starts from a layout. Free its mines. */
static struct relaxation relaxation_new(const struct minefield *field, const uint8_t *layout)
{
    int32_t *space = alloc_zeroed(2 * (size_t)field->size + field->facts, sizeof *space);
    const struct relaxation lp = {field, .mines = space, .trends = space + field->size,
                                  .prices = space + 2 * (size_t)field->size};
    for (spot at = 0; at < field->size; at++)
        lp.mines[at] = lp.trends[at] = ONE * layout[at];
    return lp;
}

/* Prices that bound 0 from below by more than 0 are a Farkas certificate. */
bool bound_refutes_facts(const struct minefield *field, const uint8_t *layout)
{
    const struct relaxation lp = relaxation_new(field, layout);
    bool refuted = false;
    for (int step = 0; !refuted && step < FARKAS_STEPS; step++)
        refuted = step_prices(&lp) > 0;
    free(lp.mines);
    return refuted;
}

/* Takes steps in batches that double, for as long as a batch closes a fair part of the gap. */
static bool can_exceed(const struct relaxation *lp, int64_t allowed)
{
    int64_t gap = allowed - step_prices(lp);
    for (int batch = FIRST_STEPS; gap >= 0 && batch <= MOST_STEPS; batch *= 2) {
        const int64_t before = gap;
        for (int step = 0; gap >= 0 && step < batch; step++) {
            const int64_t now = allowed - step_prices(lp);
            gap = now < gap ? now : gap;
        }
        if (gap > before - before / 8)
            break;
    }
    return gap < 0;
}

bool bound_refutes_total(struct findings *findings)
{
    const struct minefield *field = findings->field;
    if (findings->solutions.verdict != MINE_NONE)
        return false;
    assert(findings->field->has_total); /* or the layout would be a solution */
    if (findings->field->total > field->size)
        return true;
    const int64_t total = (int64_t)findings->field->total;
    const bool too_few = findings_shortfall(findings, findings->layout) < 0;
    const int64_t allowed = ONE * (too_few ? total : findings->isolated - total);
    struct relaxation lp = relaxation_new(field, findings->layout);
    lp.standings = findings->standings;
    lp.sign = too_few ? 1 : -1;
    const bool refuted = can_exceed(&lp, allowed);
    free(lp.mines);
    return refuted;
}
