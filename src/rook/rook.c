#include "rook/rook.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/capacity/capacity.h"
#include "rook/cycles/cycles.h"
#include "rook/list.h"
#include "rook/matching.h"
#include "rook/run.h"

/* Of the budget's seconds, what searching for better plans may take. */
#define PLANNING_FRACTION 0.05

/* Runs seldom take less than a third of their estimates. */
#define PATIENCE_MARGIN 3

struct inquiry {
    const struct matrix *matrix;
    const struct rook_request *request;
    const struct context *context;
    struct board board;
    struct matching matching; /* a largest one, unless only counts are asked */
    bool asks[ROOK_GOALS];
    struct plan plans[ROOK_GOALS];
    double allowance;
    bool is_cut_short;
};

static struct plan plan_goal(struct inquiry *inquiry, enum rook_goal goal, size_t k)
{
    const struct rook_request *request = inquiry->request;
    const struct question question = {
        .board = board_copy(&inquiry->board),
        .lo = request->rooks == ROOKS_ALL ? 0 : k,
        .hi = request->rooks == ROOKS_ALL ? inquiry->board.rows : k,
        .goal = goal,
        .samples = request->samples,
        .tolerance = request->tolerance,
        .with_marginals = request->probabilities,
        .may_round = request->real,
        .has_slack = request->rooks == ROOKS_ANY,
        .seed = inquiry->context->seed,
    };
    struct terms terms = {inquiry->context->budget, &inquiry->allowance, .to_beat = INFINITY,
                          .is_cut_short = &inquiry->is_cut_short};
    assert(goal <= ASK_VALUES || request->rooks != ROOKS_ALL);
    assert(goal == ASK_COUNT || !inquiry->board.is_signed);
    if (goal != ASK_COUNT)
        terms.budget.threads = NOMINAL_THREADS;
    return plan_choose(question, terms);
}

static double answer_bytes(const struct inquiry *inquiry, enum rook_goal goal, size_t k)
{
    const struct rook_request *request = inquiry->request;
    if (goal == ASK_DRAWS)
        return (double)request->samples * (double)(sizeof(struct draw) + k * sizeof(struct cell));
    const size_t squares = inquiry->matrix->rows * inquiry->matrix->cols;
    return goal > ASK_VALUES && request->probabilities ? (double)squares * sizeof(double) : 0;
}

/* Plans the count last, since what its search leaves of the allowance may depend on the threads. */
static enum rook_outcome plan_all(struct inquiry *inquiry, struct rook_answer *answer)
{
    for (enum rook_goal goal = ROOK_GOALS; goal-- > 0;) {
        if (!inquiry->asks[goal])
            continue;
        struct plan *plan = &inquiry->plans[goal];
        *plan = plan_goal(inquiry, goal, answer->k);
        if (plan->method)
            plan->bytes += answer_bytes(inquiry, goal, answer->k);
        plan_name_methods(plan, answer->method, sizeof answer->method);
        if (!plan_is_timely(plan) || !plan_fits(plan)) {
            answer->declined = goal;
            answer->is_cut_short = inquiry->is_cut_short;
            answer->seconds = plan->seconds;
            answer->bytes = plan->bytes;
            return plan_is_timely(plan) ? ROOK_TOO_LARGE : ROOK_TOO_SLOW;
        }
        answer->seconds += plan->seconds;
        answer->bytes = fmax(answer->bytes, plan->bytes);
    }
    const struct context *context = inquiry->context;
    for (enum rook_goal goal = 0; goal < ROOK_GOALS; goal++)
        run_prepare(&inquiry->plans[goal], context->budget.threads, context->progress,
                    answer->seconds);
    const bool is_impatient =
        context->patience > 0 && answer->seconds > PATIENCE_MARGIN * context->patience;
    if (!is_impatient && inquiry->request->on_price)
        inquiry->request->on_price(inquiry->request->listener, answer->seconds);
    return is_impatient ? ROOK_IMPATIENT : ROOK_ANSWERED;
}

static void answer_counts(const struct inquiry *inquiry, struct rook_answer *answer)
{
    const struct plan *plan = &inquiry->plans[ASK_COUNT];
    answer->counts = poly_new(answer->size);
    const size_t lo = plan->question.lo, hi = plan->question.hi;
    mpz_t *counts = poly_new(hi + 1);
    plan_count(plan, counts);
    for (size_t k = lo; k <= hi; k++)
        mpz_swap(answer->counts[k - lo], counts[k]);
    poly_free(counts, hi + 1);
}

/* On real weights, the plan for the marginals gives the value too, often at no cost. */
static void answer_values(const struct inquiry *inquiry, struct rook_answer *answer)
{
    const struct plan *plan =
        &inquiry->plans[inquiry->asks[ASK_VALUES] ? ASK_VALUES : ASK_MARGINALS];
    const size_t lo = plan->question.lo, hi = plan->question.hi;
    answer->values = alloc_zeroed(answer->size + hi, sizeof *answer->values);
    run_values(plan, answer->values);
    for (size_t k = lo; k <= hi; k++)
        answer->values[k - lo] = answer->values[k];
}

/* Sets just the certain cells to 0 or 1. There are such only with no rooks, or as many as fit. */
static void write_probabilities(const struct inquiry *inquiry, const double *marginals,
                                struct rook_answer *answer)
{
    const struct board *board = &inquiry->board;
    const bool is_most = answer->k == inquiry->matching.size;
    struct board useful = is_most ? useful_cells(board, &inquiry->matching) : board_copy(board);
    for (size_t row = 0; row < useful.rows && answer->k; row++) {
        for (struct row_walk at = board_walk(&useful, row); board_next(&at);) {
            const struct cell cell = board_origin(board, row, at.col);
            if (cell.row == NO_LINE || cell.col == NO_LINE) /* slack */
                continue;
            const bool is_alone = useful.row_cells[row] == 1 && useful.col_cells[at.col] == 1;
            const double marginal = marginals[board_find(board, row, at.col)];
            answer->probabilities[cell.row * inquiry->matrix->cols + cell.col] =
                is_most && is_alone ? 1 : fmin(fmax(marginal, LEAST_PROBABILITY), 1 - DBL_EPSILON);
        }
    }
    board_free(&useful);
}

/* Gives the estimate and the probabilities, as far as they are asked. */
static void answer_odds(const struct inquiry *inquiry, struct rook_answer *answer)
{
    const struct board *board = &inquiry->board;
    double *marginals = NULL;
    if (inquiry->request->probabilities && answer->k <= inquiry->matching.size) {
        answer->probabilities = alloc_zeroed(inquiry->matrix->rows * inquiry->matrix->cols,
                                             sizeof *answer->probabilities);
        marginals = alloc_zeroed(board->cells, sizeof *marginals);
    }
    if (inquiry->asks[ASK_ESTIMATE])
        answer->estimate = run_estimate(&inquiry->plans[ASK_ESTIMATE], board, marginals);
    else if (marginals)
        run_marginals(&inquiry->plans[ASK_MARGINALS], NULL, board, marginals);
    if (marginals)
        write_probabilities(inquiry, marginals, answer);
    free(marginals);
}

static struct placements draw_samples(const struct inquiry *inquiry, size_t k)
{
    const size_t count = inquiry->request->samples;
    struct cell *cells = alloc_array(count, k * sizeof *cells);
    struct draw *draws = alloc_array(count, sizeof *draws);
    uint64_t random = ~inquiry->context->seed; /* apart from the plan's own trials */
    for (size_t i = 0; i < count; i++)
        draws[i] = (struct draw){k, random_next(&random), cells + i * k};
    run_draws(&inquiry->plans[ASK_DRAWS], draws, count);
    free(draws);
    return (struct placements){count, cells};
}

static struct placements find_example(const struct board *board, size_t k)
{
    struct matching matching = matching_find(board, k);
    struct cell *cells = alloc_array(k, sizeof *cells);
    for (size_t row = 0, placed = 0; row < board->rows; row++)
        if (matching.col_of[row] != UNMATCHED)
            cells[placed++] = (struct cell){row, matching.col_of[row]};
    matching_free(&matching);
    return (struct placements){1, cells};
}

static void answer_placements(const struct inquiry *inquiry, struct rook_answer *answer)
{
    const struct rook_request *request = inquiry->request;
    if (request->example)
        answer->example = find_example(&inquiry->board, answer->k);
    if (request->samples)
        answer->samples = draw_samples(inquiry, answer->k);
    if (request->list)
        answer->list.count =
            list_placements(&inquiry->board, answer->k, request->list, &answer->list.cells);
    placements_restore(&inquiry->board, &answer->example, answer->k);
    placements_restore(&inquiry->board, &answer->samples, answer->k);
    placements_restore(&inquiry->board, &answer->list, answer->k);
}

static bool *find_cover(const struct inquiry *inquiry)
{
    const struct board *board = &inquiry->board;
    const struct matrix *matrix = inquiry->matrix;
    if (inquiry->request->rooks == ROOKS_ANY) /* the slack is no part of it */
        return rook_solve(matrix, &(struct rook_request){.cover = true}, inquiry->context).cover;
    bool *cover = alloc_zeroed(matrix->rows + matrix->cols, sizeof *cover);
    bool *covered = matching_cover(board, &inquiry->matching);
    for (size_t line = 0; line < board->rows + board->cols; line++) {
        const bool is_row = (line < board->rows) != board->turned;
        cover[board->origin[line] + (is_row ? 0 : matrix->rows)] = covered[line];
    }
    free(covered);
    return cover;
}

static enum rook_outcome answer_all(const struct inquiry *inquiry, struct rook_answer *answer)
{
    const struct rook_request *request = inquiry->request;
    answer_odds(inquiry, answer);
    if (answer->estimate.error > request->tolerance)
        return ROOK_TOO_VAGUE;
    const size_t side = min_size(inquiry->matrix->rows, inquiry->matrix->cols);
    answer->size = !request->count ? 0 : request->rooks == ROOKS_ALL ? side + 1 : 1;
    if (request->count)
        (request->real ? answer_values : answer_counts)(inquiry, answer);
    if (answer->k <= inquiry->matching.size)
        answer_placements(inquiry, answer);
    if (request->cover)
        answer->cover = find_cover(inquiry);
    return ROOK_ANSWERED;
}

struct rook_answer rook_solve(const struct matrix *board, const struct rook_request *request,
                              const struct context *context)
{
    if (request->capacity || request->min_cycle)
        return (request->capacity ? capacity_solve : cycles_solve)(board, request, context);
    struct inquiry inquiry = {
        .matrix = board,
        .request = request,
        .context = context,
        .board = board_from_matrix(board),
        .asks = {[ASK_COUNT] = request->count && !request->real,
                 [ASK_MARGINALS] = request->probabilities && !request->estimate,
                 [ASK_DRAWS] = request->samples,
                 [ASK_ESTIMATE] = request->estimate},
        .allowance = PLANNING_FRACTION * context->budget.seconds,
    };
    inquiry.asks[ASK_VALUES] =
        request->count && request->real && !(inquiry.asks[ASK_MARGINALS] && inquiry.board.is_real);
    if (request->rooks == ROOKS_ANY)
        board_add_slack(&inquiry.board);
    if (request->rooks == ROOKS_MOST || request->probabilities || request->example ||
        request->cover || request->samples || request->list)
        inquiry.matching = matching_find(&inquiry.board, SIZE_MAX);
    struct rook_answer answer = {.k = request->rooks == ROOKS_MOST  ? inquiry.matching.size
                                      : request->rooks == ROOKS_ANY ? inquiry.board.rows
                                                                    : request->k};
    answer.outcome = plan_all(&inquiry, &answer);
    if (answer.outcome == ROOK_ANSWERED)
        answer.outcome = answer_all(&inquiry, &answer);
    if (!answer.method[0])
        strcpy(answer.method, "matching");
    for (enum rook_goal goal = 0; goal < ROOK_GOALS; goal++) {
        plan_free(&inquiry.plans[goal]);
        board_free(&inquiry.plans[goal].question.board);
    }
    matching_free(&inquiry.matching);
    board_free(&inquiry.board);
    return answer;
}

void rook_answer_free(struct rook_answer *answer)
{
    poly_free(answer->counts, answer->counts ? answer->size : 0);
    free(answer->values);
    free(answer->probabilities);
    free(answer->example.cells);
    free(answer->samples.cells);
    free(answer->list.cells);
    free(answer->cover);
    *answer = (struct rook_answer){0};
}
