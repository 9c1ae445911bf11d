#include "rook/sweep/rewind.h"

#include <assert.h>
#include <math.h>

#include "base/alloc.h"
#include "base/util.h"

/* Of the budget's bytes. The rest is for the board, the plan and the answer. */
#define TABLES_FRACTION 0.8

/* Beyond so many totals, a second pass was measured to cost less than fresh memory for them all. */
enum { CHEAP_TOTALS = 65536 };

/* Sizes and places are in totals. The store holds a stack of checkpoints, and after it two rooms
 * that the stages between them take turns to use. */
struct rewinder {
    const struct sweep *sweep;
    struct layout_work work;
    size_t *ends; /* [i]: the sizes of stages 0 to i, added up */
    size_t largest, stack_room;
    struct checkpoint {
        size_t stage, end;
    } * stack;
    size_t depth;
    double advanced; /* the sizes of all stages that have been worked out */

    /* A dry run, which only counts the work, has none of these. */
    struct totals store;
    struct totals_step *step;
    double all_work;
};

static size_t size_of(const struct rewinder *rewinder, size_t stage)
{
    return rewinder->ends[stage] - (stage ? rewinder->ends[stage - 1] : 0);
}

static struct rewinder rewinder_new(const struct plan *plan, const struct sweep *sweep,
                                    size_t visit_bytes)
{
    struct rewinder rewinder = {.sweep = sweep, .largest = TOTALS_AT_START};
    rewinder.ends = alloc_array(sweep->lines + 1, sizeof *rewinder.ends);
    rewinder.stack = alloc_array(sweep->lines, sizeof *rewinder.stack);
    rewinder.ends[0] = TOTALS_AT_START;
    for (size_t i = 1; i <= sweep->lines; i++) {
        struct layout layout;
        layout_stage(&layout, &plan->question, sweep, i, RESIDUES);
        layout_add_work(&rewinder.work, &layout);
        rewinder.ends[i] = rewinder.ends[i - 1] + layout_size(&layout);
        rewinder.largest = max_size(rewinder.largest, layout_size(&layout));
    }
    const size_t all = rewinder.ends[sweep->lines], one = rewinder.largest + TOTALS_AT_START;
    const size_t for_two_passes = (size_t)(2 * sqrt((double)all * (double)one));
    const size_t left = excess((size_t)(TABLES_FRACTION * (double)plan->terms.budget.bytes),
                               rewinder.largest * (2 * TOTALS_BYTES + visit_bytes));
    const size_t room = min_size(left / TOTALS_BYTES, max_size(for_two_passes, CHEAP_TOTALS));
    /* Without room for one checkpoint, the time would grow with the square of the stages. */
    rewinder.stack_room = min_size(all, max_size(room, one));
    return rewinder;
}

static struct totals totals_at(const struct rewinder *rewinder, size_t place)
{
    return (struct totals){rewinder->store.mantissas + place, rewinder->store.exponents + place};
}

/* The next stage to keep on the way from the top checkpoint to `goal`, or else `goal`. With s
 * checkpoints, C(s + t, t) equal stages can be rewound in t passes, if the first checkpoint lies
 * t / (s + t) of the way along (Griewank). Here the largest stage is the unit. */
static size_t next_checkpoint(const struct rewinder *rewinder, size_t goal)
{
    const struct checkpoint top = rewinder->stack[rewinder->depth - 1];
    const size_t *ends = rewinder->ends, room = rewinder->stack_room - top.end;
    const double way = (double)(ends[goal] - ends[top.stage]), unit = (double)rewinder->largest;
    if (way <= (double)room)
        return top.stage + 1;
    const double slots = 1 + (double)room / unit;
    double passes = 1, reach = slots + 1;
    while (reach < way / unit) {
        passes++;
        reach *= (slots + passes) / passes;
    }
    const size_t mark = ends[top.stage] + (size_t)(way * passes / (slots + passes));
    size_t stage = top.stage + 1;
    while (stage < goal && (ends[stage] < mark || size_of(rewinder, stage) > room))
        stage++;
    return stage;
}

/* Works out the stages from the top checkpoint to `last`, and returns the place of that one. It is
 * the new top if it fits. */
static size_t advance(struct rewinder *rewinder, size_t last)
{
    const struct checkpoint top = rewinder->stack[rewinder->depth - 1];
    const bool is_kept = top.end + size_of(rewinder, last) <= rewinder->stack_room;
    if (is_kept)
        rewinder->stack[rewinder->depth++] =
            (struct checkpoint){last, top.end + size_of(rewinder, last)};
    rewinder->advanced += (double)(rewinder->ends[last] - rewinder->ends[top.stage]);
    size_t from = top.end - size_of(rewinder, top.stage);
    struct totals_step *step = rewinder->step;
    for (size_t stage = top.stage + 1; stage <= last && step; stage++) {
        const size_t to = stage == last && is_kept
                              ? top.end
                              : rewinder->stack_room + stage % 2 * rewinder->largest;
        totals_approach(step, rewinder->sweep, stage);
        assert(layout_size(&step->after) == size_of(rewinder, stage));
        step->totals = totals_at(rewinder, from);
        totals_advance(step, totals_at(rewinder, to), step->plan->effort.threads);
        plan_progress(step->plan, (double)size_of(rewinder, stage) / rewinder->all_work);
        from = to;
    }
    return from;
}

/* The place of the totals after stage `goal`, which is earlier with every call. */
static size_t recall(struct rewinder *rewinder, size_t goal)
{
    while (rewinder->stack[rewinder->depth - 1].stage > goal)
        rewinder->depth--;
    const struct checkpoint top = rewinder->stack[rewinder->depth - 1];
    size_t place = top.end - size_of(rewinder, top.stage);
    for (size_t stage = top.stage; stage < goal;) {
        stage = next_checkpoint(rewinder, goal);
        place = advance(rewinder, stage);
    }
    return place;
}

static void restart(struct rewinder *rewinder)
{
    rewinder->stack[0] = (struct checkpoint){0, TOTALS_AT_START};
    rewinder->depth = 1;
}

static void run_dry(struct rewinder *rewinder)
{
    restart(rewinder);
    for (size_t stage = rewinder->sweep->lines; stage > 0; stage--)
        recall(rewinder, stage - 1);
}

static size_t store_size(const struct rewinder *rewinder)
{
    const bool keeps_all = rewinder->stack_room == rewinder->ends[rewinder->sweep->lines];
    return rewinder->stack_room + (keeps_all ? 0 : 2 * rewinder->largest);
}

struct rewind_work rewind_work(const struct plan *plan, const struct sweep *sweep,
                               size_t visit_bytes)
{
    struct rewinder rewinder = rewinder_new(plan, sweep, visit_bytes);
    const size_t bytes = store_size(&rewinder) * TOTALS_BYTES + rewinder.largest * visit_bytes;
    struct rewind_work work = {rewinder.work, 1, (double)bytes, rewinder.largest};
    if (bytes <= plan->terms.budget.bytes) {
        run_dry(&rewinder);
        work.passes = rewinder.advanced / rewinder.work.vectors;
    }
    free(rewinder.ends);
    free(rewinder.stack);
    return work;
}

void rewind_run(const struct plan *plan, const struct sweep *sweep, size_t visit_bytes,
                rewind_visit *visit, void *context)
{
    struct rewinder rewinder = rewinder_new(plan, sweep, visit_bytes);
    struct totals_step step = {.plan = plan, .ranks = ranks_new(sweep->width)};
    run_dry(&rewinder);
    rewinder.all_work = rewinder.advanced + rewinder.work.vectors;
    rewinder.step = &step;
    rewinder.store.mantissas = alloc_array(store_size(&rewinder), sizeof(double));
    rewinder.store.exponents = alloc_array(store_size(&rewinder), sizeof(int32_t));
    totals_begin(rewinder.store);
    restart(&rewinder);
    for (size_t stage = sweep->lines; stage > 0; stage--) {
        step.totals = totals_at(&rewinder, recall(&rewinder, stage - 1));
        totals_approach(&step, sweep, stage);
        visit(context, &step);
        plan_progress(plan, (double)size_of(&rewinder, stage) / rewinder.all_work);
    }
    ranks_free(&step.ranks);
    free(rewinder.store.mantissas);
    free(rewinder.store.exponents);
    free(rewinder.ends);
    free(rewinder.stack);
}
