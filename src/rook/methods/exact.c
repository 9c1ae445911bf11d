/* An estimate whose only error is rounding: the count itself, and the exact probabilities. */
#include <float.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "rook/run.h"

/* It bids twice, and searches for a better count only once there is a sampler's time to beat. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const double held_back = isfinite(plan->terms.to_beat) ? 0 : *plan->terms.allowance;
    *plan->terms.allowance -= held_back;
    plan->steps = alloc_array(2, sizeof *plan->steps);
    plan_add_step_for(plan, ASK_COUNT, board_copy(&question->board), question->hi, question->hi);
    if (question->with_marginals && plan_is_timely(plan))
        plan_add_step_for(plan, ASK_MARGINALS, board_copy(&question->board), question->hi,
                          question->hi);
    *plan->terms.allowance += held_back;
    return true;
}

static struct estimate estimate(const struct plan *plan, double *marginals)
{
    const size_t k = plan->question.hi;
    mpz_t *counts = poly_new(k + 1);
    plan_count(&plan->steps[0], counts);
    const double log_value = log_of(counts[k]);
    poly_free(counts, k + 1);
    if (marginals)
        run_marginals(&plan->steps[1], NULL, &plan->question.board, marginals);
    return (struct estimate){log_value, 4 * DBL_EPSILON * (1 + log_value)};
}

const struct method method_exact = {
    .name = "exact", .takes_weights = true, .price = price, .estimate = estimate};
