/* For each state, the table counts the placements that leave `a` closed rows and `b` closed columns
 * without a rook. A state has a one for each open column with a rook and each open row without. As
 * rooks use rows and columns alike, its number of ones then fixes a - b. So the table has a layer
 * for each number of ones, in which all states have the same range of a: those that can still end
 * between lo and hi rooks. For a full placement, that leaves one layer with one count a state. */
#include "rook/sweep/table.h"

#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/bound.h"
#include "rook/kernel.h"
#include "rook/moduli.h"
#include "rook/numbers.h"
#include "rook/sweep/rank.h"

enum {
    FUSED = 4,             /* sources that one loop adds */
    SHARED_STATES = 16384, /* a layer this large repays starting threads */
    TASK_STATES = 4096,
    SLACK = 2, /* vectors of zeros before and after a table, for reads that overhang */
};

/* A state takes `stride` vectors: for each a its residues, then zeros. One a of zeros lets the next
 * stage read a range that is longer by one at either end, which is the most that it ever is. */
struct layer {
    ptrdiff_t least_a;
    size_t length; /* of the range of a; 0 if the layer is left out */
    size_t states, stride;
    size_t start; /* its first vector in the table */
};

struct layout {
    struct layer layers[SWEEP_MAX_OPEN + 1];
    size_t vectors;
};

/* What all passes share. */
struct run {
    const struct job *job;
    const struct sweep *sweep;
    struct ranks ranks;
    struct moduli moduli;
    size_t most_vectors;
    residues **tables; /* two for each thread */
    uint64_t *totals;  /* [k][modulus] */
};

/* A layer of the table before a stage, seen from a layer after it. */
struct source {
    const uint32_t *first; /* in the first state, what adds to the target's least a; or NULL */
    size_t stride;
};

/* The filling of one layer. */
struct fill {
    residues moduli, last_mask;
    const struct ranks *ranks;
    const struct stage *stage;
    const struct layer *layer;
    unsigned ones;
    residues *target;
    struct source with_rook, without_rook; /* for the line that is closed */
};

static void lay_out(struct layout *layout, const struct job *job, const struct stage *stage,
                    unsigned moduli)
{
    const ptrdiff_t rows = (ptrdiff_t)stage->closed_rows, cols = (ptrdiff_t)stage->closed_cols;
    const ptrdiff_t least_a = (ptrdiff_t)excess(stage->closed_rows, job->hi);
    const ptrdiff_t least_b = (ptrdiff_t)excess(stage->closed_cols, job->hi);
    const ptrdiff_t most_a = (ptrdiff_t)min_size(stage->closed_rows, job->board.rows - job->lo);
    const ptrdiff_t most_b = (ptrdiff_t)min_size(stage->closed_cols, job->board.cols - job->lo);
    const bool single = job->lo == job->board.rows; /* a is always 0: no zeros are needed */
    ptrdiff_t gap = rows + (ptrdiff_t)bits_count(stage->open_rows) - cols; /* a - b */
    layout->vectors = 0;
    for (unsigned ones = 0; ones <= stage->open; ones++, gap--) {
        struct layer *layer = &layout->layers[ones];
        const ptrdiff_t least = least_a > least_b + gap ? least_a : least_b + gap;
        const ptrdiff_t most = most_a < most_b + gap ? most_a : most_b + gap;
        *layer = (struct layer){.least_a = least, .start = layout->vectors};
        if (least > most)
            continue;
        layer->length = (size_t)(most - least + 1);
        layer->states = rank_binomial(stage->open, ones);
        layer->stride = single ? 1 : layer->length * moduli / RESIDUES + 1;
        layout->vectors += layer->states * layer->stride;
    }
}

struct table_cost table_cost(const struct job *job, const struct sweep *sweep, unsigned moduli)
{
    struct table_cost cost = {.bits = moduli * RESIDUE_BITS};
    for (size_t i = 1; i <= sweep->lines; i++) {
        struct layout layout;
        lay_out(&layout, job, &sweep->stages[i], moduli);
        const double bytes = 2.0 * (double)(layout.vectors * sizeof(residues));
        const double per_vector = bytes < 1e6 ? 0.8e-9 : bytes < 16e6 ? 1.2e-9 : 4e-9;
        for (unsigned ones = 0; ones <= sweep->stages[i].open; ones++) {
            const struct layer *layer = &layout.layers[ones];
            const double seconds =
                30e-9 + (double)layer->states * (10e-9 + per_vector * (double)layer->stride);
            cost.seconds += seconds;
            cost.shared_seconds += layer->states >= SHARED_STATES ? 0.9 * seconds : 0;
        }
        cost.bytes = fmax(cost.bytes, bytes);
    }
    return cost;
}

KERNEL void add_fused(residues *target, size_t vectors, const residues *const *sources,
                      size_t count, const residues *shared_moduli)
{
    const residues moduli = *shared_moduli, *from[FUSED];
    for (size_t j = 0; j < count; j++)
        from[j] = sources[j];
    for (size_t i = 0; i < vectors; i++) {
        residues sum = {0};
        if (count)
            sum = from[0][i];
        for (size_t j = 1; j < count; j++)
            residues_add(&sum, &from[j][i], &moduli);
        target[i] = sum;
    }
}

/* Sets `target` to the sum of the sources, whose list it uses up. */
KERNEL void add_sources(residues *target, size_t vectors, const residues **sources, size_t count,
                        const residues *moduli)
{
    for (; count > FUSED; count -= FUSED - 1) {
        add_fused(target, vectors, sources + count - FUSED, FUSED, moduli);
        sources[count - FUSED] = target;
    }
    /* With a constant count, the inner loop unrolls. */
    if (count == 4)
        add_fused(target, vectors, sources, 4, moduli);
    else if (count == 3)
        add_fused(target, vectors, sources, 3, moduli);
    else if (count == 2)
        add_fused(target, vectors, sources, 2, moduli);
    else if (count == 1)
        add_fused(target, vectors, sources, 1, moduli);
    else
        add_fused(target, vectors, sources, 0, moduli);
}

KERNEL const residues *counts_of(const struct source *source, const struct ranks *ranks,
                                 uint64_t state)
{
    return (const residues *)(source->first + rank_of(ranks, state) * source->stride);
}

/* Lists the counts from before the stage that add up to those of `state`. */
KERNEL size_t list_sources(const struct fill *fill, const struct stage *stage,
                           const struct ranks *ranks, uint64_t state, const residues **sources)
{
    const unsigned kept = stage->open - stage->opened;
    const uint64_t opened_rooks = (state ^ stage->open_rows) >> kept;
    /* The state before, if the line had no rook yet and gave none to an older line. */
    const uint64_t old = state & (((uint64_t)1 << kept) - 1), own = stage->was_open;
    const uint64_t before = old + (old & -own) + (stage->is_row ? own : 0);
    size_t count = 0;
    if (!opened_rooks && fill->without_rook.first)
        sources[count++] = counts_of(&fill->without_rook, ranks, before);
    if (!fill->with_rook.first || opened_rooks & (opened_rooks - 1))
        return count;
    if (opened_rooks) {
        sources[count++] = counts_of(&fill->with_rook, ranks, before);
        return count;
    }
    const uint64_t rooks = own | (stage->meets & (stage->is_row ? before : ~before));
    for (uint64_t left = rooks; left; left &= left - 1)
        sources[count++] = counts_of(&fill->with_rook, ranks, before ^ (left & -left));
    return count;
}

KERNEL void fill_states(const struct fill *shared, size_t task, unsigned lane)
{
    (void)lane;
    const struct fill fill = *shared;
    const struct stage stage = *fill.stage;
    const struct ranks ranks = *fill.ranks;
    const size_t first = task * TASK_STATES, stride = fill.layer->stride;
    residues *target = fill.target + first * stride;
    uint64_t state = rank_state(first, fill.ones);
    for (size_t left = min_size(TASK_STATES, fill.layer->states - first); left > 0; left--) {
        const residues *sources[SWEEP_MAX_OPEN + 1];
        const size_t count = list_sources(&fill, &stage, &ranks, state, sources);
        add_sources(target, stride, sources, count, &fill.moduli);
        target += stride;
        target[-1] &= fill.last_mask;
        state = rank_next(state);
    }
}

KERNEL_TASK(fill_states)

/* One table and its layout. */
struct side {
    residues *table;
    struct layout layout;
    unsigned open;
};

/* The layer of `from` with `ones` ones, for a target that reads `length` values from `a` on. */
static struct source source_of(const struct side *from, ptrdiff_t ones, ptrdiff_t a, size_t length,
                               unsigned moduli)
{
    if (ones < 0 || ones > from->open)
        return (struct source){0};
    const struct layer *layer = &from->layout.layers[ones];
    const ptrdiff_t offset = a - layer->least_a;
    if (!layer->length || offset >= (ptrdiff_t)layer->length || offset + (ptrdiff_t)length <= 0)
        return (struct source){0};
    const uint32_t *first = (const uint32_t *)(from->table + layer->start);
    return (struct source){first + offset * moduli, layer->stride * RESIDUES};
}

static void run_stage(const struct run *run, const struct stage *stage, const struct side *from,
                      struct side *to, const residues *moduli)
{
    const struct setting *setting = &run->sweep->setting;
    lay_out(&to->layout, run->job, stage, setting->moduli);
    to->open = stage->open;
    for (unsigned ones = 0; ones <= stage->open; ones++) {
        const struct layer *layer = &to->layout.layers[ones];
        if (!layer->length)
            continue;
        const ptrdiff_t plain =
            stage->is_row ? ones + (stage->was_open != 0) : (ptrdiff_t)ones - stage->opened;
        struct fill fill = {
            .moduli = *moduli,
            .ranks = &run->ranks,
            .stage = stage,
            .layer = layer,
            .ones = ones,
            .target = to->table + layer->start,
            .with_rook = source_of(from, plain + (stage->is_row ? -1 : 1), layer->least_a,
                                   layer->length, setting->moduli),
            .without_rook = source_of(from, plain, layer->least_a - stage->is_row, layer->length,
                                      setting->moduli),
        };
        const size_t in_last = layer->length * setting->moduli - (layer->stride - 1) * RESIDUES;
        fill.last_mask = (residues)((residues){0, 1, 2, 3, 4, 5, 6, 7} < (uint32_t)in_last);
        parallel_for(layer->states >= SHARED_STATES ? setting->helpers : 1,
                     (layer->states + TASK_STATES - 1) / TASK_STATES, fill_states_task(), &fill);
    }
}

static void run_pass(void *shared, size_t pass, unsigned lane)
{
    const struct run *run = shared;
    const struct job *job = run->job;
    const struct sweep *sweep = run->sweep;
    const size_t batch = sweep->setting.moduli;
    struct side sides[2] = {{.table = run->tables[2 * lane] + SLACK},
                            {.table = run->tables[2 * lane + 1] + SLACK}};
    residues moduli;
    lay_out(&sides[0].layout, job, &sweep->stages[0], sweep->setting.moduli);
    sides[0].table[1] = (residues){0};
    for (size_t i = 0; i < RESIDUES; i++) {
        moduli[i] = (uint32_t)run->moduli.values[pass * batch + i % batch];
        sides[0].table[0][i] = i < batch;
    }
    for (size_t i = 1; i <= sweep->lines; i++)
        run_stage(run, &sweep->stages[i], &sides[(i - 1) % 2], &sides[i % 2], &moduli);
    const uint32_t *last = (const uint32_t *)sides[sweep->lines % 2].table;
    for (size_t k = job->lo; k <= job->hi; k++)
        for (size_t i = 0; i < batch; i++)
            run->totals[(k - job->lo) * run->moduli.count + pass * batch + i] =
                last[(job->hi - k) * batch + i];
}

void table_count(const struct job *job, const struct sweep *sweep, mpz_t *counts)
{
    const struct setting *setting = &sweep->setting;
    const size_t vectors =
        (size_t)table_cost(job, sweep, setting->moduli).bytes / 2 / sizeof(residues);
    unsigned most_open = 0;
    for (size_t i = 0; i <= sweep->lines; i++)
        most_open = (unsigned)max_size(most_open, sweep->stages[i].open);
    struct run run = {.job = job, .sweep = sweep, .ranks = ranks_new(most_open)};
    run.moduli =
        moduli_new(bound_bits(&job->board, job->lo, job->hi), RESIDUE_BITS, setting->moduli);
    run.totals = alloc_array((job->hi - job->lo + 1) * run.moduli.count, sizeof *run.totals);
    run.tables = alloc_array(2 * setting->tables, sizeof *run.tables);
    for (size_t i = 0; i < 2 * setting->tables; i++)
        run.tables[i] = alloc_aligned(vectors + 2 * SLACK, sizeof(residues));
    parallel_for(setting->tables, run.moduli.count / setting->moduli, run_pass, &run);
    for (size_t i = 0; i < 2 * setting->tables; i++)
        free(run.tables[i]);
    for (size_t k = job->lo; k <= job->hi; k++)
        moduli_recover(counts[k], &run.moduli, run.totals + (k - job->lo) * run.moduli.count, 1);
    free(run.tables);
    free(run.totals);
    moduli_free(&run.moduli);
    ranks_free(&run.ranks);
}
