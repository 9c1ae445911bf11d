/* Give each clue any price, and each cell the sum of its clues' prices. The mines of a solution
 * then cost exactly the sum of price * mines over the clues, so their number is at least that, less
 * what any cell costs above 1. This is the dual of the linear relaxation. The primal-dual hybrid
 * gradient method looks for good prices, in fixed point: rounding can weaken the bound, but not
 * falsify it. */
#include "mine/explore/bound.h"

#include "base/alloc.h"

enum { ONE = 1 << 12, STEPS = 400 };

struct relaxation {
    const struct findings *findings;
    int sign;        /* 1 to bound the mines from below, -1 from above */
    int damping;     /* the steps are stable if it is at least the cells of a clue */
    int32_t *prices; /* by spot, as are the others */
    int32_t *shares; /* of a mine, from 0 to ONE */
    int32_t *trends; /* the shares, one more step on */
};

static int32_t sum_around(const struct field *field, const int32_t *numbers, spot at, unsigned mask)
{
    int32_t sum = 0;
    for (; mask; mask &= mask - 1)
        sum += numbers[at + field->around[__builtin_ctz(mask)]];
    return sum;
}

/* Takes one step, and returns a lower bound on sign * ONE * the mines in cells that are not
 * isolated. */
static int64_t improve(struct relaxation *lp)
{
    const struct field *field = lp->findings->field;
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

bool bound_refutes_total(const struct findings *findings)
{
    const struct field *field = findings->field;
    if (findings->puzzle->total > field->size)
        return true;
    const int64_t total = (int64_t)findings->puzzle->total;
    const bool too_few = findings_shortfall(findings, findings->layout) < 0;
    const int64_t allowed = ONE * (too_few ? total : findings->isolated - total);
    int32_t *space = alloc_zeroed(3 * (size_t)field->size, sizeof *space);
    struct relaxation lp = {findings, too_few ? 1 : -1,    __builtin_popcount(field->shape),
                            space,    space + field->size, space + 2 * (size_t)field->size};
    for (spot at = 0; at < field->size; at++)
        lp.shares[at] = lp.trends[at] = ONE * findings->layout[at];
    bool refuted = false;
    for (int step = 0; step < STEPS && !refuted; step++)
        refuted = improve(&lp) > allowed;
    free(space);
    return refuted;
}
