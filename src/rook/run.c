#include "rook/run.h"

#include <math.h>

#include "base/alloc.h"
#include "base/poly.h"

/* A late count that is shorter reports its progress all at once, as it may be one of several. */
#define WATCHED_SECONDS 0.1

void run_prepare(struct plan *plan, unsigned threads, struct progress *progress, double seconds)
{
    double own = plan->seconds;
    for (size_t i = 0; i < plan->step_count; i++) {
        run_prepare(&plan->steps[i], threads, progress, seconds);
        own -= plan->steps[i].seconds;
    }
    plan->effort = (struct effort){threads, progress, own > 0 ? own / seconds : 0};
}

void run_values(const struct plan *plan, struct wide *values)
{
    const struct question *question = &plan->question;
    if (question->goal != ASK_COUNT && plan_begin(plan)) {
        plan->method->values(plan, values);
        return;
    }
    mpz_t *counts = poly_new(question->hi + 1);
    plan_count(plan, counts);
    for (size_t k = question->lo; k <= question->hi; k++)
        values[k] = wide_of_count(counts[k]);
    poly_free(counts, question->hi + 1);
}

void run_late_count(const struct plan *plan, struct board board, size_t lo, size_t hi,
                    double seconds, mpz_t *counts)
{
    double allowance = seconds / 4;
    struct terms terms = plan->terms;
    terms.budget.threads = plan->effort.threads;
    terms.allowance = &allowance;
    terms.is_cut_short = NULL;
    terms.to_beat = INFINITY;
    struct plan step = plan_step(plan, terms, ASK_COUNT, board, lo, hi);
    if (!plan_fits(&step) || isinf(step.seconds))
        alloc_fail();
    run_prepare(&step, plan->effort.threads,
                seconds > WATCHED_SECONDS ? plan->effort.progress : NULL,
                step.seconds / plan->effort.portion);
    plan_count(&step, counts);
    if (!step.effort.progress || !step.method)
        plan_progress(plan, 1);
    plan_free(&step);
    board_free(&step.question.board);
}

unsigned run_late_threads(const struct plan *plan)
{
    const double fit = (double)plan->terms.budget.bytes / 2 / (plan->bytes + 1);
    return (unsigned)fmax(1, fmin(plan_threads(plan->effort.threads, plan->seconds), fit));
}

/* Adds the marginals of a board's cells to those of its source, and frees them. */
static void hand_back(const struct board *board, double *own, const struct board *source,
                      double *marginals)
{
    for (size_t row = 0; row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const struct cell cell = board_origin(board, row, at.col);
            marginals[board_find(source, cell.row, cell.col)] += own[at.cell];
        }
    }
    free(own);
}

void run_marginals(const struct plan *plan, const double *mix, const struct board *source,
                   double *marginals)
{
    if (!plan_begin(plan))
        return;
    const struct question *question = &plan->question;
    double *own = alloc_zeroed(question->board.cells, sizeof *own);
    double *only_hi = alloc_zeroed(question->hi + 1, sizeof *only_hi);
    only_hi[question->hi] = 1;
    plan->method->marginals(plan, mix ? mix : only_hi, own);
    free(only_hi);
    hand_back(&question->board, own, source, marginals);
}

void run_draws(const struct plan *plan, struct draw *draws, size_t count)
{
    if (!count || !plan_begin(plan))
        return;
    plan->method->draw(plan, draws, count);
    for (const struct draw *draw = draws; draw < draws + count; draw++)
        for (struct cell *cell = draw->cells; cell < draw->cells + draw->rooks; cell++)
            *cell = board_origin(&plan->question.board, cell->row, cell->col);
}

struct estimate run_estimate(const struct plan *plan, const struct board *source, double *marginals)
{
    if (!plan_begin(plan))
        return (struct estimate){plan->question.lo ? -INFINITY : 0, 0};
    const struct board *board = &plan->question.board;
    double *own = marginals ? alloc_zeroed(board->cells, sizeof *own) : NULL;
    const struct estimate estimate = plan->method->estimate(plan, own);
    if (marginals)
        hand_back(board, own, source, marginals);
    return estimate;
}
