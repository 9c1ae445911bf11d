/* Give each fact any price, and each cell the sum of its facts' prices. The mines of a solution
 * then cost at least the sum over the facts of price * least, or price * most where the price is
 * negative. So their number is at least that, less what any cell costs above 1. This is the dual of
 * the linear relaxation. The primal-dual hybrid gradient method looks for good prices, in fixed
 * point: rounding can weaken the bound, but not falsify it. */
#include "mine/search/findings.h"

#include <assert.h>

#include "base/alloc.h"

/* A step moves a price by at most 2 * ONE, so prices stay inside 32 bits. */
enum { ONE = 1 << 14, FIRST_STEPS = 32, MOST_STEPS = 2048 };

struct relaxation {
    const struct findings *findings;
    int sign;        /* 1 to bound the mines from below, -1 from above */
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
    const struct fact left = minefield_fact(lp->findings->field, fact);
    const struct sum held = sum_along(minefield_cells(lp->findings->field, fact), lp->trends);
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
    const struct minefield *field = lp->findings->field;
    int64_t bound = (int64_t)field->mines * lp->sign * ONE;
    for (fact_id fact = 0; fact < field->facts; fact++)
        if (minefield_binds(field, fact))
            bound += step_price(lp, fact);
    for (spot at = 0; at < field->size; at++) {
        if (!minefield_is_open(field, at) || lp->findings->standings[at] == ISOLATED)
            continue;
        const struct sum price = sum_along(minefield_all_facts(field, at), lp->prices);
        const int64_t surplus = price.value - (int64_t)lp->sign * ONE;
        bound -= surplus > 0 ? surplus : 0;
        int64_t mine = lp->mines[at] + surplus / price.terms;
        mine = mine < 0 ? 0 : mine > ONE ? ONE : mine;
        lp->trends[at] = (int32_t)(2 * mine - lp->mines[at]);
        lp->mines[at] = (int32_t)mine;
    }
    return bound;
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
    int32_t *space = alloc_zeroed(2 * (size_t)field->size + field->facts, sizeof *space);
    struct relaxation lp = {
        .findings = findings,
        .sign = too_few ? 1 : -1,
        .mines = space,
        .trends = space + field->size,
        .prices = space + 2 * (size_t)field->size,
    };
    for (spot at = 0; at < field->size; at++)
        lp.mines[at] = lp.trends[at] = ONE * findings->layout[at];
    const bool refuted = can_exceed(&lp, allowed);
    free(space);
    return refuted;
}
