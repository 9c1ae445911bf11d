/* Peels off the full lines, to add them back afterwards. See the folder nested/. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "rook/nested/building.h"

/* Prices, as in costs.h. */
#define NESTED_DRAW_SECONDS 30e-9      /* one line of one draw */
#define NESTED_MARGINAL_SECONDS 0.7e-9 /* following one line past another, for one k */

/* Leaving out every k that is less likely than the cutoff saves two thirds of the time for the
 * marginals. They are found again without it if any is so small that it might show. */
#define QUICK_CUTOFF 1e-32
#define QUICK_LEAST 1e-12

/* The steps: the core's count, and for another goal also that. */
enum { CORE_COUNT, CORE_GOAL };

static void price_going_back(struct plan *plan, const struct peeling *peeling)
{
    const struct question *question = &plan->question;
    const struct question *core = &plan->steps[CORE_COUNT].question;
    const double lines = (double)(question->board.rows + question->board.cols);
    plan_add_step(plan, peeling_core(peeling), core->lo, core->hi);
    plan->seconds += lines_seconds(peeling->lines, plan) * plan->effort.threads;
    if (question->goal == ASK_DRAWS) {
        plan->seconds += NESTED_DRAW_SECONDS * lines * (double)question->samples;
        return;
    }
    const double likely = fmin((double)question->hi, 8 * sqrt((double)question->hi));
    plan->seconds += NESTED_MARGINAL_SECONDS * lines * (double)peeling->lines->count * likely +
                     plan->steps[CORE_GOAL].seconds * fmin(likely, (double)(core->hi - core->lo));
    plan->bytes += lines * ((double)question->hi + 4 * likely) * sizeof(double);
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    if (plan->terms.depth >= MAX_DEPTH || !board_fullness(&question->board).full)
        return false;
    struct peeling peeling = peeling_new(&question->board);
    plan->steps = alloc_array(2, sizeof *plan->steps);
    plan_add_step_for(plan, ASK_COUNT, peeling_core(&peeling),
                      excess(question->lo, peeling.lines->count), question->hi);
    peeling.lines->rooks = plan->steps[CORE_COUNT].question.hi;
    plan->seconds += lines_seconds(peeling.lines, plan);
    if (question->goal != ASK_COUNT && plan_is_timely(plan))
        price_going_back(plan, &peeling);
    peeling_free(&peeling);
    return true;
}

static struct peeling build(const struct plan *plan, mpz_t *counts)
{
    struct peeling peeling = peeling_new(&plan->question.board);
    peeling.lines->rooks = plan->steps[CORE_COUNT].question.hi;
    plan_count(&plan->steps[CORE_COUNT], counts);
    lines_add(peeling.lines, plan, counts);
    return peeling;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    struct peeling peeling = build(plan, counts);
    peeling_free(&peeling);
}

static void split(const struct plan *plan, struct split *split)
{
    struct peeling peeling = peeling_new(&plan->question.board);
    peeling.lines->rooks = plan->steps[CORE_COUNT].question.hi;
    split_step(split, &plan->steps[CORE_COUNT]);
    lines_append(peeling.lines, plan, &split->formula);
    peeling_free(&peeling);
}

static void find_marginals(const struct plan *plan, const double *mix, double cutoff, double *out)
{
    mpz_t *counts = poly_new(plan->question.hi + 1);
    struct peeling peeling = build(plan, counts);
    building_marginals(&peeling, plan, counts, &plan->steps[CORE_GOAL], mix, cutoff, out);
    peeling_free(&peeling);
    poly_free(counts, plan->question.hi + 1);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    const size_t cells = plan->question.board.cells;
    find_marginals(plan, mix, QUICK_CUTOFF, out);
    double least = 1;
    for (size_t cell = 0; cell < cells; cell++)
        least = fmin(least, out[cell]);
    if (least >= QUICK_LEAST)
        return;
    struct plan again = *plan;
    again.effort.progress = NULL;
    find_marginals(&again, mix, DBL_MIN, memset(out, 0, cells * sizeof *out));
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    mpz_t *counts = poly_new(plan->question.hi + 1);
    struct peeling peeling = build(plan, counts);
    building_draw(&peeling, plan, counts, &plan->steps[CORE_GOAL], draws, samples);
    peeling_free(&peeling);
    poly_free(counts, plan->question.hi + 1);
}

const struct method method_nested = {"nested",  false, price,         count,
                                     marginals, draw,  .split = split};
