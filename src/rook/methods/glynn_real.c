/* Dense boards in floating point: Glynn's formula on the balanced board. See the folder real/. */
#include "base/alloc.h"
#include "rook/plan.h"
#include "rook/real/signed_sum.h"

#define PRODUCT_SECONDS 0.05e-9 /* one multiplication in one lane */
#define BALANCE_SECONDS 100e-9  /* for each square of the balanced board */
#define GRADIENT_FACTOR 4       /* the totals that a gradient is worth */

static double serial_seconds(const struct plan *plan, bool with_gradient)
{
    const struct board *board = &plan->question.board;
    const size_t cols = board->cols + board->rows - plan->question.hi;
    return signed_sum_products(board->rows, cols) * PRODUCT_SECONDS *
           (with_gradient ? GRADIENT_FACTOR : 1);
}

static double bytes_for(const struct plan *plan, unsigned threads)
{
    const struct board *board = &plan->question.board;
    return signed_sum_bytes(board->rows, board->cols + board->rows - plan->question.hi,
                            plan->question.goal == ASK_MARGINALS, threads);
}

/* The notes hold r_k once the marginals have found it on their way. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    if (!question->may_round || question->lo < question->hi || board->rows > SIGNED_SUM_MOST_ROWS)
        return false;
    const double seconds = serial_seconds(plan, question->goal == ASK_MARGINALS);
    plan->seconds = BALANCE_SECONDS * (double)(board->rows * (board->rows + board->cols)) +
                    seconds / plan_threads(plan->effort.threads, seconds);
    plan->bytes = bytes_for(plan, plan->effort.threads);
    plan->notes = alloc_zeroed(1, sizeof(struct wide));
    return true;
}

/* Sets the notes, and the marginals unless they are NULL. */
static void run(const struct plan *plan, double *marginals)
{
    const struct board *board = &plan->question.board;
    struct effort effort = plan->effort;
    effort.threads = plan_threads(effort.threads, serial_seconds(plan, marginals));
    while (effort.threads > 1 && bytes_for(plan, effort.threads) > (double)plan->terms.budget.bytes)
        effort.threads--;
    const struct balanced balanced = balance(board, plan->question.hi);
    double *gradient =
        marginals ? alloc_zeroed(balanced.rows * balanced.cols, sizeof(double)) : NULL;
    const double total = signed_sum(&balanced, gradient, effort);
    *(struct wide *)plan->notes = wide_times(balanced.scale, wide_of(total, 0));
    for (size_t row = 0; marginals && row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const size_t square = row * balanced.cols + at.col;
            marginals[at.cell] = balanced.weights[square] * fabs(gradient[square]) / total;
        }
    }
    free(gradient);
    free(balanced.weights);
}

static void values(const struct plan *plan, struct wide *out)
{
    const struct wide *known = plan->notes;
    if (known->mantissa == 0)
        run(plan, NULL);
    out[plan->question.hi] = *known;
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    (void)mix;
    run(plan, out);
}

const struct method method_glynn_real = {.name = "glynn",
                                         .takes_weights = true,
                                         .takes_reals = true,
                                         .price = price,
                                         .marginals = marginals,
                                         .values = values};
