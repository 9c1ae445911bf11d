/* Counts on both sides of each limit of the arithmetic. Full boards give the largest values. */
#include <math.h>

#include "base/poly.h"
#include "base/random.h"
#include "base/util.h"
#include "boards.h"
#include "counting.h"
#include "rook/moduli.h"
#include "support/unit.h"

static bool check_full_board(const struct method *method, size_t rows, size_t cols, size_t lo,
                             size_t hi)
{
    struct grid board = board_by_rule(rows, cols, rule_full, 0);
    struct rook_numbers expected = count_full_board(rows, cols);
    const bool applies = check_method(method, &board, lo, hi, &expected);
    counts_free(&expected);
    grid_free(&board);
    return applies;
}

static void no_count_reaches_its_bound(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        struct grid grid =
            board_mixed(1 + random_below(&seed, 9), 1 + random_below(&seed, 40), &seed);
        struct rook_numbers counts = count_plainly(&grid);
        struct board board = board_from_matrix(MATRIX(grid));
        for (size_t k = 0; k <= board.rows; k++)
            assert_true(mpz_get_d(counts.at[k]) < exp2(bound_bits(&board, k, k)));
        board_free(&board);
        counts_free(&counts);
        grid_free(&grid);
    }
}

static void subsets_stop_where_a_word_could_overflow(void **state)
{
    assert_true(check_full_board(&method_subsets, 8, 254, 0, 8));
    assert_false(check_full_board(&method_subsets, 8, 255, 0, 8));
}

static void four_rooks_count_past_64_bits(void **state)
{
    assert_true(check_full_board(&method_few, 1000, 1200, 0, 4));
    assert_true(check_full_board(&method_few, 4, 200000, 0, 4));
}

static void ryser_counts_past_64_bits(void **state)
{
    for (size_t side = 19; side <= 22; side++)
        assert_true(check_full_board(&method_ryser, side, side, side - 1, side));
}

static void ryser_multiplies_more_rows_than_a_vector_holds(void **state)
{
    struct grid board = board_by_rule(33, 33, rule_band, 5);
    struct rook_numbers expected = count_planned(&board, 33, 33);
    struct plan plan = forced_plan(&method_ryser, &board, 33, 33, AMPLE.threads);
    assert_counts(count_forced(&plan), &expected);
    forced_plan_free(&plan);
    counts_free(&expected);
    grid_free(&board);
}

static void glynn_stays_exact_past_the_range_of_a_double(void **state)
{
    for (size_t side = 10; side <= 19; side++)
        assert_true(check_full_board(&method_glynn, side, side, 0, side));
    for (size_t cols = 100; cols < 104; cols++)
        assert_true(check_full_board(&method_glynn, 12, cols, 0, 12));
}

static void glynn_takes_long_columns_singly(void **state)
{
    assert_true(check_full_board(&method_glynn, 255, 257, 0, 3));
    assert_true(check_full_board(&method_glynn, 256, 257, 0, 3));
}

static void kinds_count_with_several_batches_of_moduli(void **state)
{
    for (size_t side = 48; side <= 58; side++)
        assert_true(check_full_board(&method_kinds, side, side, 0, side));
    uint64_t seed = 2; /* it has full columns, so peeling them off is another way to count */
    struct grid board = board_of_kinds(70, 150, 3, &seed);
    struct plan by_kinds = forced_plan(&method_kinds, &board, 0, 70, 3);
    struct rook_numbers expected = count_forced(&by_kinds);
    assert_true(check_method(&method_nested, &board, 0, 70, &expected));
    counts_free(&expected);
    forced_plan_free(&by_kinds);
    grid_free(&board);
}

static void a_sweep_counts_with_any_number_of_moduli(void **state)
{
    for (size_t side = 10; side <= 400; side += 13) {
        struct grid ring = board_inverted(board_by_rule(side, side, rule_discordant, 2));
        struct plan by_formula = forced_plan(&method_chain, &ring, 0, side, 1);
        struct rook_numbers expected = count_forced(&by_formula);
        assert_true(check_method(&method_sweep, &ring, 0, side, &expected));
        counts_free(&expected);
        forced_plan_free(&by_formula);
        grid_free(&ring);
    }
}

static void long_products_equal_their_terms_taken_singly(void **state)
{
    struct rook_numbers a = count_full_board(40, 900), b = count_full_board(60, 60);
    struct rook_numbers whole = {0, 100, poly_new(101)};
    poly_multiply(whole.at, 0, 100, a.at, 41, b.at, 61);
    for (size_t k = 0; k <= 100; k++) {
        struct rook_numbers term = {k, k, poly_new(k + 1)};
        poly_multiply(term.at, k, k, a.at, 41, b.at, 61);
        assert_counts(term, &whole);
    }
    counts_free(&a);
    counts_free(&b);
    counts_free(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_count_reaches_its_bound),
        cmocka_unit_test(subsets_stop_where_a_word_could_overflow),
        cmocka_unit_test(four_rooks_count_past_64_bits),
        cmocka_unit_test(ryser_counts_past_64_bits),
        cmocka_unit_test(ryser_multiplies_more_rows_than_a_vector_holds),
        cmocka_unit_test(glynn_stays_exact_past_the_range_of_a_double),
        cmocka_unit_test(glynn_takes_long_columns_singly),
        cmocka_unit_test(kinds_count_with_several_batches_of_moduli),
        cmocka_unit_test(a_sweep_counts_with_any_number_of_moduli),
        cmocka_unit_test(long_products_equal_their_terms_taken_singly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
