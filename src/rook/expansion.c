#include "rook/expansion.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/parallel.h"
#include "base/poly.h"
#include "base/util.h"
#include "rook/parts/split.h"
#include "rook/run.h"

/* Making and planning a summand takes about so many looks at the board. */
#define SUMMAND_LOOKS 4

/* Threads take a summand each if those are shorter than this, and else share each one. */
#define SHORT_SECONDS 0.05

/* The fraction of the memory that a summand's tables may take, as some outgrow the sample. */
#define TABLES_FRACTION 0.85

/* With fewer summands than this for each part, they are split in turn, up to the most steps. */
enum { SUMMANDS_PER_PART = 4, MOST_SPLIT_STEPS = 1024 };

void expansion_begin(struct plan *plan, const struct expansion *expansion)
{
    const size_t bytes = expansion->count * sizeof *expansion->summands;
    struct expansion *copy = plan->notes =
        alloc_array(1, sizeof *copy + bytes + expansion->data_bytes);
    *copy = *expansion;
    copy->summands = memcpy(copy + 1, expansion->summands, bytes);
    copy->data = memcpy(copy->summands + copy->count, expansion->data, expansion->data_bytes);
}

static bool splits_each_summand(const struct plan *plan)
{
    const struct expansion *expansion = plan->notes;
    return plan->terms.parts > 1 && !expansion->suits_parts &&
           expansion->count <= MOST_SPLIT_STEPS &&
           expansion->count < SUMMANDS_PER_PART * plan->terms.parts;
}

/* A summand, with the range of k that is needed of its board. */
struct made {
    struct board board;
    mpz_t factor;
    size_t rooks, lo, hi;
};

/* The caller clears the factor, and frees the board. */
static void make(struct made *made, const struct plan *plan, size_t index)
{
    const struct expansion *expansion = plan->notes;
    mpz_init_set_ui(made->factor, 1);
    made->rooks = 0;
    made->board = expansion->make(&plan->question.board, expansion->data,
                                  expansion->summands[index].key, made->factor, &made->rooks);
    made->lo = excess(plan->question.lo, made->rooks);
    made->hi = plan->question.hi - made->rooks;
}

bool expansion_sample(struct plan *plan, size_t least, size_t most, double weight)
{
    struct expansion *expansion = plan->notes;
    const double overhead = SUMMAND_LOOKS * plan_look_seconds(&plan->question.board);
    const bool splits_each = splits_each_summand(plan);
    const double parts = splits_each ? 1 : fmax(1, (double)plan->terms.parts);
    struct terms each = plan->terms;
    each.to_beat *= parts / fmax(parts, weight);
    each.budget.bytes = (size_t)(TABLES_FRACTION * (double)each.budget.bytes);
    each.parts = splits_each ? each.parts : 0;
    most = splits_each ? expansion->count : min_size(most, expansion->count);
    if (overhead * (double)expansion->count / parts > plan->terms.to_beat)
        return false;
    plan->steps = alloc_array(most, sizeof *plan->steps);
    for (size_t i = 0; i < most && (i < least || plan_is_timely(plan)); i++) {
        struct made made;
        make(&made, plan, i);
        mpz_clear(made.factor);
        plan_add_step_under(plan, each, ASK_COUNT, made.board, made.lo, made.hi);
        expansion->summands[i].seconds = plan->steps[i].seconds + overhead;
        if (plan->steps[i].seconds >= each.to_beat || plan->seconds / parts > plan->terms.to_beat)
            return false;
    }
    for (size_t i = plan->step_count; i < expansion->count; i++)
        expansion->summands[i].seconds = plan->seconds / (double)plan->step_count + overhead;
    return true;
}

void expansion_price(struct plan *plan)
{
    const struct expansion *expansion = plan->notes;
    double longest = 0;
    plan->seconds = 0;
    for (size_t i = 0; i < expansion->count; i++) {
        plan->seconds += expansion->summands[i].seconds;
        longest = fmax(longest, expansion->summands[i].seconds);
    }
    if (plan->terms.parts > 1 && !splits_each_summand(plan))
        plan->seconds = fmax(longest, plan->seconds / (double)plan->terms.parts);
    plan->is_spread = plan->terms.parts > 1;
}

static void add_made(const struct made *made, mpz_t *own, mpz_t *counts)
{
    for (size_t k = made->lo; k <= made->hi; k++)
        mpz_addmul(counts[k + made->rooks], made->factor, own[k]);
}

struct summing {
    struct plan plan; /* with the terms and the effort of each thread */
    const size_t *indices;
    double seconds; /* of them all */
    mpz_t *sums;    /* [thread][k] */
};

static void add_summand(void *context, size_t task, unsigned thread)
{
    const struct summing *summing = context;
    struct plan plan = summing->plan;
    const struct expansion *expansion = plan.notes;
    const double seconds = expansion->summands[summing->indices[task]].seconds;
    struct made made;
    make(&made, &plan, summing->indices[task]);
    mpz_t *own = poly_new(made.hi + 1);
    plan.effort.portion *= seconds / summing->seconds;
    run_late_count(&plan, made.board, made.lo, made.hi, seconds, own);
    add_made(&made, own, summing->sums + thread * (plan.question.hi + 1));
    poly_free(own, made.hi + 1);
    mpz_clear(made.factor);
}

void expansion_add(const struct plan *plan, const size_t *indices, size_t count, mpz_t *counts)
{
    const struct expansion *expansion = plan->notes;
    const size_t size = plan->question.hi + 1;
    struct summing summing = {*plan, indices};
    for (size_t i = 0; i < count; i++)
        summing.seconds += expansion->summands[indices[i]].seconds;
    const unsigned threads =
        summing.seconds < SHORT_SECONDS * (double)count ? run_late_threads(plan) : 1;
    summing.plan.effort.threads /= threads;
    summing.plan.terms.budget.bytes =
        (size_t)(TABLES_FRACTION * (double)plan->terms.budget.bytes) / threads;
    summing.sums = poly_new(threads * size);
    parallel_for(threads, count, add_summand, &summing);
    for (size_t i = 0; i < threads * size; i++)
        mpz_add(counts[i % size], counts[i % size], summing.sums[i]);
    poly_free(summing.sums, threads * size);
}

void expansion_count(const struct plan *plan, mpz_t *counts)
{
    const struct expansion *expansion = plan->notes;
    for (size_t i = 0; i < plan->step_count; i++) {
        struct made made;
        make(&made, plan, i);
        board_free(&made.board);
        mpz_t *own = poly_new(made.hi + 1);
        plan_count(&plan->steps[i], own);
        add_made(&made, own, counts);
        poly_free(own, made.hi + 1);
        mpz_clear(made.factor);
    }
    const size_t left = expansion->count - plan->step_count;
    size_t *indices = alloc_array(left, sizeof *indices);
    for (size_t i = 0; i < left; i++)
        indices[i] = plan->step_count + i;
    expansion_add(plan, indices, left, counts);
    free(indices);
}

void expansion_split(const struct plan *plan, struct split *split)
{
    if (!splits_each_summand(plan)) {
        split_summands(split, plan);
        return;
    }
    const size_t lo = plan->question.lo, hi = plan->question.hi;
    for (size_t i = 0; i < plan->step_count; i++) {
        struct made made;
        make(&made, plan, i);
        board_free(&made.board);
        split_step(split, &plan->steps[i]);
        formula_scale(&split->formula, lo, hi, made.factor, 1, made.rooks);
        if (i)
            formula_append(&split->formula, FORMULA_ADD, lo, hi, 0);
        mpz_clear(made.factor);
    }
}
