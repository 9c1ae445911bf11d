/* A count in parts against the whole, and the boards that are a few cells from an easy one. */
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "rook/parts/parts.h"
#include "support/unit.h"

static const struct rook_request ALL = {ROOKS_ALL, .count = true},
                                 MOST = {ROOKS_MOST, .count = true};

static struct matrix unweighted(struct grid grid)
{
    uint64_t seed = 1;
    return oracle_weighted(board_shuffled(grid, &seed), 1, 1, &seed);
}

static struct rook_answer solve(const struct matrix *matrix, const struct rook_request *request)
{
    const struct rook_answer answer = rook_solve(matrix, request, &(struct context){AMPLE});
    assert_int_equal(answer.outcome, ROOK_ANSWERED);
    return answer;
}

static void assert_uses(const char *methods, const char *some)
{
    if (!strstr(methods, some))
        fail_msg("the plan is %s, without %s", methods, some);
}

/* Each part runs under limits of its own. The longest must be estimated at well under the whole.
 * Frees the matrix. */
static void check_parts(struct matrix matrix, const struct rook_request *request, size_t parts,
                        const char *methods)
{
    struct rook_part total;
    for (size_t i = 0; i < parts; i++) {
        const struct context context = {
            {i % 2 ? MEGABYTE : 64 * MEGABYTE, 100, 1 + (unsigned)i % 3}};
        struct rook_part part;
        const struct rook_answer answer =
            rook_count_part(&matrix, request, i, parts, &context, i ? &part : &total);
        assert_int_equal(answer.outcome, ROOK_ANSWERED);
        assert_uses(answer.method, methods);
        if (!i)
            continue;
        assert_true(part.job == total.job && formula_equals(&part.formula, &total.formula));
        formula_add_shares(&total.formula, &part.formula);
        formula_free(&part.formula);
    }
    assert_true(formula_is_sound(&total.formula));
    const struct context alone = {{SIZE_MAX, 100, 1}};
    assert_true(rook_price_part(&matrix, request, parts, &alone).seconds <
                rook_price_part(&matrix, request, 1, &alone).seconds * 0.7);
    struct rook_answer whole = solve(&matrix, request);
    const struct formula_step *last = &total.formula.steps[total.formula.count - 1];
    mpz_t *counts = formula_evaluate(&total.formula);
    for (size_t k = last->lo; k <= last->hi; k++)
        assert_int_equal(mpz_cmp(counts[k], whole.counts[k - last->lo]), 0);
    poly_free(counts, last->hi + 1);
    formula_free(&total.formula);
    rook_answer_free(&whole);
    matrix_free(&matrix);
}

static struct grid dense(size_t side, uint64_t *seed)
{
    return board_random(side, side, 0.6, seed);
}

static void dense_boards_split_with_weights_too(void **state)
{
    uint64_t seed = 1;
    check_parts(unweighted(dense(25, &seed)), &MOST, 7, "ryser");
    check_parts(unweighted(dense(19, &seed)), &ALL, 5, "glynn");
    check_parts(oracle_weighted(dense(20, &seed), -1000, 1000, &seed), &MOST, 6, "ryser");
}

static void steps_pass_the_parts_on(void **state)
{
    uint64_t seed = 2;
    struct grid blocks = board_beside(dense(19, &seed), dense(19, &seed));
    check_parts(unweighted(board_inverted(grid_copy(&blocks))), &ALL, 6, "holes+parts");
    check_parts(unweighted(board_beside(blocks, board_by_rule(90, 90, rule_blocks, 2))), &ALL, 6,
                "parts");
    check_parts(
        unweighted(board_inverted(board_beside(board_random(19, 19, 0.4, &seed), grid_new(4, 6)))),
        &ALL, 5, "nested");
    struct grid corner = board_beside(dense(24, &seed), dense(24, &seed));
    memset(grid_row(&corner, 0) + 24, 1, 20);
    check_parts(unweighted(corner), &MOST, 5, "prune+parts");
    check_parts(oracle_weighted(dense(19, &seed), -700, -700, &seed), &ALL, 5, "factors");
}

static void sweeps_split_by_moduli_or_by_slices(void **state)
{
    uint64_t seed = 3;
    check_parts(oracle_weighted(board_by_rule(100, 100, rule_band, 2), -99, 99, &seed), &ALL, 5,
                "sweep");
    struct grid sparse = grid_new(66, 66);
    for (size_t i = 0; i < 3 * sparse.rows; i++)
        grid_row(&sparse, i / 3)[i % 3 ? random_below(&seed, 66) : i / 3] = 1;
    check_parts(unweighted(sparse), &ALL, 16, "slices+sweep");
}

static bool rule_staircase(size_t row, size_t col, size_t n, size_t beyond)
{
    return col <= row + beyond;
}

static struct grid staircase_with_holes(size_t side, size_t holes, uint64_t *seed)
{
    struct grid board = board_by_rule(side, side, rule_staircase, 0);
    for (size_t row = side - 1; holes--; row -= 3)
        grid_row(&board, row)[random_below(seed, row)] = 0;
    return board;
}

static void summands_are_dealt_out_or_split_in_turn(void **state)
{
    uint64_t seed = 4;
    check_parts(unweighted(staircase_with_holes(60, 7, &seed)), &ALL, 5, "branch");
    check_parts(unweighted(board_dominoes(17, 17, 1)), &MOST, 5, "hinge");
    struct grid tied = board_beside(dense(21, &seed), dense(21, &seed));
    grid_row(&tied, 0)[21] = 1;
    check_parts(unweighted(tied), &ALL, 8, "branch");
}

/* Forces the method. Frees the matrix. */
static void check_against_sweep(struct matrix matrix, const struct method *method, size_t lo)
{
    struct plan plan = oracle_plan(method, &matrix, ASK_COUNT, lo, matrix.rows, 0);
    struct plan sweep = oracle_plan(&method_sweep, &matrix, ASK_COUNT, lo, matrix.rows, 0);
    struct rook_numbers expected = count_forced(&sweep);
    assert_counts(count_forced(&plan), &expected);
    counts_free(&expected);
    oracle_plan_free(&plan);
    oracle_plan_free(&sweep);
    matrix_free(&matrix);
}

/* Each is in the row of one cell and the column of another, since some lines may be empty. */
static struct grid with_extra_cells(struct grid board, size_t extra, uint64_t *seed)
{
    while (extra) {
        const size_t a = random_below(seed, grid_area(&board));
        const size_t b = random_below(seed, grid_area(&board));
        if (board.cells[a] && board.cells[b]) {
            grid_row(&board, a / board.cols)[b % board.cols] = 1;
            extra--;
        }
    }
    return board;
}

static void a_few_cells_from_an_easy_board_count_as_a_sweep_does(void **state)
{
    uint64_t seed = 5;
    check_against_sweep(unweighted(with_extra_cells(staircase_with_holes(24, 4, &seed), 4, &seed)),
                        &method_branch_ferrers, 0);
    check_against_sweep(
        oracle_weighted(with_extra_cells(board_dominoes(10, 10, 1), 4, &seed), -5, 5, &seed),
        &method_branch_ties, 50);
    check_against_sweep(oracle_weighted(board_dominoes(9, 9, 1), -5, 5, &seed), &method_hinge, 40);
    check_against_sweep(oracle_weighted(board_by_rule(20, 22, rule_staircase, 3), -9, 9, &seed),
                        &method_hessenberg, 20);
}

static void assert_quick(struct matrix matrix, const struct rook_request *request,
                         const char *methods)
{
    const struct context trial = {{512 * MEGABYTE, 10, 2}, .patience = 1e-9};
    const struct rook_answer answer = rook_solve(&matrix, request, &trial);
    assert_true(answer.outcome == ROOK_IMPATIENT && answer.seconds < 3);
    assert_uses(answer.method, methods);
    matrix_free(&matrix);
}

static struct matrix with_line_factors(struct grid grid)
{
    struct matrix matrix = unweighted(grid);
    for (struct entry *cell = matrix.entries; cell < matrix.entries + matrix.count; cell++)
        cell->weight = (int64_t)(cell->row % 7 + 2) * (cell->col % 2 ? -6 : (int)cell->col + 1);
    matrix.weighted = true;
    return matrix;
}

static void the_planner_finds_the_easy_board_in_any_order(void **state)
{
    uint64_t seed = 6;
    assert_quick(unweighted(staircase_with_holes(100, 8, &seed)), &ALL, "branch");
    assert_quick(unweighted(board_dominoes(31, 31, 1)), &MOST, "hinge+planar");
    assert_quick(unweighted(with_extra_cells(board_dominoes(36, 36, 1), 4, &seed)), &MOST,
                 "branch+planar");
    assert_quick(with_line_factors(board_by_rule(90, 90, rule_staircase, 0)), &ALL, "factors");
    assert_quick(with_line_factors(board_by_rule(90, 90, rule_discordant, 2)), &MOST, "holes");
    assert_quick(oracle_weighted(board_by_rule(99, 99, rule_staircase, 1), 1, 9, &seed), &MOST,
                 "hessenberg");
    struct grid ring = board_thinned(board_by_rule(300, 300, rule_blocks, 20), 0.8, &seed);
    for (size_t row = 0; row < 300; row += 20)
        grid_row(&ring, row)[(row + 21) % 300] = 1;
    assert_quick(unweighted(ring), &MOST, "branch");
}

/* Of the 2^149 placements, one uses the corner. */
static void a_tiny_marginal_on_a_staircase_keeps_its_digits(void **state)
{
    struct grid board = board_by_rule(150, 150, rule_staircase, 1);
    const struct rook_request request = {ROOKS_MOST, .probabilities = true};
    struct rook_answer answer = solve(MATRIX(board), &request);
    assert_uses(answer.method, "nested");
    assert_true(fabs(ldexp(answer.probabilities[149 * board.cols], 149) - 1) < 1e-12);
    rook_answer_free(&answer);
    grid_free(&board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_boards_split_with_weights_too),
        cmocka_unit_test(steps_pass_the_parts_on),
        cmocka_unit_test(sweeps_split_by_moduli_or_by_slices),
        cmocka_unit_test(summands_are_dealt_out_or_split_in_turn),
        cmocka_unit_test(a_few_cells_from_an_easy_board_count_as_a_sweep_does),
        cmocka_unit_test(the_planner_finds_the_easy_board_in_any_order),
        cmocka_unit_test(a_tiny_marginal_on_a_staircase_keeps_its_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
