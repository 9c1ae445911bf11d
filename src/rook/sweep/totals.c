#include "rook/sweep/totals.h"

#include "base/util.h"

void totals_approach(struct totals_step *step, const struct sweep *sweep, size_t index)
{
    const struct board *board = &step->plan->question.board;
    const struct sweep_stage *stage = step->stage = &sweep->stages[index];
    layout_stage(&step->before, &step->plan->question, sweep, index - 1, RESIDUES);
    layout_stage(&step->after, &step->plan->question, sweep, index, RESIDUES);
    for (size_t i = 0; i <= stage->open; i++) {
        const struct layout_layer *layer = &step->after.layers[i];
        for (size_t with_rook = 0; with_rook < 2 && layer->length; with_rook++)
            step->feeds[i][with_rook] = layout_feed(&step->before, stage, layer, with_rook);
    }
    for (uint64_t rest = stage->cells | stage->was_open; rest; rest &= rest - 1) {
        const size_t choice = bits_lowest(rest);
        const bool has_weight = board->weights && stage->cells >> choice & 1;
        const double weight =
            has_weight ? board_real(board, sweep_cell_number(stage, board, choice)) : 1;
        step->weights[choice] = frexp(weight, &step->shifts[choice]) * 2;
        step->shifts[choice]--;
    }
}

/* Sets a total to sum * 2^exponent. */
KERNEL void set_total(struct totals totals, size_t index, double sum, int32_t exponent)
{
    const uint64_t fraction = ((uint64_t)1 << 52) - 1, bias = 1023;
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    const int32_t biased = (int32_t)(bits >> 52);
    bits = bits ? (bits & fraction) | bias << 52 : 0;
    memcpy(&totals.mantissas[index], &bits, sizeof bits);
    totals.exponents[index] = biased ? exponent + biased - (int32_t)bias : TOTALS_ZERO_EXPONENT;
}

void totals_begin(struct totals start)
{
    for (size_t i = 0; i < TOTALS_AT_START; i++)
        set_total(start, i, i == 1, 0);
}

struct advance {
    const struct totals_step *step;
    size_t layer;
    struct totals after;
};

KERNEL void advance_states(const struct advance *advance, size_t task, size_t length)
{
    const struct totals_step *step = advance->step;
    const struct layout_layer layer = step->after.layers[advance->layer];
    const struct totals after = advance->after;
    const size_t first = task * LAYOUT_TASK_STATES;
    uint64_t state = rank_state(first, layer.ones);
    for (size_t rank = first; rank < min_size(first + LAYOUT_TASK_STATES, layer.states); rank++) {
        struct way_in ways[TOTALS_MOST_WAYS];
        struct totals_terms terms;
        const size_t count = totals_list_ways(step, advance->layer, state, ways);
        const size_t to = layer.begin + 1 + rank * layer.stride;
        for (size_t done = 0; done < length; done += TOTALS_SPAN) {
            const size_t span = min_size(TOTALS_SPAN, length - done);
            totals_gather(&terms, &step->totals, ways, count, done, span);
            for (size_t i = 0; i < span; i++)
                set_total(after, to + done + i, terms.sums[i], terms.exponents[i]);
        }
        if (length < layer.stride)
            set_total(after, to + length, 0, 0);
        state = rank_next(state);
    }
}

KERNEL void advance_some(const struct advance *advance, size_t task, unsigned thread)
{
    (void)thread;
    const size_t length = advance->step->after.layers[advance->layer].length;
    if (length == 1) /* as a constant, it does away with the loops */
        advance_states(advance, task, 1);
    else
        advance_states(advance, task, length);
}

KERNEL_TASK(advance_some)

void totals_advance(const struct totals_step *step, struct totals after, unsigned threads)
{
    for (size_t i = 0; i <= step->after.open; i++) {
        const struct layout_layer *layer = &step->after.layers[i];
        if (!layer->length)
            continue;
        set_total(after, layer->begin, 0, 0);
        layout_spread(layer, threads, KERNEL_PICK(advance_some), &(struct advance){step, i, after});
    }
}
