/* The public interface: what it counts, how, and what it declines. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/util.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "support/unit.h"

static const struct budget USUAL = {.bytes = 512 * MEGABYTE, .seconds = 10, .threads = 2};

static void mixed_boards_match_plain_counting(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        const size_t rows = 10 + random_below(&seed, 5), cols = 10 + random_below(&seed, 10);
        struct grid board = board_shuffled(board_mixed(rows, cols, &seed), &seed);
        struct rook_numbers expected = count_plainly(&board);
        assert_counts(count_planned(&board, 0, expected.hi), &expected);
        for (size_t k = 0; k <= expected.hi; k++)
            assert_counts(count_planned(&board, k, k), &expected);
        counts_free(&expected);
        grid_free(&board);
    }
}

static void shuffling_and_transposing_change_no_count(void **state)
{
    uint64_t seed = 2;
    for (int round = 0; round < 150; round++) {
        const size_t rows = 15 + random_below(&seed, 6), cols = 15 + random_below(&seed, 30);
        struct grid board = board_mixed(rows, cols, &seed);
        struct rook_numbers expected = count_planned(&board, 0, shorter_side(&board));
        struct grid other = board_shuffled(grid_transposed(&board), &seed);
        const size_t k = random_below(&seed, expected.hi + 1);
        assert_counts(count_planned(&other, 0, expected.hi), &expected);
        assert_counts(count_planned(&other, k, k), &expected);
        counts_free(&expected);
        grid_free(&other);
        grid_free(&board);
    }
}

static void long_thin_boards_are_counted(void **state)
{
    uint64_t seed = 3;
    const struct cell sizes[] = {{1, 400000}, {100000, 3}, {6, 20000}, {0, 100000}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct grid board = board_random(sizes[i].row, sizes[i].col, 0.5, &seed);
        struct rook_numbers expected = count_plainly(&board);
        assert_counts(count_planned(&board, 0, expected.hi), &expected);
        counts_free(&expected);
        grid_free(&board);
    }
}

/* Shuffles the board, and frees it. */
static void assert_method(struct grid board, size_t lo, size_t hi, const char *method)
{
    uint64_t seed = 4;
    board = board_shuffled(board, &seed);
    struct rook_answer answer = answer_for(&board, lo, hi, &AMPLE);
    assert_int_equal(answer.outcome, ROOK_ANSWERED);
    assert_string_equal(answer.method, method);
    rook_answer_free(&answer);
    grid_free(&board);
}

/* Blocks of four along the diagonal, with cells above them that no full placement can use. */
static bool rule_steps(size_t row, size_t col, size_t n, size_t size)
{
    return row / size == col / size || (row < col && (row * col + row) % 3 == 1);
}

static void structure_is_found_in_any_order(void **state)
{
    uint64_t seed = 5;
    assert_method(board_random(8, 8, 0.5, &seed), 0, 8, "subsets");
    assert_method(board_random(300, 300, 0.5, &seed), 4, 4, "few");
    assert_method(board_ferrers(300, 300, &seed), 0, 300, "nested");
    assert_method(board_bishops(60), 0, 119, "parts+nested");
    assert_method(board_by_rule(200, 200, rule_steps, 4), 200, 200, "prune+parts+subsets");
    assert_method(board_by_rule(300, 300, rule_discordant, 2), 300, 300, "holes+chain");
    assert_method(board_inverted(board_by_rule(90, 90, rule_blocks, 3)), 0, 90,
                  "holes+parts+subsets");
    assert_method(board_by_rule(100, 100, rule_band, 3), 0, 100, "sweep");
    assert_method(board_random(20000, 12, 0.3, &seed), 0, 12, "partitions");
    assert_method(board_random(22, 22, 0.5, &seed), 22, 22, "ryser");
    assert_method(board_random(50, 50, 0.5, &seed), 5, 5, "glynn");
}

static void more_rooks_than_fit_need_no_counting(void **state)
{
    uint64_t seed = 6;
    struct grid wide = board_random(80, 100, 0.5, &seed);
    assert_method(board_beside(wide, board_random(100, 80, 0.5, &seed)), 161, 161, "matching");
}

static enum rook_outcome outcome_of(const struct grid *board, size_t lo, struct budget budget)
{
    struct rook_answer answer = answer_for(board, lo, shorter_side(board), &budget);
    const enum rook_outcome outcome = answer.outcome;
    assert_true(outcome != ROOK_TOO_SLOW || answer.seconds > budget.seconds);
    assert_true(outcome != ROOK_TOO_LARGE || answer.bytes > (double)budget.bytes);
    assert_true(isfinite(answer.seconds) && strlen(answer.method));
    rook_answer_free(&answer);
    return outcome;
}

static void hopeless_boards_are_declined_with_an_estimate(void **state)
{
    uint64_t seed = 7;
    struct grid boards[] = {board_random(60, 60, 0.5, &seed), board_random(1200, 1200, 0.5, &seed),
                            board_random(1200, 1200, 0.02, &seed),
                            board_random(30, 3000, 0.5, &seed)};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        assert_int_equal(outcome_of(&boards[i], 0, USUAL), ROOK_TOO_SLOW);
        assert_int_equal(outcome_of(&boards[i], boards[i].rows, USUAL), ROOK_TOO_SLOW);
        grid_free(&boards[i]);
    }
}

static void only_an_estimate_far_past_the_limit_declines(void **state)
{
    uint64_t seed = 8;
    struct grid board = board_random(24, 24, 0.5, &seed);
    struct rook_answer answer = answer_for(&board, 24, 24, &USUAL);
    struct budget budget = USUAL;
    budget.seconds = answer.seconds / 5;
    assert_int_equal(outcome_of(&board, 24, budget), ROOK_ANSWERED);
    budget.seconds = answer.seconds / 50;
    assert_int_equal(outcome_of(&board, 24, budget), ROOK_TOO_SLOW);
    rook_answer_free(&answer);
    grid_free(&board);
}

static void a_plan_shrinks_to_fit_the_memory_as_far_as_it_can(void **state)
{
    struct grid board = board_dominoes(4, 4, 4);
    struct rook_answer roomy = answer_for(&board, 0, 32, &USUAL);
    const size_t limits[] = {(size_t)roomy.bytes - 1, MEGABYTE / 4};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rook_answer tight = answer_for(&board, 0, 32, &(struct budget){limits[i], 10, 2});
        assert_int_equal(tight.outcome, ROOK_ANSWERED);
        assert_true(tight.bytes <= (double)limits[i]);
        assert_string_equal(tight.method, i ? "slices+sweep" : "sweep");
        for (size_t k = 0; k <= 32; k++)
            assert_int_equal(mpz_cmp(tight.counts[k], roomy.counts[k]), 0);
        rook_answer_free(&tight);
    }
    rook_answer_free(&roomy);
    grid_free(&board);
    board = board_by_rule(100, 100, rule_band, 6); /* wide all along, so that slices do not help */
    assert_int_equal(outcome_of(&board, 0, (struct budget){MEGABYTE / 16, 1, 1}), ROOK_TOO_LARGE);
    grid_free(&board);
}

static void assert_placement(const struct grid *board, const struct cell *rooks, size_t k)
{
    for (size_t i = 0; i < k; i++) {
        assert_true(rooks[i].row < board->rows && rooks[i].col < board->cols);
        assert_true(grid_row(board, rooks[i].row)[rooks[i].col]);
        for (size_t j = 0; j < i; j++)
            assert_true(rooks[j].row < rooks[i].row && rooks[j].col != rooks[i].col);
    }
}

static void a_placement_is_found_just_where_the_count_is_not_zero(void **state)
{
    uint64_t seed = 9;
    for (int round = 0; round < 1000; round++) {
        const size_t rows = random_below(&seed, 11), cols = random_below(&seed, 11);
        struct grid board = board_random(rows, cols, 0.25, &seed);
        struct rook_numbers counts = count_plainly(&board);
        for (size_t k = 0; k <= counts.hi; k++) {
            const struct rook_request request = {ROOKS_GIVEN, k, .example = true};
            struct rook_answer answer =
                rook_solve(MATRIX(board), &request, &(struct context){.budget = USUAL});
            assert_int_equal(answer.example.count, mpz_sgn(counts.at[k]));
            assert_placement(&board, answer.example.cells, answer.example.count * k);
            rook_answer_free(&answer);
        }
        counts_free(&counts);
        grid_free(&board);
    }
}

static struct rook_answer solve(const struct matrix *matrix, struct rook_request request)
{
    struct rook_answer answer = rook_solve(matrix, &request, &(struct context){.budget = USUAL});
    assert_int_equal(answer.outcome, ROOK_ANSWERED);
    return answer;
}

static void a_cover_holds_every_cell_in_as_many_lines_as_rooks_fit(void **state)
{
    uint64_t seed = 10;
    for (int round = 0; round < 500; round++) {
        struct grid board =
            board_random(random_below(&seed, 11), random_below(&seed, 11), 0.2, &seed);
        struct rook_answer answer =
            solve(MATRIX(board), (struct rook_request){ROOKS_MOST, .count = true, .cover = true});
        size_t lines = 0;
        for (size_t line = 0; line < board.rows + board.cols; line++)
            lines += answer.cover[line];
        assert_int_equal(lines, answer.k);
        assert_true(mpz_sgn(answer.counts[0]) > 0);
        for (size_t i = 0; i < grid_area(&board); i++)
            assert_true(!board.cells[i] || answer.cover[i / board.cols] ||
                        answer.cover[board.rows + i % board.cols]);
        rook_answer_free(&answer);
        grid_free(&board);
    }
}

/* Holds the probability of a square against the counts with and without it. */
static void check_square(struct grid *board, size_t square, size_t k, const double *probabilities)
{
    struct rook_numbers with = count_planned(board, k, k);
    const uint8_t cell = board->cells[square];
    board->cells[square] = 0;
    struct rook_numbers without = count_planned(board, k, k);
    board->cells[square] = cell;
    assert_int_equal(probabilities[square] == 1, !mpz_sgn(without.at[k]));
    mpz_sub(without.at[k], with.at[k], without.at[k]);
    assert_int_equal(probabilities[square] == 0, !mpz_sgn(without.at[k]));
    assert_true(fabs(probabilities[square] - ratio_of(without.at[k], with.at[k])) < 1e-13);
    counts_free(&with);
    counts_free(&without);
}

static void only_certain_cells_get_zero_or_one(void **state)
{
    uint64_t seed = 11;
    for (int round = 0; round < 300; round++) {
        struct grid board =
            board_random(1 + random_below(&seed, 8), 1 + random_below(&seed, 8), 0.3, &seed);
        struct rook_answer answer =
            solve(MATRIX(board), (struct rook_request){round % 2 ? ROOKS_MOST : ROOKS_GIVEN, 2,
                                                       .probabilities = true});
        for (size_t i = 0; answer.probabilities && i < grid_area(&board); i++)
            check_square(&board, i, answer.k, answer.probabilities);
        rook_answer_free(&answer);
        grid_free(&board);
    }
}

/* Shuffles the board, and frees it. The plan must begin with `method`. */
static void check_probabilities(struct grid board, size_t k, const char *method)
{
    uint64_t seed = 12;
    board = board_shuffled(board, &seed);
    struct rook_answer answer =
        solve(MATRIX(board), (struct rook_request){ROOKS_GIVEN, k, .probabilities = true});
    assert_int_equal(strncmp(answer.method, method, strlen(method)), 0);
    long double total = 0;
    for (size_t i = 0; i < grid_area(&board); i++)
        total += answer.probabilities[i];
    assert_true(fabsl(total - k) < 1e-10);
    for (size_t square = 0; square < grid_area(&board); square++) {
        if (board.cells[square]) {
            check_square(&board, square, k, answer.probabilities);
            square += grid_area(&board) / 7;
        }
    }
    rook_answer_free(&answer);
    grid_free(&board);
}

static void probabilities_on_large_boards_match_their_counts(void **state)
{
    uint64_t seed = 13;
    check_probabilities(board_ferrers(250, 300, &seed), 150, "nested");
    check_probabilities(board_bishops(40), 45, "parts+nested");
    struct grid core = board_beside(board_random(7, 7, 0.5, &seed), grid_new(30, 40));
    check_probabilities(board_inverted(core), 30, "nested"); /* full lines around a core */
    check_probabilities(board_thinned(board_by_rule(400, 400, rule_blocks, 8), 0.6, &seed), 300,
                        "parts");
    check_probabilities(board_inverted(board_by_rule(200, 200, rule_blocks, 2)), 200, "minors");
    check_probabilities(board_by_rule(90, 90, rule_discordant, 2), 70, "minors");
    check_probabilities(board_of_kinds(30, 200, 4, &seed), 25, "kinds");
    check_probabilities(board_random(11, 5000, 0.3, &seed), 9, "partitions");
}

static void seeded_answers_do_not_depend_on_threads_or_patience(void **state)
{
    uint64_t seed = 14;
    for (int round = 0; round < 30; round++) {
        struct grid board = board_shuffled(board_mixed(19, 23, &seed), &seed);
        const struct rook_request request = {round % 2 ? ROOKS_MOST : ROOKS_GIVEN,
                                             8,
                                             .count = true,
                                             .estimate = true,
                                             .tolerance = 0.05,
                                             .samples = 20};
        struct context context = {{USUAL.bytes, 10, 1}, .seed = seed};
        struct rook_answer one = rook_solve(MATRIX(board), &request, &context);
        context.budget.threads = 5;
        context.patience = 100;
        struct rook_answer five = rook_solve(MATRIX(board), &request, &context);
        assert_true(one.outcome == ROOK_ANSWERED && five.outcome == ROOK_ANSWERED);
        assert_true(one.estimate.log_value == five.estimate.log_value);
        assert_memory_equal(one.samples.cells, five.samples.cells,
                            one.samples.count * one.k * sizeof(struct cell));
        rook_answer_free(&one);
        rook_answer_free(&five);
        grid_free(&board);
    }
}

static void a_trial_declines_long_work_and_a_full_run_reports_all_of_it(void **state)
{
    uint64_t seed = 15;
    struct grid board =
        board_beside(board_random(23, 23, 0.5, &seed), board_by_rule(200, 200, rule_band, 3));
    const struct rook_request request = {ROOKS_ALL, .count = true};
    struct progress progress = {0};
    struct context context = {USUAL, .patience = 1e-4, .progress = &progress};
    struct rook_answer answer = rook_solve(MATRIX(board), &request, &context);
    assert_int_equal(answer.outcome, ROOK_IMPATIENT);
    assert_true(!progress.method[0] && !progress.done);
    context.patience = 0;
    answer = rook_solve(MATRIX(board), &request, &context);
    assert_true(progress.method[0]);
    assert_true(fabs((double)progress.done / PROGRESS_WHOLE - 1) < 0.05);
    rook_answer_free(&answer);
    grid_free(&board);
}

static void the_estimates_of_parts_share_the_tolerance(void **state)
{
    uint64_t seed = 16;
    struct grid block = board_random(45, 45, 0.5, &seed);
    struct grid board = board_beside(board_beside(grid_copy(&block), grid_copy(&block)),
                                     board_by_rule(5, 5, rule_full, 0));
    struct rook_answer one = solve(
        MATRIX(block), (struct rook_request){ROOKS_MOST, .estimate = true, .tolerance = 0.004});
    struct rook_answer all = solve(
        MATRIX(board), (struct rook_request){ROOKS_MOST, .estimate = true, .tolerance = 0.02});
    assert_non_null(strstr(all.method, "parts"));
    assert_true(fabs(all.estimate.log_value - 2 * one.estimate.log_value - log(120)) < 0.03);
    grid_free(&block);
    grid_free(&board);
}

static void weighted_parts_multiply_with_their_signs(void **state)
{
    uint64_t seed = 17;
    struct grid blocks = board_by_rule(120, 120, rule_blocks, 3);
    struct matrix matrix = oracle_weighted(blocks, -1000000, 1000000, &seed);
    struct plan by_components = oracle_plan(&method_components, &matrix, ASK_COUNT, 0, 120, 0);
    struct plan by_sweep = oracle_plan(&method_sweep, &matrix, ASK_COUNT, 0, 120, 0);
    struct rook_numbers expected = count_forced(&by_sweep);
    assert_counts(count_forced(&by_components), &expected);
    counts_free(&expected);
    oracle_plan_free(&by_components);
    oracle_plan_free(&by_sweep);
    matrix_free(&matrix);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_boards_match_plain_counting),
        cmocka_unit_test(shuffling_and_transposing_change_no_count),
        cmocka_unit_test(long_thin_boards_are_counted),
        cmocka_unit_test(structure_is_found_in_any_order),
        cmocka_unit_test(more_rooks_than_fit_need_no_counting),
        cmocka_unit_test(hopeless_boards_are_declined_with_an_estimate),
        cmocka_unit_test(only_an_estimate_far_past_the_limit_declines),
        cmocka_unit_test(a_plan_shrinks_to_fit_the_memory_as_far_as_it_can),
        cmocka_unit_test(a_placement_is_found_just_where_the_count_is_not_zero),
        cmocka_unit_test(a_cover_holds_every_cell_in_as_many_lines_as_rooks_fit),
        cmocka_unit_test(only_certain_cells_get_zero_or_one),
        cmocka_unit_test(probabilities_on_large_boards_match_their_counts),
        cmocka_unit_test(seeded_answers_do_not_depend_on_threads_or_patience),
        cmocka_unit_test(a_trial_declines_long_work_and_a_full_run_reports_all_of_it),
        cmocka_unit_test(the_estimates_of_parts_share_the_tolerance),
        cmocka_unit_test(weighted_parts_multiply_with_their_signs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
