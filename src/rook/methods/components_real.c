/* A disconnected board in floating point. Its components are dealt into two halves, each of which
 * is planned anew, and r_k is the sum over i of r_i of the one times r_(k-i) of the other. */
#include "base/alloc.h"
#include "base/util.h"
#include "rook/matching.h"
#include "rook/run.h"

#define TERM_SECONDS 20e-9 /* one term of such a sum */

/* Steps 0 and 1 have the goal. If chance decides how many rooks each half takes, that needs their
 * values. Two more steps give those, unless the first two can: for marginals on real weights. */
enum { HALVES = 2 };

/* Returns false for a connected board. */
static bool cut(const struct board *board, struct board halves[HALVES])
{
    uint32_t *component = alloc_array(board->rows, sizeof *component);
    const size_t count = board_find_components(board, component);
    for (size_t i = 0; count > 1 && i < HALVES; i++)
        halves[i] = board_new(board->rows, board->cols);
    for (size_t row = 0; count > 1 && row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            board_add(&halves[component[row] % HALVES], row, at.col, board_weight(board, at.cell));
    free(component);
    return count > 1;
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    struct board halves[HALVES];
    if (!question->may_round || !cut(&question->board, halves))
        return false;
    const size_t rooks[] = {matching_size(&halves[0], question->hi),
                            matching_size(&halves[1], question->hi)};
    const bool has_values = question->goal == ASK_VALUES ||
                            (question->goal == ASK_MARGINALS && question->board.is_real);
    const bool needs_values = !has_values && question->lo < rooks[0] + rooks[1];
    struct terms terms = plan->terms;
    terms.depth--; /* halving ends by itself */
    plan->steps = alloc_array(2, HALVES * sizeof *plan->steps);
    for (size_t i = 0; i < HALVES; i++)
        plan_add_step_under(plan, terms, question->goal, halves[i], excess(question->lo, rooks[!i]),
                            rooks[i]);
    for (size_t i = 0; i < HALVES && needs_values; i++) {
        const struct question *half = &plan->steps[i].question;
        plan_add_step_under(plan, terms, ASK_VALUES, board_copy(&half->board), half->lo, half->hi);
    }
    const double sums = question->goal == ASK_DRAWS ? (double)question->samples
                                                    : (double)(question->hi - question->lo + 1);
    plan->seconds += TERM_SECONDS * sums * (double)(rooks[0] - plan->steps[0].question.lo + 1);
    return true;
}

/* The values of the halves. They are all 1 if there is no choice to weigh by them. */
struct halves {
    const struct question *first, *second;
    struct wide *of_first, *of_second;
};

static struct halves halves_new(const struct plan *plan, bool are_needed)
{
    const struct plan *steps = plan->steps + plan->step_count - HALVES;
    const bool has_choice = plan->question.lo < steps[0].question.hi + steps[1].question.hi;
    struct wide *values[HALVES];
    for (size_t i = 0; i < HALVES; i++) {
        values[i] = alloc_zeroed(steps[i].question.hi + 1, sizeof *values[i]);
        if (are_needed || has_choice)
            run_values(&steps[i], values[i]);
        else
            values[i][steps[i].question.hi] = wide_of(1, 0);
    }
    return (struct halves){&steps[0].question, &steps[1].question, values[0], values[1]};
}

static void halves_free(struct halves *halves)
{
    free(halves->of_first);
    free(halves->of_second);
}

/* Of k rooks, the first half takes from so many up to so many. */
static size_t least_of(const struct halves *halves, size_t k)
{
    return max_size(halves->first->lo, excess(k, halves->second->hi));
}

static size_t most_of(const struct halves *halves, size_t k)
{
    return min_size(halves->first->hi, k - halves->second->lo);
}

static struct wide term_of(const struct halves *halves, size_t k, size_t i)
{
    return wide_times(halves->of_first[i], halves->of_second[k - i]);
}

static struct wide value_of(const struct halves *halves, size_t k)
{
    struct wide value = {0};
    for (size_t i = least_of(halves, k); i <= most_of(halves, k); i++)
        value = wide_plus(value, term_of(halves, k, i));
    return value;
}

static void values(const struct plan *plan, struct wide *out)
{
    struct halves halves = halves_new(plan, true);
    for (size_t k = plan->question.lo; k <= plan->question.hi; k++)
        out[k] = value_of(&halves, k);
    halves_free(&halves);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    struct halves halves = halves_new(plan, false);
    double *first = alloc_zeroed(halves.first->hi + halves.second->hi + 2, sizeof *first);
    double *second = first + halves.first->hi + 1;
    for (size_t k = plan->question.lo; k <= plan->question.hi; k++) {
        const struct wide value = value_of(&halves, k);
        for (size_t i = least_of(&halves, k); i <= most_of(&halves, k); i++) {
            const double both = mix[k] * wide_to_double(wide_over(term_of(&halves, k, i), value));
            first[i] += both;
            second[k - i] += both;
        }
    }
    run_marginals(&plan->steps[0], first, &plan->question.board, out);
    run_marginals(&plan->steps[1], second, &plan->question.board, out);
    free(first);
    halves_free(&halves);
}

static void draw(const struct plan *plan, struct draw *draws, size_t count)
{
    struct halves halves = halves_new(plan, false);
    struct draw *first = alloc_array(count, HALVES * sizeof *first), *second = first + count;
    for (size_t d = 0; d < count; d++) {
        struct draw *draw = &draws[d];
        const size_t k = draw->rooks;
        const struct wide value = value_of(&halves, k);
        size_t i = least_of(&halves, k);
        for (double left = random_unit(&draw->random); i < most_of(&halves, k); i++)
            if ((left -= wide_to_double(wide_over(term_of(&halves, k, i), value))) < 0)
                break;
        first[d] = (struct draw){i, random_next(&draw->random), draw->cells};
        second[d] = (struct draw){k - i, random_next(&draw->random), draw->cells + i};
    }
    run_draws(&plan->steps[0], first, count);
    run_draws(&plan->steps[1], second, count);
    free(first);
    halves_free(&halves);
}

const struct method method_components_real = {.name = "parts",
                                              .takes_weights = true,
                                              .takes_reals = true,
                                              .price = price,
                                              .marginals = marginals,
                                              .draw = draw,
                                              .values = values};
