#include "counting.h"

#include <math.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "base/util.h"
#include "support/unit.h"

const struct budget AMPLE = {.bytes = 512 * MEGABYTE, .seconds = 1000, .threads = 2};

struct rook_answer answer_for(const struct grid *board, size_t lo, size_t hi,
                              const struct budget *budget)
{
    const struct rook_request request = {lo == hi ? ROOKS_GIVEN : ROOKS_ALL, lo, .count = true};
    return rook_solve(MATRIX(*board), &request, &(struct context){.budget = *budget});
}

size_t shorter_side(const struct grid *board)
{
    return min_size(board->rows, board->cols);
}

static struct rook_numbers counts_new(size_t lo, size_t hi)
{
    return (struct rook_numbers){lo, hi, poly_new(hi + 1)};
}

void counts_free(struct rook_numbers *counts)
{
    poly_free(counts->at, counts->hi + 1);
}

static void search(const struct grid *board, size_t row, uint64_t taken, mpz_t *count)
{
    mpz_add_ui(*count, *count, 1);
    for (; row < board->rows; row++)
        for (size_t col = 0; col < board->cols; col++)
            if (grid_row(board, row)[col] && !(taken >> col & 1))
                search(board, row + 1, taken | (uint64_t)1 << col, count + 1);
}

struct rook_numbers count_by_search(const struct grid *board)
{
    struct rook_numbers counts = counts_new(0, shorter_side(board));
    search(board, 0, 0, counts.at);
    return counts;
}

struct rook_numbers count_plainly(const struct grid *board)
{
    struct grid tall = board->rows < board->cols ? grid_transposed(board) : grid_copy(board);
    const size_t sets = (size_t)1 << tall.cols;
    mpz_t *ways = poly_new(sets);
    mpz_set_ui(ways[0], 1);
    for (size_t row = 0; row < tall.rows; row++)
        for (size_t set = sets; set-- > 0;)
            for (size_t col = 0; col < tall.cols; col++)
                if (set >> col & grid_row(&tall, row)[col])
                    mpz_add(ways[set], ways[set], ways[set - ((size_t)1 << col)]);
    struct rook_numbers counts = counts_new(0, tall.cols);
    for (size_t set = 0; set < sets; set++)
        mpz_add(counts.at[bits_count(set)], counts.at[bits_count(set)], ways[set]);
    poly_free(ways, sets);
    grid_free(&tall);
    return counts;
}

struct rook_numbers count_full_board(size_t rows, size_t cols)
{
    struct rook_numbers counts = counts_new(0, min_size(rows, cols));
    mpz_set_ui(counts.at[0], 1);
    for (size_t k = 0; k < counts.hi; k++) {
        mpz_mul_ui(counts.at[k + 1], counts.at[k], (rows - k) * (cols - k));
        mpz_divexact_ui(counts.at[k + 1], counts.at[k + 1], k + 1);
    }
    return counts;
}

static struct question question_for(const struct grid *board, size_t lo, size_t hi)
{
    return (struct question){board_from_matrix(MATRIX(*board)), lo, hi};
}

struct terms ample_terms(void)
{
    static double allowance;
    allowance = 1;
    return (struct terms){AMPLE, &allowance, .to_beat = INFINITY};
}

struct rook_numbers count_planned(const struct grid *board, size_t lo, size_t hi)
{
    struct plan plan = plan_choose(question_for(board, lo, hi), ample_terms());
    assert_true(plan_is_timely(&plan) && plan_fits(&plan));
    struct rook_numbers counts = counts_new(lo, hi);
    plan_count(&plan, counts.at);
    forced_plan_free(&plan);
    return counts;
}

struct plan forced_plan(const struct method *method, const struct grid *board, size_t lo, size_t hi,
                        unsigned threads)
{
    struct question question = question_for(board, lo, hi);
    question.hi = min_size(hi, question.board.rows);
    struct terms terms = ample_terms();
    terms.budget.threads = threads;
    struct plan plan = plan_new(question, terms, method);
    if (!question.hi || question.lo > question.hi || !method->price(&plan))
        plan.method = NULL;
    return plan;
}

struct rook_numbers count_forced(const struct plan *plan)
{
    assert_non_null(plan->method);
    struct rook_numbers counts = counts_new(plan->question.lo, plan->question.hi);
    plan_count(plan, counts.at);
    return counts;
}

void forced_plan_free(struct plan *plan)
{
    plan_free(plan);
    board_free(&plan->question.board);
}

bool check_method(const struct method *method, const struct grid *board, size_t lo, size_t hi,
                  const struct rook_numbers *expected)
{
    struct plan plan = forced_plan(method, board, lo, hi, 1);
    if (plan.method)
        assert_counts(count_forced(&plan), expected);
    forced_plan_free(&plan);
    return plan.method;
}

void assert_counts(struct rook_numbers actual, const struct rook_numbers *expected)
{
    assert_true(expected->lo <= actual.lo && actual.hi <= expected->hi);
    for (size_t k = actual.lo; k <= actual.hi; k++)
        if (mpz_cmp(actual.at[k], expected->at[k]))
            fail_msg("r_%zu is %s, not %s", k, mpz_get_str(NULL, 10, actual.at[k]),
                     mpz_get_str(NULL, 10, expected->at[k]));
    counts_free(&actual);
}
