/* Estimates by importance sampling, and whether their intervals are honest. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/random.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "rook/matching.h"
#include "rook/run.h"
#include "rook/sampling/batches.h"
#include "support/unit.h"

static double exact_log(const struct matrix *matrix, size_t k)
{
    const struct rook_request request = {ROOKS_GIVEN, k, .count = true};
    struct rook_answer answer = rook_solve(matrix, &request, &(struct context){.budget = AMPLE});
    assert_int_equal(answer.outcome, ROOK_ANSWERED);
    const double logarithm = log_of(answer.counts[0]);
    rook_answer_free(&answer);
    return logarithm;
}

/* By the sampler, however quick a count would be, with `k` cut to the most rooks that fit. */
static struct estimate sampled(const struct matrix *matrix, size_t *k, double tolerance,
                               uint64_t seed, unsigned threads, double *marginals)
{
    struct board board = board_from_matrix(matrix);
    *k = matching_size(&board, *k);
    const struct plan plan = {.question = {board, *k, *k, ASK_ESTIMATE, .tolerance = tolerance,
                                           .with_marginals = marginals, .seed = seed},
                              .terms = {{512 * MEGABYTE, 10, threads}},
                              .effort = {threads}};
    const struct estimate estimate = method_importance.estimate(&plan, marginals);
    board_free(&board);
    return estimate;
}

static void estimates_and_their_marginals_agree_with_the_enumeration(void **state)
{
    uint64_t seed = 1;
    size_t checked = 0;
    for (int round = 0; round < 20; round++) {
        const size_t rows = 1 + random_below(&seed, 6), cols = 1 + random_below(&seed, 7);
        struct matrix matrix =
            oracle_weighted(board_mixed(rows, cols, &seed), 1, round % 2 ? 1000 : 1, &seed);
        for (size_t k = 1; k <= rows; k++)
            checked += oracle_check(&method_importance, &matrix, ASK_ESTIMATE, k, k);
        matrix_free(&matrix);
    }
    assert_true(checked > 30);
}

/* `kind` 0 is plain, 1 resamples and 2 follows beliefs. Few particles would show a bias most. */
static void assert_unbiased(const struct matrix *matrix, size_t idle, int kind)
{
    struct board board = board_from_matrix(matrix);
    const size_t k = board.rows - idle;
    struct proposal proposal = proposal_new(&board, k, PROPOSAL_SINKHORN, NO_START, 1);
    struct checkpoints checkpoints = checkpoints_new(&proposal);
    struct bethe bethe = bethe_new(&proposal);
    struct batches batches = {.sampler = {&proposal, kind == 2 ? &bethe : NULL, LANES, true},
                              .checkpoints = kind == 1 ? &checkpoints : NULL,
                              .repeats = 8,
                              .log_guess = exact_log(matrix, k)};
    batches_add(&batches, 250, 1);
    const double error = 1.3 * batches_error(&batches, 250);
    assert_true(error < 0.1 && fabs(expm1(batches.log_mean - batches.log_guess)) < error);
    double *exact = alloc_zeroed(2 * board.cells, sizeof *exact), *marginals = exact + board.cells;
    struct plan plan = oracle_plan(NULL, matrix, ASK_MARGINALS, k, k, 0);
    run_marginals(&plan, NULL, &board, exact);
    batches_write_marginals(&batches, &board, marginals);
    for (size_t cell = 0; cell < board.cells; cell++)
        assert_true(fabs(marginals[cell] - exact[cell]) < error);
    oracle_plan_free(&plan);
    free(exact);
    batches_free(&batches);
    bethe_free(&bethe);
    checkpoints_free(&checkpoints);
    proposal_free(&proposal);
    board_free(&board);
}

static void every_sampler_is_unbiased(void **state)
{
    uint64_t seed = 2;
    struct matrix matrices[] = {oracle_weighted(board_dominoes(6, 10, 1), 1, 1, &seed),
                                oracle_weighted(board_by_rule(40, 42, rule_band, 2), 1, 5, &seed)};
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        for (int kind = 0; kind < 3; kind++) {
            assert_unbiased(&matrices[i], 0, kind);
            assert_unbiased(&matrices[i], 7, kind);
        }
        matrix_free(&matrices[i]);
    }
}

/* Dense, lopsided, sparse, and with weights of any length. */
static struct matrix varied_matrix(int kind, uint64_t *seed)
{
    struct grid grid = kind % 4 == 0   ? board_random(14, 16, 0.5, seed)
                       : kind % 4 == 1 ? board_thinned(board_ferrers(16, 16, seed), 0.7, seed)
                       : kind % 4 == 2 ? board_thinned(board_dominoes(3, 3, 6), 0.9, seed)
                                       : board_random(30, 30, 0.1, seed);
    struct matrix matrix = oracle_weighted(grid, 1, kind % 3 ? 1 : 9, seed);
    for (size_t i = 0; kind % 3 == 0 && i < matrix.count; i++)
        matrix.entries[i].weight <<= random_below(seed, 40);
    return matrix;
}

static void intervals_hold_the_count_as_often_as_they_claim(void **state)
{
    uint64_t seed = 3;
    size_t missed = 0;
    for (int round = 0; round < 48; round++) {
        struct matrix matrix = varied_matrix(round, &seed);
        size_t k = round % 5 ? SIZE_MAX : 1 + random_below(&seed, 20);
        const struct estimate estimate = sampled(&matrix, &k, 0.05, seed, 1, NULL);
        const double off = fabs(expm1(exact_log(&matrix, k) - estimate.log_value));
        assert_true(estimate.error <= 0.05 && off <= 2 * estimate.error);
        missed += off > estimate.error;
        matrix_free(&matrix);
    }
    assert_true(missed <= 1);
}

static bool rule_arrow(size_t row, size_t col, size_t n, size_t size)
{
    return row == col || !row || !col;
}

/* The diagonal is one of 50 placements, but the proposal takes it once in some 2500 particles. */
static void a_placement_that_the_proposal_neglects_is_not_missed(void **state)
{
    struct grid grid = board_by_rule(50, 50, rule_arrow, 0);
    for (uint64_t seed = 0; seed < 3; seed++) {
        size_t k = 50;
        const struct estimate estimate = sampled(MATRIX(grid), &k, 0.01, seed, 1, NULL);
        assert_true(fabs(50 / exp(estimate.log_value) - 1) <= estimate.error);
    }
    grid_free(&grid);
}

enum { FULL_BLOCK = 33 };

/* A full block and small ones in a ring, each tied to the next by one cell. A placement uses no tie
 * or all. A block of two lines then has two ways or one, and a block of three has one way or two.
 */
static struct grid ring_of(size_t pairs, size_t triples)
{
    const size_t n = FULL_BLOCK + 2 * pairs + 3 * triples;
    struct grid grid = grid_new(n, n);
    for (size_t at = 0, size; at < n; at += size) {
        size = !at ? FULL_BLOCK : at < FULL_BLOCK + 2 * pairs ? 2 : 3;
        for (size_t i = 0; i < size * size; i++)
            grid_row(&grid, at + i / size)[at + i % size] = size != 3 || "010111011"[i] == '1';
        grid_row(&grid, at)[(at + size) % n] = 1;
    }
    return grid;
}

/* Resampling keeps the family with all ties. It is nearly all of the second ring, but not the
 * first. */
static void a_family_that_resampling_loses_is_not_left_out_in_silence(void **state)
{
    static const size_t pairs[] = {130, 95}, triples = 115;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct grid grid = ring_of(pairs[i], triples);
        size_t k = SIZE_MAX;
        const struct estimate estimate = sampled(MATRIX(grid), &k, 0.2, 1, 2, NULL);
        const double count =
            tgamma(FULL_BLOCK) * (ldexp(FULL_BLOCK, (int)pairs[i]) + ldexp(1, (int)triples));
        assert_true(fabs(count / exp(estimate.log_value) - 1) <= estimate.error);
        assert_true(!i || estimate.error <= 0.2);
        grid_free(&grid);
    }
}

static void real_weights_of_any_spread_are_estimated(void **state)
{
    uint64_t seed = 9;
    for (int round = 0; round < 12; round++) {
        struct matrix matrix =
            oracle_weighted(board_random(9, round % 2 ? 12 : 9, 0.8, &seed), 1, 1, &seed);
        matrix.is_real = true;
        for (size_t i = 0; i < matrix.count; i++)
            matrix.entries[i].weight =
                (union real_weight){pow(10, 4.0 * round * round * (random_unit(&seed) - 0.5))}.bits;
        size_t k = round % 3 ? SIZE_MAX : 5;
        const struct estimate estimate = sampled(&matrix, &k, 0.05, seed, 1, NULL);
        const struct rook_request request = {ROOKS_GIVEN, k, .count = true, .real = true};
        struct rook_answer exact =
            rook_solve(&matrix, &request, &(struct context){.budget = AMPLE});
        assert_true(fabs(expm1(wide_log(exact.values[0]) - estimate.log_value)) <= estimate.error);
        assert_true(estimate.error <= 0.05 || round > 6);
        rook_answer_free(&exact);
        matrix_free(&matrix);
    }
}

static void estimates_depend_on_neither_threads_nor_processor(void **state)
{
    /* The pilots choose resampling for the first, and beliefs for the second. */
    struct grid grids[] = {board_by_rule(100, 100, rule_band, 2),
                           board_random(60, 60, 0.1, &(uint64_t){4})};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        static double marginals[2][1000];
        size_t k = SIZE_MAX;
        const struct estimate one = sampled(MATRIX(grids[i]), &k, 0.05, 5, 1, marginals[0]);
        cpu_force_portable(true);
        const struct estimate other = sampled(MATRIX(grids[i]), &k, 0.05, 5, 3, marginals[1]);
        cpu_force_portable(false);
        assert_true(one.error <= 0.05);
        assert_memory_equal(&one, &other, sizeof one);
        assert_memory_equal(marginals[0], marginals[1], sizeof marginals[0]);
        grid_free(&grids[i]);
    }
}

static struct rook_answer estimate_within(const struct grid *grid, double tolerance, double seconds)
{
    const struct rook_request request = {ROOKS_MOST, .estimate = true, .tolerance = tolerance};
    return rook_solve(MATRIX(*grid), &request,
                      &(struct context){.budget = {64 * MEGABYTE, seconds, 2}});
}

static void a_refusal_names_a_tolerance_that_is_reached(void **state)
{
    struct grid grid = board_random(70, 70, 0.4, &(uint64_t){6});
    struct rook_answer refused = estimate_within(&grid, 1e-5, 0.2);
    assert_int_equal(refused.outcome, ROOK_TOO_VAGUE);
    assert_true(refused.estimate.error < 0.02);
    struct rook_answer answer = estimate_within(&grid, refused.estimate.error, 0.2);
    assert_int_equal(answer.outcome, ROOK_ANSWERED);
    assert_string_equal(answer.method, "importance");
    rook_answer_free(&refused);
    rook_answer_free(&answer);
    grid_free(&grid);
}

static void parts_that_are_sampled_or_counted_share_the_tolerance(void **state)
{
    uint64_t seed = 8;
    struct grid grid = board_by_rule(3, 3, rule_full, 0);
    for (int parts = 0; parts < 2; parts++) {
        grid = board_beside(grid, board_random(50, 50, 0.6, &seed));
        struct rook_answer answer = estimate_within(&grid, 0.05, 10);
        assert_int_equal(answer.outcome, ROOK_ANSWERED);
        assert_non_null(strstr(answer.method, "importance"));
        rook_answer_free(&answer);
    }
    grid_free(&grid);
}

static void runs_that_disagree_give_no_interval(void **state)
{
    struct grid grid = board_dominoes(12, 12, 12);
    struct rook_answer answer = estimate_within(&grid, 0.9, 0.1);
    assert_int_equal(answer.outcome, ROOK_TOO_VAGUE);
    assert_true(isinf(answer.estimate.error));
    rook_answer_free(&answer);
    grid_free(&grid);
}

static void a_count_is_used_where_sampling_would_be_slower(void **state)
{
    struct grid grid = board_random(22, 22, 0.5, &(uint64_t){7});
    struct rook_answer answer = estimate_within(&grid, 1e-4, 10);
    assert_int_equal(answer.outcome, ROOK_ANSWERED);
    assert_null(strstr(answer.method, "importance"));
    rook_answer_free(&answer);
    grid_free(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(estimates_and_their_marginals_agree_with_the_enumeration),
        cmocka_unit_test(every_sampler_is_unbiased),
        cmocka_unit_test(intervals_hold_the_count_as_often_as_they_claim),
        cmocka_unit_test(a_placement_that_the_proposal_neglects_is_not_missed),
        cmocka_unit_test(a_family_that_resampling_loses_is_not_left_out_in_silence),
        cmocka_unit_test(real_weights_of_any_spread_are_estimated),
        cmocka_unit_test(estimates_depend_on_neither_threads_nor_processor),
        cmocka_unit_test(a_refusal_names_a_tolerance_that_is_reached),
        cmocka_unit_test(parts_that_are_sampled_or_counted_share_the_tolerance),
        cmocka_unit_test(runs_that_disagree_give_no_interval),
        cmocka_unit_test(a_count_is_used_where_sampling_would_be_slower),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
