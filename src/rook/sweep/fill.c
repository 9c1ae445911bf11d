#include "rook/sweep/fill.h"

#include "base/util.h"

enum { FUSED = 4 }; /* sources that one loop adds */

KERNEL void add_fused(const struct fill *fill, residues *target, const residues *const *sources,
                      size_t count)
{
    const residues *from[FUSED];
    for (size_t j = 0; j < count; j++)
        from[j] = sources[j];
    for (size_t i = 0;; i++) {
        residues sum = count ? from[0][i] : (residues){0};
        for (size_t j = 1; j < count; j++)
            residues_add(&sum, &from[j][i], &fill->moduli);
        if (i + 1 == fill->layer.stride) {
            target[i] = sum & fill->last_mask;
            return;
        }
        target[i] = sum;
    }
}

/* Sets the counts of one state to the sum of the sources, whose list it uses up. */
KERNEL void add_sources(const struct fill *fill, residues *target, const residues **sources,
                        size_t count)
{
    for (; count > FUSED; count -= FUSED - 1) {
        add_fused(fill, target, sources + count - FUSED, FUSED);
        sources[count - FUSED] = target;
    }
    /* With a constant count, the inner loop unrolls. */
    if (count == 1)
        add_fused(fill, target, sources, 1);
    else if (count == 2)
        add_fused(fill, target, sources, 2);
    else if (count == 3)
        add_fused(fill, target, sources, 3);
    else if (count == 4)
        add_fused(fill, target, sources, 4);
    else
        add_fused(fill, target, sources, 0);
}

KERNEL const residues *counts_of(const struct fill *fill, struct fill_source source, uint64_t state)
{
    return (const residues *)(source.first + rank_of(&fill->ranks, state) * source.stride);
}

KERNEL void fill_plain(const struct fill *fill, residues *target, struct sweep_moves moves)
{
    const residues *sources[SWEEP_MAX_OPEN + 2];
    size_t count = 0;
    if (moves.may_pass && fill->without_rook.first)
        sources[count++] = counts_of(fill, fill->without_rook, moves.before);
    for (; moves.choices && fill->with_rook.first; moves.choices &= moves.choices - 1)
        sources[count++] = counts_of(fill, fill->with_rook, sweep_source(moves));
    add_sources(fill, target, sources, count);
}

struct fill_factor fill_factor(int64_t weight, const residues *moduli)
{
    struct fill_factor factor;
    for (size_t i = 0; i < RESIDUES; i++) {
        const int64_t modulus = (*moduli)[i], rest = weight % modulus;
        factor.value[i] = (uint32_t)(rest < 0 ? rest + modulus : rest);
        factor.ratio[i] = factor.value[i] / (double)modulus * (1 - 0x1p-48);
    }
    return factor;
}

/* The estimate of the product's quotient is short by 1 at most, so the rest is below 2^32. */
KERNEL void add_product(residues *sum, const residues *term, const struct fill_factor *factor,
                        const residues *moduli)
{
    residues quotient, product = {0};
    for (size_t i = 0; i < RESIDUES; i++)
        quotient[i] = (uint32_t)(int32_t)((int32_t)(*term)[i] * factor->ratio[i]);
    const residues rest = *term * factor->value - quotient * *moduli;
    residues_add(&product, &rest, moduli); /* which reduces it */
    residues_add(sum, &product, moduli);
}

/* Only the choices that place a rook are multiplied. */
KERNEL void fill_weighted(const struct fill *fill, residues *target, struct sweep_moves moves)
{
    struct sweep_moves unweighed = moves;
    unweighed.choices &= ~fill->stage.cells;
    fill_plain(fill, target, unweighed);
    moves.choices &= fill->stage.cells;
    for (; moves.choices && fill->with_rook.first; moves.choices &= moves.choices - 1) {
        const residues *source = counts_of(fill, fill->with_rook, sweep_source(moves));
        const struct fill_factor factor = fill->factors[bits_lowest(moves.choices)];
        for (size_t i = 0; i < fill->layer.stride; i++)
            add_product(&target[i], &source[i], &factor, &fill->moduli);
    }
    target[fill->layer.stride - 1] &= fill->last_mask;
}

KERNEL void fill_states(const struct fill *shared, size_t task, bool is_weighted)
{
    const struct fill fill = *shared; /* a copy that no store can touch stays in registers */
    const size_t first = task * LAYOUT_TASK_STATES, stride = fill.layer.stride;
    residues *target = fill.target + first * stride;
    uint64_t state = rank_state(first, fill.layer.ones);
    for (size_t left = min_size(LAYOUT_TASK_STATES, fill.layer.states - first); left > 0; left--) {
        if (is_weighted)
            fill_weighted(&fill, target, sweep_moves(&fill.stage, state));
        else
            fill_plain(&fill, target, sweep_moves(&fill.stage, state));
        target += stride;
        state = rank_next(state);
    }
}

KERNEL void fill_some(const struct fill *fill, size_t task, unsigned thread)
{
    (void)thread;
    if (fill->factors)
        fill_states(fill, task, true);
    else
        fill_states(fill, task, false);
}

KERNEL_TASK(fill_some)

void fill_layer(struct fill *fill, unsigned threads)
{
    layout_spread(&fill->layer, threads, KERNEL_PICK(fill_some), fill);
}
