/* Walks all draws back through the table together, so that no stage is needed twice. */
#include <assert.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/sweep/rewind.h"

enum { TASK_WALKERS = 4096 }; /* enough to repay starting a thread */

/* The total that a draw has come back to. */
struct walker {
    uint32_t state, a;
    uint32_t placed;
};

struct walkers {
    const struct totals_step *step;
    struct draw *draws;
    struct walker *at;
    size_t count;
};

KERNEL void step_back(const struct totals_step *step, struct walker *walker, struct draw *draw)
{
    const struct sweep_stage *stage = step->stage;
    const size_t layer = layout_index(&step->after, bits_count(walker->state));
    const size_t first = walker->a - (size_t)step->after.layers[layer].least_a;
    assert(first < step->after.layers[layer].length);
    struct way_in ways[TOTALS_MOST_WAYS];
    struct totals_terms terms;
    const size_t count = totals_list_ways(step, layer, walker->state, ways);
    totals_gather(&terms, &step->totals, ways, count, first, 1);
    /* It ends on a term that is not 0, however the subtractions round. */
    const struct way_in *way = NULL;
    double left = random_unit(&draw->random) * terms.sums[0];
    for (size_t j = 0; j < count && left >= 0; left -= terms.terms[j++][0])
        way = terms.terms[j][0] > 0 ? &ways[j] : way;
    assert(way);
    walker->state = way->state;
    if (way->choice == SWEEP_CHOICES)
        walker->a -= stage->is_row;
    else if (stage->cells >> way->choice & 1)
        draw->cells[walker->placed++] = sweep_cell(stage, &step->plan->question.board, way->choice);
}

KERNEL void step_some(const struct walkers *walkers, size_t task, unsigned thread)
{
    (void)thread;
    const size_t first = task * TASK_WALKERS;
    for (size_t i = first; i < min_size(first + TASK_WALKERS, walkers->count); i++)
        step_back(walkers->step, &walkers->at[i], &walkers->draws[i]);
}

KERNEL_TASK(step_some)

static void step_all(void *context, const struct totals_step *step)
{
    struct walkers *walkers = context;
    walkers->step = step;
    parallel_for(step->plan->effort.threads, (walkers->count + TASK_WALKERS - 1) / TASK_WALKERS,
                 KERNEL_PICK(step_some), walkers);
}

void sweep_draw(const struct plan *plan, const struct sweep *sweep, struct draw *draws,
                size_t count)
{
    struct walkers walkers = {NULL, draws, alloc_array(count, sizeof *walkers.at), count};
    for (size_t i = 0; i < count; i++)
        walkers.at[i] =
            (struct walker){.a = (uint32_t)(plan->question.board.rows - draws[i].rooks)};
    rewind_run(plan, sweep, 0, step_all, &walkers);
    for (size_t i = 0; i < count; i++)
        assert(walkers.at[i].placed == draws[i].rooks);
    free(walkers.at);
}
