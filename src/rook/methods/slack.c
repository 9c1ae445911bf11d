/* A board with slack columns, from board_add_slack(). They hide the structure of the rest, such as
 * a staircase, so this takes them off again and adds up the rook numbers. */
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/pick.h"
#include "base/poly.h"
#include "rook/run.h"

/* The steps: the rook numbers of the rest, and for another goal also that. */
enum { REST_COUNT, REST_GOAL };

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const bool is_whole_board = plan->terms.depth == (plan->terms.parent == &method_exact);
    if (!question->has_slack || !is_whole_board)
        return false;
    bool *kept = alloc_zeroed(board->rows + board->cols, sizeof *kept);
    /* The last lines are the slack columns, one for each row, which leaves as many as `cols`. */
    memset(kept, true, board->cols);
    plan->steps = alloc_array(2, sizeof *plan->steps);
    plan_add_step_for(plan, ASK_COUNT, board_within(board, kept), 0, board->rows);
    if (question->goal != ASK_COUNT && plan_is_timely(plan))
        plan_add_step(plan, board_within(board, kept), 0, board->rows);
    free(kept);
    return true;
}

/* Returns the rook numbers of the rest, for k up to the rows, and adds them to `total`. */
static mpz_t *count_rest(const struct plan *plan, mpz_t total)
{
    const struct plan *rest = &plan->steps[REST_COUNT];
    mpz_t *counts = poly_new(plan->question.hi + 1);
    plan_count(rest, counts);
    for (size_t k = 0; k <= rest->question.hi; k++)
        mpz_add(total, total, counts[k]);
    return counts;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    poly_free(count_rest(plan, counts[plan->question.hi]), plan->question.hi + 1);
}

/* Those of the slack cells, which nobody reads, stay 0. */
static void marginals(const struct plan *plan, const double *mix, double *out)
{
    (void)mix;
    const struct board *board = &plan->question.board;
    mpz_t total;
    mpz_init(total);
    mpz_t *counts = count_rest(plan, total);
    double *sizes = alloc_array(board->rows + 1, sizeof *sizes);
    for (size_t k = 0; k <= board->rows; k++)
        sizes[k] = ratio_of(counts[k], total);
    run_marginals(&plan->steps[REST_GOAL], sizes, board, out);
    free(sizes);
    poly_free(counts, board->rows + 1);
    mpz_clear(total);
}

static void fill_other_rows(const struct plan *plan, struct draw *draw, bool *is_filled)
{
    const size_t first_slack = plan->question.board.cols - plan->question.hi;
    memset(is_filled, false, plan->question.hi);
    for (size_t i = 0; i < draw->rooks; i++)
        is_filled[draw->cells[i].row] = true;
    for (size_t row = 0; row < plan->question.hi; row++)
        if (!is_filled[row])
            draw->cells[draw->rooks++] = (struct cell){row, first_slack + row};
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    mpz_t total, rank;
    mpz_inits(total, rank, NULL);
    mpz_t *counts = count_rest(plan, total);
    for (struct draw *draw = draws; draw < draws + samples; draw++) {
        pick_big(rank, &draw->random, total);
        for (draw->rooks = 0; mpz_cmp(rank, counts[draw->rooks]) >= 0; draw->rooks++)
            mpz_sub(rank, rank, counts[draw->rooks]);
    }
    run_draws(&plan->steps[REST_GOAL], draws, samples);
    bool *is_filled = alloc_array(plan->question.hi, sizeof *is_filled);
    for (size_t i = 0; i < samples; i++)
        fill_other_rows(plan, &draws[i], is_filled);
    free(is_filled);
    poly_free(counts, plan->question.hi + 1);
    mpz_clears(total, rank, NULL);
}

const struct method method_slack = {.name = "slack",
                                    .takes_weights = true,
                                    .price = price,
                                    .count = count,
                                    .marginals = marginals,
                                    .draw = draw};
