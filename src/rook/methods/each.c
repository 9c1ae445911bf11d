/* Takes a range of k one by one, for the methods that serve a single k. */
#include "base/alloc.h"
#include "rook/run.h"

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const size_t range = question->hi - question->lo + 1;
    const double planning = (double)range * plan_look_seconds(&question->board);
    if (range == 1 || planning > plan->terms.to_beat || !plan_spend(plan, planning))
        return false;
    plan->steps = alloc_array(range, sizeof *plan->steps);
    for (size_t k = question->hi; plan->step_count < range; k--) {
        plan_add_step(plan, board_copy(&question->board), k, k);
        if (!plan_is_timely(plan) || plan->seconds > plan->terms.to_beat)
            return false;
    }
    return true;
}

static void values(const struct plan *plan, struct wide *out)
{
    for (size_t i = 0; i < plan->step_count; i++)
        run_values(&plan->steps[i], out);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    const struct board *board = &plan->question.board;
    for (const struct plan *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        if (mix[step->question.hi] == 0)
            continue;
        double *one = alloc_zeroed(board->cells, sizeof *one);
        run_marginals(step, NULL, board, one);
        for (size_t cell = 0; cell < board->cells; cell++)
            out[cell] += mix[step->question.hi] * one[cell];
        free(one);
    }
}

static void draw(const struct plan *plan, struct draw *draws, size_t count)
{
    struct draw *alike = alloc_array(count, sizeof *alike);
    for (const struct plan *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        size_t found = 0;
        for (size_t i = 0; i < count; i++)
            if (draws[i].rooks == step->question.hi)
                alike[found++] = draws[i];
        run_draws(step, alike, found);
    }
    free(alike);
}

const struct method method_each = {.name = "each",
                                   .takes_weights = true,
                                   .price = price,
                                   .marginals = marginals,
                                   .draw = draw,
                                   .values = values,
                                   .takes_reals = true};
