/* The rook numbers in floating point, which are the totals after the last stage. */
#include "base/alloc.h"
#include "rook/sweep/rewind.h"

void sweep_values(const struct plan *plan, const struct sweep *sweep, struct wide *values)
{
    const struct rewind_work work = rewind_work(plan, sweep, 0);
    struct totals rooms[2];
    for (size_t i = 0; i < 2; i++)
        rooms[i] = (struct totals){alloc_array(work.largest, sizeof(double)),
                                   alloc_array(work.largest, sizeof(int32_t))};
    struct totals_step step = {.plan = plan, .ranks = ranks_new(sweep->width), .totals = rooms[0]};
    totals_begin(step.totals);
    for (size_t stage = 1; stage <= sweep->lines; stage++) {
        totals_approach(&step, sweep, stage);
        totals_advance(&step, rooms[stage % 2], plan->effort.threads);
        step.totals = rooms[stage % 2];
        if (plan->question.goal == ASK_VALUES)
            plan_progress(plan, (double)layout_size(&step.after) / work.layout.vectors);
    }
    /* At the end there is one state, in which a = rows - k. */
    for (size_t k = plan->question.lo, at = 1 + plan->question.hi - k; at > 0; k++, at--)
        values[k] = wide_of(step.totals.mantissas[at], step.totals.exponents[at]);
    ranks_free(&step.ranks);
    for (size_t i = 0; i < 2; i++) {
        free(rooms[i].mantissas);
        free(rooms[i].exponents);
    }
}
