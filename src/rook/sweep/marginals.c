/* Lets probability flow back through the table. A cell's marginal is all that flows by its choice.
 */
#include "base/alloc.h"
#include "base/util.h"
#include "rook/sweep/chance.h"

struct backflow {
    const struct totals_step *step;
    double *after, *before; /* the probability of passing through each total */
    double *marginals;
    size_t layer;
    long double by_choice[SWEEP_CHOICES]; /* a stage can have millions of terms */
};

/* In four sums at once, which the compiler may not do by itself. */
KERNEL double sum_of(const double *parts, size_t count)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t j = 0; j < 4; j++)
            sums[j] += parts[i + j];
    double sum = i ? (sums[0] + sums[1]) + (sums[2] + sums[3]) : 0;
    for (; i < count; i++)
        sum += parts[i];
    return sum;
}

/* Sends the probabilities of `span` totals back along their ways, and adds up each way's part. */
KERNEL void flow_span(const struct backflow *flow, const struct way_in *ways, size_t count,
                      const double *after, size_t first, size_t span, double *by_choice)
{
    struct totals_terms terms;
    totals_gather(&terms, &flow->step->totals, ways, count, first, span);
    /* A sum that is not 0 is at least 1. */
    for (size_t i = 0; i < span; i++)
        terms.sums[i] = after[first + i] / (terms.sums[i] + (terms.sums[i] == 0));
    for (size_t j = 0; j < count; j++) {
        double *restrict before = flow->before + ways[j].from + first, *parts = terms.terms[j];
        for (size_t i = 0; i < span; i++)
            before[i] += parts[i] *= terms.sums[i];
        if (ways[j].choice < SWEEP_CHOICES && flow->step->stage->cells >> ways[j].choice & 1)
            by_choice[ways[j].choice] += sum_of(parts, span);
    }
}

KERNEL void flow_states(struct backflow *flow, size_t task, size_t length)
{
    const struct totals_step *step = flow->step;
    const struct layout_layer layer = step->after.layers[flow->layer];
    const size_t first = task * LAYOUT_TASK_STATES;
    double by_choice[SWEEP_CHOICES] = {0};
    uint64_t state = rank_state(first, layer.ones);
    for (size_t rank = first; rank < min_size(first + LAYOUT_TASK_STATES, layer.states); rank++) {
        struct way_in ways[TOTALS_MOST_WAYS];
        const size_t count = totals_list_ways(step, flow->layer, state, ways);
        const double *after = flow->after + layer.begin + 1 + rank * layer.stride;
        for (size_t done = 0; done < length; done += TOTALS_SPAN)
            flow_span(flow, ways, count, after, done, min_size(TOTALS_SPAN, length - done),
                      by_choice);
        state = rank_next(state);
    }
    for (uint64_t rest = step->stage->cells; rest; rest &= rest - 1)
        flow->by_choice[bits_lowest(rest)] += by_choice[bits_lowest(rest)];
}

KERNEL void flow_some(struct backflow *flow, size_t task, unsigned thread)
{
    (void)thread;
    const size_t length = flow->step->after.layers[flow->layer].length;
    if (length == 1) /* as a constant, it does away with the loops */
        flow_states(flow, task, 1);
    else
        flow_states(flow, task, length);
}

KERNEL_TASK(flow_some)

static void flow_back(void *context, const struct totals_step *step)
{
    struct backflow *flow = context;
    const size_t size = layout_size(&step->before);
    memset(flow->before, 0, size * sizeof *flow->before);
    flow->step = step;
    /* On one thread, as states share their sources. */
    for (flow->layer = 0; flow->layer <= step->after.open; flow->layer++)
        layout_spread(&step->after.layers[flow->layer], 1, flow_some_task(), flow);
    for (uint64_t rest = step->stage->cells; rest; rest &= rest - 1) {
        const size_t choice = bits_lowest(rest);
        flow->marginals[sweep_cell_number(step->stage, &step->plan->question.board, choice)] =
            (double)flow->by_choice[choice];
        flow->by_choice[choice] = 0;
    }
    double *const used = flow->after;
    flow->after = flow->before;
    flow->before = used;
}

void sweep_marginals(const struct plan *plan, const struct sweep *sweep, const double *mix,
                     double *marginals)
{
    const struct question *question = &plan->question;
    const size_t largest = rewind_work(plan, sweep, SWEEP_MARGINALS_BYTES).largest;
    struct backflow flow = {.after = alloc_array(largest, sizeof *flow.after),
                            .before = alloc_array(largest, sizeof *flow.before)};
    flow.marginals = marginals;
    /* At the end there is one state, in which a = rows - k. */
    for (size_t k = question->lo; k <= question->hi; k++)
        flow.after[1 + question->hi - k] = mix[k];
    rewind_run(plan, sweep, SWEEP_MARGINALS_BYTES, flow_back, &flow);
    free(flow.after);
    free(flow.before);
}
