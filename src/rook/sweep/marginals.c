/* The backward pass of the forward-backward algorithm. It hands the probability of each total on to
 * the total's terms, in proportion. A cell's marginal is the sum over the terms that choose it. */
#include "base/alloc.h"
#include "base/util.h"
#include "rook/compensated.h"
#include "rook/sweep/rewind.h"

struct backward {
    const struct totals_step *step;
    double *after, *before; /* the probability of passing through each total */
    double *marginals;
    size_t layer;
    struct compensated_sum by_choice[SWEEP_CHOICES];
};

/* In four sums at once, which the compiler may not do by itself. */
KERNEL double sum_of(const double *values, size_t count)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t j = 0; j < 4; j++)
            sums[j] += values[i + j];
    double sum = i ? (sums[0] + sums[1]) + (sums[2] + sums[3]) : 0;
    for (; i < count; i++)
        sum += values[i];
    return sum;
}

/* Sends the probabilities of `span` totals back along their ways, and adds up each way's term. */
KERNEL void pass_span(const struct backward *pass, const struct way_in *ways, size_t count,
                      const double *after, size_t first, size_t span, double *by_choice)
{
    struct totals_terms terms;
    totals_gather(&terms, &pass->step->totals, ways, count, first, span);
    /* A sum that is not 0 is at least 1. */
    for (size_t i = 0; i < span; i++)
        terms.sums[i] = after[first + i] / (terms.sums[i] + (terms.sums[i] == 0));
    for (size_t j = 0; j < count; j++) {
        double *restrict before = pass->before + ways[j].from + first, *values = terms.terms[j];
        for (size_t i = 0; i < span; i++)
            before[i] += values[i] *= terms.sums[i];
        if (ways[j].choice < SWEEP_CHOICES && pass->step->stage->cells >> ways[j].choice & 1)
            by_choice[ways[j].choice] += sum_of(values, span);
    }
}

KERNEL void pass_states(struct backward *pass, size_t task, size_t length)
{
    const struct totals_step *step = pass->step;
    const struct layout_layer layer = step->after.layers[pass->layer];
    const size_t first = task * LAYOUT_TASK_STATES;
    double by_choice[SWEEP_CHOICES] = {0};
    uint64_t state = rank_state(first, layer.ones);
    for (size_t rank = first; rank < min_size(first + LAYOUT_TASK_STATES, layer.states); rank++) {
        struct way_in ways[TOTALS_MOST_WAYS];
        const size_t count = totals_list_ways(step, pass->layer, state, ways);
        const double *after = pass->after + layer.begin + 1 + rank * layer.stride;
        for (size_t done = 0; done < length; done += TOTALS_SPAN)
            pass_span(pass, ways, count, after, done, min_size(TOTALS_SPAN, length - done),
                      by_choice);
        state = rank_next(state);
    }
    for (uint64_t rest = step->stage->cells; rest; rest &= rest - 1)
        compensated_add(&pass->by_choice[bits_lowest(rest)], by_choice[bits_lowest(rest)]);
}

KERNEL void pass_some(struct backward *pass, size_t task, unsigned thread)
{
    (void)thread;
    const size_t length = pass->step->after.layers[pass->layer].length;
    if (length == 1) /* as a constant, it does away with the loops */
        pass_states(pass, task, 1);
    else
        pass_states(pass, task, length);
}

KERNEL_TASK(pass_some)

static void pass_stage(void *context, const struct totals_step *step)
{
    struct backward *pass = context;
    const size_t size = layout_size(&step->before);
    memset(pass->before, 0, size * sizeof *pass->before);
    pass->step = step;
    /* On one thread, as states share their sources. */
    for (pass->layer = 0; pass->layer <= step->after.open; pass->layer++)
        layout_spread(&step->after.layers[pass->layer], 1, KERNEL_PICK(pass_some), pass);
    for (uint64_t rest = step->stage->cells; rest; rest &= rest - 1) {
        const size_t choice = bits_lowest(rest);
        pass->marginals[sweep_cell_number(step->stage, &step->plan->question.board, choice)] =
            pass->by_choice[choice].value;
        pass->by_choice[choice] = (struct compensated_sum){0};
    }
    double *const used = pass->after;
    pass->after = pass->before;
    pass->before = used;
}

void sweep_marginals(const struct plan *plan, const struct sweep *sweep, const double *mix,
                     double *marginals)
{
    const struct question *question = &plan->question;
    const size_t largest = rewind_work(plan, sweep, SWEEP_MARGINALS_BYTES).largest;
    struct backward pass = {.after = alloc_array(largest, sizeof *pass.after),
                            .before = alloc_array(largest, sizeof *pass.before)};
    pass.marginals = marginals;
    /* At the end there is one state, in which a = rows - k. */
    for (size_t k = question->lo; k <= question->hi; k++)
        pass.after[1 + question->hi - k] = mix[k];
    rewind_run(plan, sweep, SWEEP_MARGINALS_BYTES, pass_stage, &pass);
    free(pass.after);
    free(pass.before);
}
