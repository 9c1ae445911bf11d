#include "rook/run.h"

#include <math.h>

#include "base/alloc.h"
#include "base/poly.h"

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
