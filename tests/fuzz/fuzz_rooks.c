/* Forces each rook method in turn, for each goal, and holds it against a plain count. The first
 * bytes choose the method and the question. The others vary a board of a shape that suits it. */
#include <assert.h>
#include <math.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "rook/matching.h"
#include "rook/run.h"
#include "rook/sweep/order.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { METHOD, GOAL, SIZE, RANGE, WEIGHTS, PARTS, CHOICES };
enum { MOST_ROWS = 9, DRAWS = 8, MARGINALS_CHECKED = 3 };

#define TOLERANCE 0.1

/* Whether a square is a cell, on a board of n rows. `byte` is the square's own. */
typedef bool shape(size_t row, size_t col, size_t n, uint8_t byte);

static bool any_shape(size_t row, size_t col, size_t n, uint8_t byte)
{
    return byte % 3;
}

static bool nearly_full(size_t row, size_t col, size_t n, uint8_t byte)
{
    return row != col && byte % 16;
}

static bool staircase(size_t row, size_t col, size_t n, uint8_t byte)
{
    return (col <= row + 1) != (byte % 32 == 1);
}

static bool two_blocks(size_t row, size_t col, size_t n, uint8_t byte)
{
    return (row < n / 2) == (col < n / 2) && byte % 8;
}

static bool hinged(size_t row, size_t col, size_t n, uint8_t byte)
{
    return (row >= n / 2 || col <= n / 2) && byte % 8;
}

static bool ring(size_t row, size_t col, size_t n, uint8_t byte)
{
    return col == row || (col == (row + 1) % n && byte % 32);
}

/* Dominoes on a strip that is 3 squares wide. */
static bool lattice(size_t row, size_t col, size_t n, uint8_t byte)
{
    const size_t odd = 2 * col + 1, gap = 2 * row > odd ? 2 * row - odd : odd - 2 * row;
    return byte % 16 && (gap == 3 || (gap == 1 && 2 * row / 3 == odd / 3));
}

static const struct forced {
    const struct method *method;
    shape *shape;
} forced[] = {
    {&method_branch_ferrers, staircase},
    {&method_branch_ties, lattice},
    {&method_chain, ring},
    {&method_components, two_blocks},
    {&method_darts, any_shape},
    {&method_components_real, two_blocks},
    {&method_each, any_shape},
    {&method_exact, any_shape},
    {&method_factors, staircase},
    {&method_few, any_shape},
    {&method_glynn, any_shape},
    {&method_glynn_real, any_shape},
    {&method_hessenberg, staircase},
    {&method_hinge, hinged},
    {&method_holes, nearly_full},
    {&method_importance, any_shape},
    {&method_kinds, staircase},
    {&method_minors, nearly_full},
    {&method_nested, staircase},
    {&method_partitions, any_shape},
    {&method_planar, lattice},
    {&method_prune, staircase},
    {&method_rejection, nearly_full},
    {&method_ryser, any_shape},
    {&method_slices, any_shape},
    {&method_subsets, any_shape},
    {&method_sweep, any_shape},
};

/* How often each has been checked, for each goal. */
static size_t reached[COUNT_OF(forced)][ROOK_GOALS];

/* None, small ones, mostly ones, products of the lines' factors, or some that are huge. They may
 * have signs, or be stored as real numbers. */
static int64_t weight_of(const uint8_t *choices, size_t row, size_t col, uint8_t byte)
{
    const int64_t of_lines =
        (int64_t)((2 + row * choices[PARTS] % 5) * (1 + col * choices[SIZE] % 3));
    const int64_t weights[] = {1,
                               1,
                               1,
                               1 + byte / 32,
                               byte < 32 ? 3 : 1,
                               of_lines,
                               of_lines * (1 + byte / 128),
                               byte < 128 ? 1 : (int64_t)byte << 45};
    const size_t kind = choices[WEIGHTS] % COUNT_OF(weights);
    const bool is_signed = choices[GOAL] % ROOK_GOALS == ASK_COUNT && choices[WEIGHTS] >= 128;
    const bool is_real = choices[GOAL] % ROOK_GOALS != ASK_COUNT && choices[WEIGHTS] >= 192;
    if (is_real)
        return (union real_weight){(double)weights[kind]}.bits;
    return is_signed && weights[kind] > 1 && row % 2 ? -weights[kind] : weights[kind];
}

static struct board board_of(const uint8_t *data, size_t size, shape *is_cell)
{
    const size_t rows = 2 + data[SIZE] % (MOST_ROWS - 1), cols = rows + excess(data[SIZE] / 32, 4);
    struct board source = board_new(rows, cols);
    for (size_t square = 0; square < rows * cols; square++) {
        const uint8_t byte = data[CHOICES + square % (size - CHOICES)];
        if (is_cell(square / cols, square % cols, rows, byte))
            board_add(&source, square / cols, square % cols,
                      weight_of(data, square / cols, square % cols, byte));
    }
    board_tidy(&source);
    const struct board board = board_copy(&source);
    board_free(&source);
    return board;
}

/* The rook numbers up to MOST_ROWS, without the lines of `taken`, from a count for each set of
 * rows. */
static mpz_t *count_plainly_without(const struct board *board, struct cell taken)
{
    const size_t sets = (size_t)1 << board->rows;
    mpz_t *ways = poly_new(sets), *counts = poly_new(MOST_ROWS + 1), weight;
    mpz_init(weight);
    mpz_set_ui(ways[0], 1);
    for (size_t col = 0; col < board->cols; col++) {
        for (size_t set = sets; col != taken.col && set-- > 0;) {
            for (size_t row = 0; row < board->rows; row++) {
                const size_t cell = set >> row & 1 ? board_find(board, row, col) : NO_CELL;
                if (cell == NO_CELL || row == taken.row)
                    continue;
                mpz_set_d(weight, board_real(board, cell));
                mpz_addmul(ways[set], ways[set - ((size_t)1 << row)], weight);
            }
        }
    }
    for (size_t set = 0; set < sets; set++)
        mpz_add(counts[bits_count(set)], counts[bits_count(set)], ways[set]);
    mpz_clear(weight);
    poly_free(ways, sets);
    return counts;
}

/* Counts in parts where the method can. */
static void check_count(const struct plan *plan, mpz_t *expected, size_t parts)
{
    const size_t size = plan->question.hi + 1;
    mpz_t *counts = poly_new(size);
    if (!plan->method->count_part || parts < 2)
        plan_count(plan, counts);
    for (size_t index = 0; plan->method->count_part && parts > 1 && index < parts; index++) {
        struct share share = {poly_new(size)};
        mpz_init(share.modulus);
        plan->method->count_part(plan, (struct part){index, parts}, &share);
        for (size_t k = plan->question.lo; k < size; k++) {
            mpz_add(counts[k], counts[k], share.counts[k]);
            share_center(counts[k], share.modulus);
        }
        mpz_clear(share.modulus);
        poly_free(share.counts, size);
    }
    for (size_t k = plan->question.lo; k < size; k++)
        assert(!mpz_cmp(counts[k], expected[k]));
    poly_free(counts, size);
}

static void check_values(const struct plan *plan, mpz_t *expected)
{
    struct wide values[MOST_ROWS + 1] = {0};
    run_values(plan, values);
    for (size_t k = plan->question.lo; k <= plan->question.hi; k++)
        assert(fabs(wide_log(values[k]) - log_of(expected[k])) < 1e-9);
}

/* Every k is as likely as any other. Exact marginals must have 12 digits, however small. */
static void check_marginals(const struct plan *plan, mpz_t *expected, uint64_t random)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    double mix[MOST_ROWS + 1] = {0}, *marginals = alloc_zeroed(board->cells, sizeof *marginals);
    for (size_t k = question->lo; k <= question->hi; k++)
        mix[k] = 1 / (double)(question->hi - question->lo + 1);
    run_marginals(plan, mix, board, marginals);
    for (size_t i = 0; i < MARGINALS_CHECKED; i++) {
        const size_t cell = random_below(&random, board->cells);
        mpz_t *minors = count_plainly_without(board, board_cell(board, cell));
        double marginal = 0;
        for (size_t k = max_size(question->lo, 1); k <= question->hi; k++)
            marginal += mix[k] * board_real(board, cell) * ratio_of(minors[k - 1], expected[k]);
        const double within = question->may_round ? 1e-9 : marginal > 0 ? 1e-12 * marginal : 1e-13;
        assert(fabs(marginals[cell] - marginal) <= within);
        poly_free(minors, MOST_ROWS + 1);
    }
    free(marginals);
}

static void check_draws(const struct plan *plan, uint64_t random)
{
    const struct question *question = &plan->question;
    struct cell cells[DRAWS][MOST_ROWS];
    struct draw draws[DRAWS];
    for (size_t i = 0; i < DRAWS; i++)
        draws[i] = (struct draw){question->lo + i % (question->hi - question->lo + 1),
                                 random_next(&random), cells[i]};
    run_draws(plan, draws, DRAWS);
    for (size_t i = 0; i < DRAWS; i++) {
        for (const struct cell *rook = cells[i]; rook < cells[i] + draws[i].rooks; rook++) {
            assert(rook->row < question->board.rows && rook->col < question->board.cols);
            assert(board_find(&question->board, rook->row, rook->col) != NO_CELL);
            for (const struct cell *other = cells[i]; other < rook; other++)
                assert(other->row != rook->row && other->col != rook->col);
        }
    }
}

/* The interval holds 99 times in 100, so only one that is far off is a fault. */
static void check_estimate(const struct plan *plan, mpz_t *expected)
{
    const struct estimate estimate = run_estimate(plan, &plan->question.board, NULL);
    assert(estimate.error > TOLERANCE ||
           fabs(estimate.log_value - log_of(expected[plan->question.hi])) < 5 * TOLERANCE);
}

/* Slices the lines in the order in which the graph happens to have them. */
static bool price_slices(struct plan *plan, size_t parts)
{
    struct sweep_graph graph = sweep_graph_new(&plan->question.board);
    uint32_t order[3 * MOST_ROWS];
    double costs[3 * MOST_ROWS + 1];
    for (uint32_t i = 0; i < graph.lines; i++) {
        order[i] = i;
        costs[i + 1] = 1;
    }
    const bool applies = slices_price(plan, &(struct order_search){&graph, costs}, order,
                                      (struct slicing_goal){1, (double)parts + 1});
    sweep_graph_free(&graph);
    return applies;
}

static struct question question_of(const uint8_t *data, size_t size, const struct forced *choice)
{
    struct question question = {board_of(data, size, choice->shape),
                                .goal = data[GOAL] % ROOK_GOALS, .samples = DRAWS,
                                .tolerance = TOLERANCE, .seed = data[PARTS]};
    const size_t most = matching_size(&question.board, SIZE_MAX);
    question.hi = data[RANGE] < 128 ? most : min_size(1 + data[RANGE] % MOST_ROWS, most);
    question.lo = data[RANGE] & 64 && question.goal != ASK_ESTIMATE
                      ? data[RANGE] % (question.hi + 1)
                      : question.hi;
    question.may_round = question.goal == ASK_VALUES || question.board.is_real;
    return question;
}

static void check(const struct plan *plan, size_t parts)
{
    const struct question *question = &plan->question;
    mpz_t *expected = count_plainly_without(&question->board, (struct cell){SIZE_MAX, SIZE_MAX});
    if (question->goal == ASK_COUNT)
        check_count(plan, expected, parts);
    else if (question->goal == ASK_VALUES)
        check_values(plan, expected);
    else if (question->goal == ASK_MARGINALS)
        check_marginals(plan, expected, question->seed);
    else if (question->goal == ASK_DRAWS)
        check_draws(plan, question->seed);
    else
        check_estimate(plan, expected);
    poly_free(expected, MOST_ROWS + 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size <= CHOICES)
        return 0;
    const size_t index = data[METHOD] % COUNT_OF(forced), parts = data[PARTS] % 8;
    const struct method *method = forced[index].method;
    double allowance = 0.01;
    const struct terms terms = {{64 * MEGABYTE, 0.01, 1}, &allowance, INFINITY};
    struct plan plan = plan_new(question_of(data, size, &forced[index]), terms, method);
    /* Where it may round, the planner has method_components_real instead, but for estimates. */
    const bool is_replaced = method == &method_components && plan.question.may_round &&
                             plan.question.goal != ASK_ESTIMATE;
    if (plan.question.hi && !is_replaced && plan_may_ask(method, &plan.question) &&
        (method->price ? method->price(&plan) : price_slices(&plan, parts)) &&
        plan_is_timely(&plan)) {
        check(&plan, parts);
        reached[index][plan.question.goal]++;
    }
    plan_free(&plan);
    board_free(&plan.question.board);
    return 0;
}
