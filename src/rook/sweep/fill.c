#include "rook/sweep/fill.h"

#include "base/util.h"

enum {
    FUSED = 4, /* sources that one loop adds */
    TASK_STATES = 2048,
};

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

KERNEL const residues *counts_of(const struct fill *fill, struct source source, uint64_t state)
{
    return (const residues *)(source.first + rank_of(&fill->ranks, state) * source.stride);
}

/* Lists the counts from before the stage that add up to those of `state`. The closed line may go
 * without a rook, have had one already, or share its rook with a line that it meets. */
KERNEL size_t list_sources(const struct fill *fill, uint64_t state, const residues **sources)
{
    const struct stage *stage = &fill->stage;
    const unsigned kept = stage->open - stage->opened;
    const uint64_t opened_rooks = (state ^ stage->open_rows) >> kept;
    /* The older lines as they stand, with the closed line put back among them without a rook. */
    const uint64_t older = state & (((uint64_t)1 << kept) - 1), own = stage->was_open;
    const uint64_t before = older + (older & -own) + (stage->is_row ? own : 0);
    size_t count = 0;
    if (opened_rooks) {
        if (fill->with_rook.first && !(opened_rooks & (opened_rooks - 1)))
            sources[count++] = counts_of(fill, fill->with_rook, before);
        return count;
    }
    if (fill->without_rook.first)
        sources[count++] = counts_of(fill, fill->without_rook, before);
    uint64_t changes = own | (stage->meets & (stage->is_row ? before : ~before));
    for (; changes && fill->with_rook.first; changes &= changes - 1)
        sources[count++] = counts_of(fill, fill->with_rook, before ^ (changes & -changes));
    return count;
}

KERNEL void fill_states(const struct fill *shared, size_t task, unsigned lane)
{
    (void)lane;
    const struct fill fill = *shared; /* a copy that no store can touch stays in registers */
    const size_t first = task * TASK_STATES, stride = fill.layer.stride;
    residues *target = fill.target + first * stride;
    uint64_t state = rank_state(first, fill.layer.ones);
    for (size_t left = min_size(TASK_STATES, fill.layer.states - first); left > 0; left--) {
        const residues *sources[SWEEP_MAX_OPEN + 1];
        add_sources(&fill, target, sources, list_sources(&fill, state, sources));
        target += stride;
        state = rank_next(state);
    }
}

KERNEL_TASK(fill_states)

void fill_layer(struct fill *fill, unsigned threads)
{
    const size_t tasks = (fill->layer.states + TASK_STATES - 1) / TASK_STATES;
    parallel_for(threads, tasks, fill_states_task(), fill);
}
