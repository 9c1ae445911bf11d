#include "rook/sweep/table.h"

#include <assert.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/moduli.h"
#include "rook/sweep/fill.h"

enum { OVERHANG = 2 }; /* vectors that a read may pass the end of its layer, to no effect */

/* What all passes share. */
struct table_run {
    const struct plan *plan;
    const struct sweep *sweep;
    struct ranks ranks;
    struct moduli moduli;
    struct sweep_setting setting;
    size_t first_pass;
    double vectors;    /* that they write between them */
    size_t capacity;   /* of a buffer, in vectors */
    residues *buffers; /* one for each thread */
    uint64_t *totals;  /* [k - lo][modulus] */
};

static size_t end_of(struct layout_feed feed)
{
    return feed.layer ? feed.layer->end : 0;
}

/* The room that a stage needs, so that no layer is written over one that is still to be read. */
static size_t stage_vectors(const struct layout *before, const struct layout *after,
                            const struct sweep_stage *stage)
{
    size_t most = 0, still_needed = 0;
    for (const struct layout_layer *layer = after->layers + after->open + 1;
         layer-- > after->layers;) {
        if (!layer->length)
            continue;
        still_needed = max_size(still_needed, end_of(layout_feed(before, stage, layer, true)));
        still_needed = max_size(still_needed, end_of(layout_feed(before, stage, layer, false)));
        most = max_size(most, layer->end + still_needed + OVERHANG);
    }
    return most;
}

struct table_work table_work(const struct question *question, const struct sweep *sweep,
                             unsigned moduli)
{
    struct table_work work = {0};
    struct layout layouts[2];
    layout_stage(&layouts[0], question, sweep, 0, moduli);
    for (size_t i = 1; i <= sweep->lines; i++) {
        struct layout *layout = &layouts[i % 2];
        layout_stage(layout, question, sweep, i, moduli);
        const size_t bytes =
            stage_vectors(&layouts[(i - 1) % 2], layout, &sweep->stages[i]) * sizeof(residues);
        layout_add_work(&work.layout, layout);
        work.uncached_vectors += bytes > LAYOUT_CACHE_BYTES ? (double)layout_size(layout) : 0;
        work.bytes = max_size(work.bytes, bytes);
    }
    return work;
}

/* One thread's pass. */
struct table_pass {
    const struct table_run *run;
    residues *buffer;
    struct layout layouts[2]; /* for even and odd stages */
    struct fill fill;
    struct fill_factor factors[SWEEP_CHOICES];
};

static residues *first_state(const struct table_pass *pass, const struct layout *layout,
                             const struct layout_layer *layer)
{
    return pass->buffer + (layout->from_top ? pass->run->capacity - layer->end : layer->begin) + 1;
}

static struct fill_source source_of(const struct table_pass *pass, const struct layout *before,
                                    bool with_rook)
{
    const struct layout_feed feed =
        layout_feed(before, &pass->fill.stage, &pass->fill.layer, with_rook);
    if (!feed.layer)
        return (struct fill_source){0};
    /* From the other end, this stage has written as far as the target, and not into the feed. */
    assert(pass->fill.layer.end + OVERHANG + feed.layer->end <= pass->run->capacity);
    const uint32_t *first = (const uint32_t *)first_state(pass, before, feed.layer);
    return (struct fill_source){first + feed.offset * pass->run->sweep->setting.moduli,
                                feed.layer->stride * RESIDUES};
}

static void run_stage(struct table_pass *pass, size_t index)
{
    const struct sweep *sweep = pass->run->sweep;
    struct layout *before = &pass->layouts[(index - 1) % 2], *after = &pass->layouts[index % 2];
    const struct board *board = &pass->run->plan->question.board;
    struct fill *fill = &pass->fill;
    layout_stage(after, &pass->run->plan->question, sweep, index, sweep->setting.moduli);
    fill->stage = sweep->stages[index];
    const bool must_fill = board->marks && board->marks[fill->stage.line].must_fill;
    for (uint64_t rest = board->weights ? fill->stage.cells : 0; rest; rest &= rest - 1) {
        const size_t cell = sweep_cell_number(&fill->stage, board, bits_lowest(rest));
        pass->factors[bits_lowest(rest)] = fill_factor(board->weights[cell], &fill->moduli);
    }
    for (const struct layout_layer *layer = after->layers; layer <= after->layers + after->open;
         layer++) {
        if (!layer->length)
            continue;
        const size_t in_last =
            layer->length * sweep->setting.moduli - (layer->stride - 1) * RESIDUES;
        fill->last_mask = (residues)((residues){0, 1, 2, 3, 4, 5, 6, 7} < (uint32_t)in_last);
        fill->layer = *layer;
        fill->with_rook = source_of(pass, before, true);
        fill->without_rook = must_fill ? (struct fill_source){0} : source_of(pass, before, false);
        fill->target = first_state(pass, after, layer);
        fill->target[-1] = (residues){0};
        fill_layer(fill, pass->run->setting.helpers);
    }
    plan_progress(pass->run->plan, (double)layout_size(after) / pass->run->vectors);
}

static void run_pass(void *shared, size_t task, unsigned thread)
{
    const struct table_run *run = shared;
    const size_t index = run->first_pass + task;
    const struct question *question = &run->plan->question;
    const unsigned batch = run->sweep->setting.moduli;
    struct table_pass pass = {.run = run, .fill.ranks = run->ranks};
    pass.fill.factors = question->board.weights ? pass.factors : NULL;
    pass.buffer = run->buffers + thread * (run->capacity + OVERHANG);
    /* At first there is one state, with one placement. */
    layout_stage(&pass.layouts[0], question, run->sweep, 0, batch);
    pass.buffer[0] = pass.buffer[2] = (residues){0};
    for (size_t i = 0; i < RESIDUES; i++) {
        pass.fill.moduli[i] = (uint32_t)run->moduli.values[index * batch + i % batch];
        pass.buffer[1][i] = i < batch;
    }
    for (size_t stage = 1; stage <= run->sweep->lines; stage++)
        run_stage(&pass, stage);
    /* At last there is one again, in which a = rows - k. */
    const uint32_t *ways = (const uint32_t *)pass.fill.target;
    for (size_t k = question->lo; k <= question->hi; k++)
        for (size_t i = 0; i < batch; i++)
            run->totals[(k - question->lo) * run->moduli.count + index * batch + i] =
                ways[(question->hi - k) * batch + i];
}

/* A pinned plan was priced for one thread. The true ones take a pass each as far as memory allows.
 */
static struct sweep_setting setting_for(const struct plan *plan, const struct sweep *sweep,
                                        size_t passes)
{
    if (!plan->is_spread)
        return sweep->setting;
    const size_t fit = (size_t)((double)plan->terms.budget.bytes / plan->bytes);
    const unsigned threads = plan_threads(plan->effort.threads, plan->seconds);
    const unsigned tables = (unsigned)max_size(1, min_size(min_size(threads, passes), fit));
    return (struct sweep_setting){sweep->setting.moduli, tables, threads / tables};
}

void table_count(const struct plan *plan, const struct sweep *sweep, struct part part,
                 struct share *share)
{
    const struct question *question = &plan->question;
    const struct sweep_setting *setting = &sweep->setting;
    const struct table_work work = table_work(question, sweep, setting->moduli);
    struct table_run run = {
        .plan = plan,
        .sweep = sweep,
        .ranks = ranks_new(sweep->width),
        .moduli = moduli_new(sweep->bits, RESIDUE_BITS, setting->moduli),
        .capacity = work.bytes / sizeof(residues),
    };
    const size_t all_passes = run.moduli.count / setting->moduli;
    run.first_pass = all_passes * part.index / part.count;
    const size_t passes = all_passes * (part.index + 1) / part.count - run.first_pass;
    run.setting = setting_for(plan, sweep, passes);
    run.vectors = work.layout.vectors * (double)passes;
    run.buffers = alloc_aligned(min_size(run.setting.tables, passes) * (run.capacity + OVERHANG),
                                sizeof(residues));
    run.totals =
        alloc_zeroed((question->hi - question->lo + 1) * run.moduli.count, sizeof *run.totals);
    parallel_for(run.setting.tables, passes, run_pass, &run);
    free(run.buffers);
    for (size_t k = question->lo; k <= question->hi; k++)
        moduli_recover(share->counts[k], &run.moduli,
                       run.totals + (k - question->lo) * run.moduli.count);
    mpz_set(share->modulus, run.moduli.product);
    share->fingerprint = all_passes;
    free(run.totals);
    moduli_free(&run.moduli);
    ranks_free(&run.ranks);
}
