/* For as many rooks as fit. Drops the cells that no such placement uses, which leaves the blocks of
 * the Dulmage-Mendelsohn decomposition as the board's components.
 */
#include "base/alloc.h"
#include "rook/matching.h"
#include "rook/parts/split.h"
#include "rook/run.h"

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    if (question->lo < question->hi || plan->terms.parent == &method_prune)
        return false;
    struct matching matching = matching_find(board, question->hi + 1);
    if (matching.size == question->hi) {
        struct board useful = useful_cells(board, &matching);
        if (useful.cells < board->cells) {
            plan->steps = alloc_array(1, sizeof *plan->steps);
            plan_add_step(plan, useful, question->hi, question->hi);
        } else {
            board_free(&useful);
        }
    }
    matching_free(&matching);
    return plan->step_count;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    plan_count(plan->steps, counts);
}

static void values(const struct plan *plan, struct wide *out)
{
    run_values(plan->steps, out);
}

static void split(const struct plan *plan, struct split *split)
{
    split_step(split, plan->steps);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    run_marginals(plan->steps, mix, &plan->question.board, out);
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    run_draws(plan->steps, draws, samples);
}

static struct estimate estimate(const struct plan *plan, double *out)
{
    return run_estimate(plan->steps, &plan->question.board, out);
}

const struct method method_prune = {"prune",
                                    true,
                                    price,
                                    count,
                                    marginals,
                                    draw,
                                    estimate,
                                    .values = values,
                                    .takes_reals = true,
                                    .split = split};
