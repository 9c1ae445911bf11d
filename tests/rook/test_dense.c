/* The two dense methods, with weights, against a table of subsets in GMP integers. */
#include <math.h>

#include "base/alloc.h"
#include "base/cpu.h"
#include "base/poly.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/dense/grouping.h"
#include "rook/dense/permanent.h"
#include "rook/dense/sieve.h"
#include "rook/plan.h"
#include "support/unit.h"

#define HEAVIEST (((int64_t)1 << 53) - 1)

/* Tidy, and with a full placement. Off the diagonal, a cell is there with probability `share`. */
static struct board random_board(size_t rows, size_t cols, double share, int64_t least,
                                 int64_t most, uint64_t *seed)
{
    struct board board = board_new(rows, cols);
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++) {
            const int64_t weight = least + (int64_t)random_below(seed, (size_t)(most - least) + 1);
            if (col % rows == row || random_unit(seed) < share)
                board_add(&board, row, col, weight ? weight : most);
        }
    return board;
}

/* All rook numbers, as if the cell `without` were not there. */
static mpz_t *count_by_subsets(const struct board *board, size_t without)
{
    const size_t sets = (size_t)1 << board->rows;
    mpz_t *ways = poly_new(sets), *counts = poly_new(board->rows + 1), weight;
    mpz_init(weight);
    mpz_set_ui(ways[0], 1);
    for (size_t col = 0; col < board->cols; col++)
        for (size_t set = sets; set--;)
            for (size_t rest = set; rest; rest &= rest - 1) {
                const size_t cell = board_find(board, bits_lowest(rest), col);
                mpz_set_si(weight,
                           cell == NO_CELL || cell == without ? 0 : board_weight(board, cell));
                mpz_addmul(ways[set], ways[set - (rest & -rest)], weight);
            }
    for (size_t set = 0; set < sets; set++)
        mpz_add(counts[bits_count(set)], counts[bits_count(set)], ways[set]);
    mpz_clear(weight);
    poly_free(ways, sets);
    return counts;
}

static struct plan plan_for(const struct method *method, const struct board *board, size_t lo,
                            size_t hi, enum rook_goal goal, struct progress *progress)
{
    const struct budget budget = {(size_t)1 << 30, 100, 3};
    struct plan plan = {{*board, lo, hi, goal}, {budget}, {budget.threads, progress, 1}, method};
    plan.method = method->price(&plan) ? method : NULL;
    return plan;
}

static void assert_finished(const struct progress *progress)
{
    assert_true(fabs((double)progress->done / PROGRESS_WHOLE - 1) < 1e-6);
}

/* With both kernels. Returns whether the method applies. */
static bool check_counts_of(const struct method *method, const struct board *board, size_t lo,
                            size_t hi, mpz_t *expected)
{
    for (int portable = 1; portable >= 0; portable--) {
        struct progress progress = {0};
        const struct plan plan = plan_for(method, board, lo, hi, ASK_COUNT, &progress);
        if (!plan.method)
            return false;
        mpz_t *counts = poly_new(hi + 1);
        cpu_force_portable(portable);
        method->count(&plan, counts);
        for (size_t k = lo; k <= hi; k++)
            assert_int_equal(mpz_cmp(counts[k], expected[k]), 0);
        assert_finished(&progress);
        poly_free(counts, hi + 1);
    }
    return true;
}

/* Takes the board over. */
static bool check_board(const struct method *method, struct board board, size_t lo, size_t hi)
{
    mpz_t *expected = count_by_subsets(&board, NO_CELL);
    const bool applies = check_counts_of(method, &board, lo, hi, expected);
    poly_free(expected, board.rows + 1);
    board_free(&board);
    return applies;
}

static void glynn_counts_weights_of_every_length_and_sign(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 4 * 53; round++) {
        const int64_t most = HEAVIEST >> round / 4;
        const size_t rows = 1 + random_below(&seed, 10), cols = rows + random_below(&seed, 7);
        const size_t hi = random_below(&seed, 2) ? rows : random_below(&seed, rows + 1);
        const struct board board =
            random_board(rows, cols, 0.7, round % 2 ? -most : 1, most, &seed);
        assert_true(check_board(&method_glynn, board, random_below(&seed, hi + 1), hi));
    }
}

/* Equal weights on a full board reach the bounds from which the arithmetic is chosen. */
static void glynn_is_exact_at_the_limits_of_groups_single_columns_and_folding(void **state)
{
    uint64_t seed = 2;
    size_t grouped = 0, single = 0, folded = 0;
    for (int bits = 4; bits <= 53; bits++)
        for (int64_t step = -1; step <= 1; step++) {
            const int64_t weight = (((int64_t)1 << bits) / 10 + step) * (bits % 2 ? -1 : 1);
            const struct board board = random_board(10, 13, 1, weight ?: 1, weight ?: 1, &seed);
            const struct grouping grouping = grouping_of(&board);
            ++*(grouping.folds ? &folded : grouping.singles < GROUP ? &grouped : &single);
            assert_true(check_board(&method_glynn, board, 0, 10));
        }
    assert_true(grouped && single && folded);
    assert_true(
        check_board(&method_glynn, random_board(10, 10, 1, HEAVIEST, HEAVIEST, &seed), 0, 10));
}

static void ryser_counts_weights_of_every_length_and_sign(void **state)
{
    uint64_t seed = 3;
    for (int round = 0; round < 2 * 53; round++) {
        const int64_t most = HEAVIEST >> round / 2;
        const size_t rows = 9 + random_below(&seed, 2), cols = 10 + random_below(&seed, 3);
        const struct board board =
            random_board(rows, cols, 0.7, round % 2 ? -most : 1, most, &seed);
        assert_true(check_board(&method_ryser, board, rows - random_below(&seed, 3), rows));
    }
}

static void assert_permanent(void (*find)(mpz_t, const struct square *, struct effort),
                             const struct square *square, const mpz_t expected)
{
    mpz_t found;
    mpz_init(found);
    for (int portable = square->side < 20; portable >= 0; portable--) {
        cpu_force_portable(portable);
        find(found, square, (struct effort){.threads = 2});
        assert_int_equal(mpz_cmp(found, expected), 0);
    }
    mpz_clear(found);
}

static void the_sieve_takes_factors_that_fill_a_byte(void **state)
{
    uint64_t seed = 4;
    for (int round = 0; round < 40; round++) {
        const int64_t most = round < 2 ? OFFSETS_MAX_ROW : 1 + (int64_t)random_below(&seed, 23);
        const int64_t least = round < 2 ? (round ? -most : most) : round % 2 ? -most : 1;
        struct board board =
            random_board(11, 11, round < 2 ? 0 : 0.9, least, round < 2 ? least : most, &seed);
        struct square square = {.side = 11};
        for (size_t row = 0; row < 11; row++)
            for (struct row_walk at = board_walk(&board, row); board_next(&at);)
                square.at[row][at.col] = board_weight(&board, at.cell);
        mpz_t *expected = count_by_subsets(&board, NO_CELL);
        assert_permanent(permanent_of, &square, expected[11]);
        poly_free(expected, 12);
        board_free(&board);
    }
}

/* Rows of one weight each, which reach every bound. The permanent is n! times their product. */
static void fill_rows(struct square *square, int64_t weight, mpz_t permanent)
{
    mpz_fac_ui(permanent, square->side);
    for (size_t row = 0; row < square->side; row++) {
        for (size_t col = 0; col < square->side; col++)
            square->at[row][col] = row % 3 ? weight : -weight;
        mpz_mul_si(permanent, permanent, square->at[row][0]);
    }
}

/* With rows as in fill_rows(), each minor has an equal part in the permanent. */
static void assert_minors(mpz_t *minors, const struct square *square, size_t row,
                          const mpz_t permanent)
{
    for (size_t col = 0; col < square->side; col++) {
        mpz_mul_si(minors[col], minors[col], square->at[row][col] * (long)square->side);
        assert_int_equal(mpz_cmp(minors[col], permanent), 0);
    }
}

static void check_heavy(const struct square *square, const mpz_t expected)
{
    const size_t side = square->side;
    assert_permanent(heavy_permanent, square, expected);
    mpz_t *minors = poly_new(side * side);
    heavy_minors(minors, square, (struct effort){.threads = 2});
    for (size_t row = 0; row < side; row++)
        assert_minors(minors + row * side, square, row, expected);
    poly_free(minors, side * side);
}

static void a_heavy_permanent_is_exact_where_words_are_full(void **state)
{
    mpz_t expected;
    mpz_init(expected);
    struct square square = {.side = 13};
    for (int rows = 1; rows <= 13; rows++)
        for (int share = 9985; share < 10020; share += 10) {
            fill_rows(&square, (int64_t)(pow(0x1p50 * share / 1e4, 1.0 / rows) / 13), expected);
            check_heavy(&square, expected);
        }
    square.side = 16;
    fill_rows(&square, HEAVIEST, expected);
    check_heavy(&square, expected);
    mpz_clear(expected);
}

static void the_sieve_is_exact_in_any_number_of_words(void **state)
{
    const struct {
        size_t side, words;
        int weight;
    } cases[] = {{16, 2, 1}, {16, 2, 15}, {17, 3, 14}, {22, 3, 11}, {25, 4, 10}};
    mpz_t expected, *found = poly_new(SQUARE_MAX_SIDE);
    mpz_init(expected);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct square square = {.side = cases[i].side};
        fill_rows(&square, cases[i].weight, expected);
        struct sieve *sieve = sieve_new(&square, square.side);
        assert_int_equal(sieve->words, cases[i].words);
        sieve_free(sieve);
        assert_permanent(permanent_of, &square, expected);
        permanent_minors(found, &square, 1, (struct effort){.threads = 2});
        assert_minors(found, &square, 1, expected);
    }
    mpz_clear(expected);
    poly_free(found, SQUARE_MAX_SIDE);
}

static void both_sums_give_the_same_minors_with_both_kernels(void **state)
{
    enum { SIDE = 17 };
    uint64_t seed = 9;
    struct square square = {.side = SIDE};
    for (size_t i = 0; i < SIDE * SIDE; i++)
        square.at[i / SIDE][i % SIDE] = (int64_t)random_below(&seed, 8) * 2 - 5;
    mpz_t *all = poly_new(SIDE * SIDE), *of_row = poly_new(SIDE);
    for (int portable = 1; portable >= 0; portable--) {
        cpu_force_portable(portable);
        heavy_minors(all, &square, (struct effort){.threads = 3});
        for (size_t row = 0; row < SIDE; row += 4) {
            permanent_minors(of_row, &square, row, (struct effort){.threads = 3});
            for (size_t col = 0; col < SIDE; col++)
                assert_int_equal(mpz_cmp(of_row[col], all[row * SIDE + col]), 0);
        }
    }
    poly_free(all, SIDE * SIDE);
    poly_free(of_row, SIDE);
}

static double *marginals_by(const struct method *method, const struct board *board, size_t lo,
                            size_t hi, const double *mix)
{
    struct progress progress = {0};
    const struct plan plan = plan_for(method, board, lo, hi, ASK_MARGINALS, &progress);
    assert_non_null(plan.method);
    double *marginals = alloc_zeroed(board->cells, sizeof *marginals);
    method->marginals(&plan, mix, marginals);
    assert_finished(&progress);
    return marginals;
}

/* Some cells' marginals, against the share of the count that goes when the cell does. */
static void check_marginals_of(const struct method *method, struct board board, size_t lo,
                               size_t hi, uint64_t *seed)
{
    double mix[16] = {0};
    for (size_t k = lo; k <= hi; k++)
        mix[k] = 1 / (double)(hi - lo + 1);
    cpu_force_portable(random_below(seed, 2));
    double *marginals = marginals_by(method, &board, lo, hi, mix);
    cpu_force_portable(false);
    mpz_t *all = count_by_subsets(&board, NO_CELL);
    for (size_t cell = board.cells; cell--; cell -= random_below(seed, cell + 1)) {
        mpz_t *lost = count_by_subsets(&board, cell);
        double expected = 0;
        for (size_t k = lo; k <= hi; k++) {
            mpz_sub(lost[k], all[k], lost[k]);
            expected += mix[k] * mpz_get_d(lost[k]) / mpz_get_d(all[k]);
        }
        assert_true(fabs(marginals[cell] - expected) <= 1e-14 * expected);
        poly_free(lost, board.rows + 1);
    }
    poly_free(all, board.rows + 1);
    free(marginals);
    board_free(&board);
}

static void glynn_gives_marginals_for_any_rooks_and_weights(void **state)
{
    uint64_t seed = 5;
    for (int round = 0; round < 100; round++) {
        const size_t rows = 1 + random_below(&seed, 11), cols = rows + random_below(&seed, 7);
        const size_t hi = round % 3 ? 1 + random_below(&seed, rows) : rows;
        const int64_t most = round % 2 ? 1 : HEAVIEST >> random_below(&seed, 53);
        const struct board board = random_board(rows, cols, random_unit(&seed), 1, most, &seed);
        check_marginals_of(&method_glynn, board, round % 5 ? hi : 0, hi, &seed);
    }
}

static void ryser_gives_marginals_near_a_full_placement(void **state)
{
    uint64_t seed = 6;
    for (int round = 0; round < 27; round++) {
        const size_t cols = 10 + random_below(&seed, 5);
        const struct board board = random_board(10, cols, 0.5, 1, HEAVIEST >> 2 * round, &seed);
        check_marginals_of(&method_ryser, board, 10 - random_below(&seed, 4), 10, &seed);
    }
}

static void the_two_methods_agree_on_boards_too_large_for_the_table(void **state)
{
    uint64_t seed = 7;
    for (int64_t most = 1; most <= 12; most += 11) {
        struct board board = random_board(17, 18, most == 1 ? 0.3 : 0.8, 1, most, &seed);
        const double mix[18] = {[17] = 1};
        double *by_ryser = marginals_by(&method_ryser, &board, 17, 17, mix);
        double *by_glynn = marginals_by(&method_glynn, &board, 17, 17, mix);
        for (size_t cell = 0; cell < board.cells; cell++)
            assert_true(fabs(by_ryser[cell] / by_glynn[cell] - 1) < 1e-14);
        mpz_t *counts = poly_new(18);
        const struct plan plan = plan_for(&method_glynn, &board, 15, 17, ASK_COUNT, NULL);
        method_glynn.count(&plan, counts);
        assert_true(check_counts_of(&method_ryser, &board, 15, 17, counts));
        poly_free(counts, 18);
        free(by_ryser);
        free(by_glynn);
        board_free(&board);
    }
}

static void each_further_row_about_doubles_the_estimate_past_128_bits(void **state)
{
    uint64_t seed = 8;
    double before = 0;
    for (size_t side = 30; side <= 50; side++) {
        struct board board = random_board(side, side, 0.85, 1, 1, &seed);
        const struct plan plan = plan_for(&method_ryser, &board, side, side, ASK_COUNT, NULL);
        assert_non_null(plan.method);
        assert_true(side == 30 || fabs(plan.seconds / before - 2) < 0.3);
        before = plan.seconds;
        board_free(&board);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glynn_counts_weights_of_every_length_and_sign),
        cmocka_unit_test(glynn_is_exact_at_the_limits_of_groups_single_columns_and_folding),
        cmocka_unit_test(ryser_counts_weights_of_every_length_and_sign),
        cmocka_unit_test(the_sieve_takes_factors_that_fill_a_byte),
        cmocka_unit_test(a_heavy_permanent_is_exact_where_words_are_full),
        cmocka_unit_test(the_sieve_is_exact_in_any_number_of_words),
        cmocka_unit_test(both_sums_give_the_same_minors_with_both_kernels),
        cmocka_unit_test(glynn_gives_marginals_for_any_rooks_and_weights),
        cmocka_unit_test(ryser_gives_marginals_near_a_full_placement),
        cmocka_unit_test(the_two_methods_agree_on_boards_too_large_for_the_table),
        cmocka_unit_test(each_further_row_about_doubles_the_estimate_past_128_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
