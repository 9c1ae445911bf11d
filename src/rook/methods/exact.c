/* An estimate or values whose only error is rounding: the count itself, and the exact
 * probabilities. On real weights, an estimate is the value. */
#include <float.h>

#include "base/alloc.h"
#include "rook/run.h"

/* It bids twice, and searches for a better count only once there is a sampler's time to beat. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const bool is_real = question->board.is_real, is_estimate = question->goal == ASK_ESTIMATE;
    if (is_real && !is_estimate)
        return false;
    const double held_back = isfinite(plan->terms.to_beat) ? 0 : *plan->terms.allowance;
    *plan->terms.allowance -= held_back;
    plan->steps = alloc_array(2, sizeof *plan->steps);
    plan_add_step_for(plan, is_real ? ASK_VALUES : ASK_COUNT, board_copy(&question->board),
                      question->lo, question->hi);
    if (is_estimate && question->with_marginals && plan_is_timely(plan))
        plan_add_step_for(plan, ASK_MARGINALS, board_copy(&question->board), question->hi,
                          question->hi);
    *plan->terms.allowance += held_back;
    return true;
}

static void values(const struct plan *plan, struct wide *out)
{
    run_values(plan->steps, out);
}

static struct estimate estimate(const struct plan *plan, double *marginals)
{
    const size_t k = plan->question.hi;
    struct wide *found = alloc_zeroed(k + 1, sizeof *found);
    values(plan, found);
    const double log_value = wide_log(found[k]), rounding = 4 * DBL_EPSILON * (1 + fabs(log_value));
    free(found);
    if (marginals)
        run_marginals(&plan->steps[1], NULL, &plan->question.board, marginals);
    return (struct estimate){log_value, rounding + (plan->question.board.is_real ? 1e-9 : 0)};
}

const struct method method_exact = {.name = "exact",
                                    .takes_weights = true,
                                    .price = price,
                                    .estimate = estimate,
                                    .values = values,
                                    .takes_reals = true};
