/* Give each clue any price, and each cell the sum of its clues' prices. The mines of a solution
 * then cost exactly the sum of price * mines over the clues, so their number is at least that, less
 * what any cell costs above 1. This is the dual of the linear relaxation. The primal-dual hybrid
 * gradient method looks for good prices, in fixed point: rounding can weaken the bound, but not
 * falsify it. */
#include "mine/explore/bound.h"

#include <assert.h>

#include "base/alloc.h"

/* A step moves a price by at most 2 * ONE, so sums of nine prices stay inside 32 bits. */
enum { ONE = 1 << 14, FIRST_STEPS = 32, MOST_STEPS = 2048 };

struct relaxation {
    const struct findings *findings;
    int sign;        /* 1 to bound the mines from below, -1 from above */
    int damping;     /* the steps are stable if it is at least the cells of a clue */
    int32_t *prices; /* by spot, as are the others */
    int32_t *shares; /* of a mine, from 0 to ONE */
    int32_t *trends; /* the shares, one more step on */
};

static int32_t sum_around(const struct minefield *field, const int32_t *numbers, spot at,
                          unsigned mask)
{
    int32_t sum = 0;
    for (; mask; mask &= mask - 1)
        sum += numbers[at + field->around[__builtin_ctz(mask)]];
    return sum;
}

/* Takes one step, and returns a lower bound on sign * ONE * the mines in cells that are not
 * isolated. */
static int64_t step_prices(struct relaxation *lp)
{
    const struct minefield *field = lp->findings->field;
    int64_t bound = 0;
    for (spot at = 0; at < field->size; at++) {
        const struct clue clue = field->clues[at];
        if (clue.open)
            lp->prices[at] +=
                (clue.mines * ONE - sum_around(field, lp->trends, at, clue.open)) / lp->damping;
        bound += (int64_t)lp->prices[at] * clue.mines;
    }
    for (spot at = 0; at < field->size; at++) {
        if (field->values[at] == MINE_PRESENT)
            bound += lp->sign * ONE;
        if (field->values[at] != MINE_UNKNOWN || lp->findings->standings[at] == ISOLATED)
            continue;
        const int32_t surplus = sum_around(field, lp->prices, at, field->shape) - lp->sign * ONE;
        bound -= surplus > 0 ? surplus : 0;
        int32_t share = lp->shares[at] + surplus / lp->damping;
        share = share < 0 ? 0 : share > ONE ? ONE : share;
        lp->trends[at] = 2 * share - lp->shares[at];
        lp->shares[at] = share;
    }
    return bound;
}

/* Takes steps in batches that double, for as long as a batch closes a fair share of the gap. */
static bool can_exceed(struct relaxation *lp, int64_t allowed)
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
    if (findings->answer.verdict != MINE_NONE)
        return false;
    assert(findings->puzzle->has_total); /* or the layout would be a solution */
    if (findings->puzzle->total > field->size)
        return true;
    const int64_t total = (int64_t)findings->puzzle->total;
    const bool too_few = findings_shortfall(findings, findings->layout) < 0;
    const int64_t allowed = ONE * (too_few ? total : findings->isolated - total);
    int32_t *space = alloc_zeroed(3 * (size_t)field->size, sizeof *space);
    struct relaxation lp = {
        .findings = findings,
        .sign = too_few ? 1 : -1,
        .damping = __builtin_popcount(field->shape),
        .prices = space,
        .shares = space + field->size,
        .trends = space + 2 * (size_t)field->size,
    };
    for (spot at = 0; at < field->size; at++)
        lp.shares[at] = lp.trends[at] = ONE * findings->layout[at];
    const bool refuted = can_exceed(&lp, allowed);
    free(space);
    return refuted;
}
