/* The sweep's weighted counts, marginals and draws, against enumeration and against exact counts.
 */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/cpu.h"
#include "base/numbers.h"
#include "base/random.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "rook/kernel.h"
#include "rook/sweep/rewind.h"
#include "support/unit.h"

#define HEAVIEST (((int64_t)1 << 53) - 1)
#define MODULUS (((int64_t)1 << RESIDUE_BITS) - 1)

static struct grid small_board(uint64_t *seed)
{
    return board_random(1 + random_below(seed, 7), 1 + random_below(seed, 8),
                        0.2 + 0.6 * random_unit(seed), seed);
}

/* For all k, one k and some k in turn. Returns whether there was anything to check. */
static bool check_small(struct matrix matrix, enum rook_goal goal, size_t round, uint64_t *seed)
{
    const size_t n = min_size(matrix.rows, matrix.cols), lo = 1 + random_below(seed, n);
    const size_t ranges[][2] = {{0, n}, {lo, lo}, {n, n}, {lo, lo + 1}};
    cpu_force_portable(round % 3 == 0);
    const bool applies =
        oracle_check(&method_sweep, &matrix, goal, ranges[round % 4][0], ranges[round % 4][1]);
    cpu_force_portable(false);
    matrix_free(&matrix);
    return applies;
}

static void weights_count_exactly_across_every_arithmetic_boundary(void **state)
{
    static const int64_t ranges[][2] = {{-1, 1},
                                        {1, 9},
                                        {-40000, 40000},
                                        {MODULUS - 3, MODULUS + 2},
                                        {-MODULUS - 2, 3 - MODULUS},
                                        {2 * MODULUS - 1, 2 * MODULUS + 3},
                                        {HEAVIEST, HEAVIEST},
                                        {-HEAVIEST, -HEAVIEST},
                                        {-HEAVIEST, HEAVIEST}};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        size_t checked = 0;
        for (size_t round = 0; round < 60; round++)
            checked +=
                check_small(oracle_weighted(small_board(&seed), ranges[i][0], ranges[i][1], &seed),
                            ASK_COUNT, round, &seed);
        assert_true(checked > 30);
    }
}

/* Weights that are all w multiply r_k by w^k, and leave the least slack in the bound on its size.
 */
static void equal_weights_scale_the_counts_in_every_setting(void **state)
{
    uint64_t seed = 2;
    struct grid band = board_by_rule(40, 43, rule_band, 2);
    struct rook_numbers expected = count_planned(&band, 0, 40);
    for (size_t k = 1; k <= 40; k++)
        for (size_t i = 0; i < k; i++)
            mpz_mul_si(expected.at[k], expected.at[k], -HEAVIEST);
    struct matrix matrix = oracle_weighted(band, -HEAVIEST, -HEAVIEST, &seed);
    for (size_t lo = 0; lo <= 40; lo += 10) {
        struct plan plan = oracle_plan(&method_sweep, &matrix, ASK_COUNT, lo, lo ? lo : 40, 0);
        for (unsigned moduli = 1; moduli <= RESIDUES; moduli *= 2) {
            ((struct sweep *)plan.notes)->setting = (struct sweep_setting){moduli, 2, 1};
            assert_counts(count_forced(&plan), &expected);
        }
        oracle_plan_free(&plan);
    }
    counts_free(&expected);
    matrix_free(&matrix);
}

static void check_small_boards(enum rook_goal goal, size_t rounds)
{
    static const int64_t heaviest[] = {1, 1, 5, 5, HEAVIEST};
    uint64_t seed = 3;
    size_t checked = 0;
    for (size_t round = 0; round < rounds; round++)
        checked += check_small(oracle_weighted(small_board(&seed), 1, heaviest[round % 5], &seed),
                               goal, round, &seed);
    assert_true(checked > rounds / 2);
}

static void marginals_match_enumeration(void **state)
{
    check_small_boards(ASK_MARGINALS, 400);
}

static void draws_match_enumeration(void **state)
{
    check_small_boards(ASK_DRAWS, 80);
}

static double *marginals_for(const struct plan *plan)
{
    double *mix = alloc_zeroed(plan->question.hi + 1, sizeof *mix);
    double *marginals = alloc_zeroed(plan->question.board.cells, sizeof *marginals);
    mix[plan->question.hi] = 1;
    method_sweep.marginals(plan, mix, marginals);
    free(mix);
    return marginals;
}

static void count_one(mpz_t count, const struct matrix *matrix, size_t k)
{
    struct plan plan = oracle_plan(&method_sweep, matrix, ASK_COUNT, k, k, 0);
    struct rook_numbers counts = count_forced(&plan);
    mpz_set(count, counts.at[k]);
    counts_free(&counts);
    oracle_plan_free(&plan);
}

/* Takes over a tidy matrix. Negating a cell's weight takes twice its placements off the count. */
static void check_marginals_by_counts(struct matrix matrix, size_t k, uint64_t *seed)
{
    struct plan plan = oracle_plan(&method_sweep, &matrix, ASK_MARGINALS, k, k, 0);
    double *marginals = marginals_for(&plan);
    mpz_t all, twice_its;
    mpz_inits(all, twice_its, NULL);
    count_one(all, &matrix, k);
    matrix.weighted = true;
    for (size_t round = 0; round < 4; round++) {
        const size_t cell = random_below(seed, matrix.count);
        matrix.entries[cell].weight *= -1;
        count_one(twice_its, &matrix, k);
        matrix.entries[cell].weight *= -1;
        mpz_sub(twice_its, all, twice_its);
        const double expected = ratio_of(twice_its, all) / 2;
        if (fabs(marginals[cell] - expected) > 1e-13 * expected)
            fail_msg("cell %zu has %.15g, not %.15g", cell, marginals[cell], expected);
    }
    mpz_clears(all, twice_its, NULL);
    free(marginals);
    oracle_plan_free(&plan);
    matrix_free(&matrix);
}

static void marginals_keep_their_digits_far_past_the_range_of_a_double(void **state)
{
    uint64_t seed = 4;
    check_marginals_by_counts(oracle_weighted(board_by_rule(2000, 2000, rule_band, 1), 1, 1, &seed),
                              2000, &seed);
    check_marginals_by_counts(oracle_weighted(board_by_rule(200, 200, rule_band, 2), 1, 2, &seed),
                              100, &seed);
    /* One half is so heavy that the other gets only the rooks that it has no room for. */
    struct matrix lopsided = oracle_weighted(board_by_rule(100, 100, rule_band, 1), 1, 1, &seed);
    for (size_t cell = 0; cell < lopsided.count / 2; cell++)
        lopsided.entries[cell].weight = HEAVIEST;
    lopsided.weighted = true;
    check_marginals_by_counts(lopsided, 70, &seed);
}

enum { DRAWS = 50 };

static struct cell *draws_for(const struct plan *plan)
{
    const size_t k = plan->question.hi;
    struct cell *cells = alloc_array(DRAWS * k, sizeof *cells);
    struct draw draws[DRAWS];
    for (size_t i = 0; i < DRAWS; i++)
        draws[i] = (struct draw){k, i, cells + i * k};
    method_sweep.draw(plan, draws, DRAWS);
    return cells;
}

/* Takes over the board. */
static void check_with_less_memory(struct grid board, size_t k)
{
    struct plan plan = oracle_plan(&method_sweep, MATRIX(board), ASK_MARGINALS, k, k, 0);
    struct question *question = &plan.question;
    const struct rewind_work ample = rewind_work(&plan, plan.notes, 0);
    double *marginals = marginals_for(&plan);
    struct cell *cells = draws_for(&plan);
    plan.terms.budget.bytes = 6 * ample.largest * TOTALS_BYTES;
    plan.effort.threads = 3;
    const struct rewind_work tight = rewind_work(&plan, plan.notes, 0);
    assert_true(tight.bytes <= (double)plan.terms.budget.bytes && tight.passes > ample.passes);
    double *marginals_again = marginals_for(&plan);
    struct cell *cells_again = draws_for(&plan);
    assert_memory_equal(marginals, marginals_again, question->board.cells * sizeof *marginals);
    assert_memory_equal(cells, cells_again, DRAWS * k * sizeof *cells);
    free(marginals);
    free(marginals_again);
    free(cells);
    free(cells_again);
    oracle_plan_free(&plan);
    grid_free(&board);
}

static void neither_checkpoints_nor_threads_change_a_bit(void **state)
{
    uint64_t seed = 5;
    check_with_less_memory(board_by_rule(150, 150, rule_band, 2), 80);
    check_with_less_memory(board_dominoes(8, 8, 1), 32);
    check_with_less_memory(board_random(17, 17, 0.8, &seed), 16); /* layers that threads share */
}

static void progress_adds_up_to_the_whole(void **state)
{
    struct grid board = board_by_rule(150, 150, rule_band, 3);
    for (enum rook_goal goal = ASK_COUNT; goal <= ASK_MARGINALS; goal++) {
        struct plan plan = oracle_plan(&method_sweep, MATRIX(board), goal, 80, 80, 0);
        struct progress progress = {0};
        plan.effort.progress = &progress;
        plan.effort.portion = 1;
        if (goal == ASK_COUNT) {
            struct rook_numbers counts = count_forced(&plan);
            counts_free(&counts);
        } else {
            free(marginals_for(&plan));
        }
        assert_true(fabs((double)progress.done / PROGRESS_WHOLE - 1) < 1e-6);
        oracle_plan_free(&plan);
    }
    grid_free(&board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_count_exactly_across_every_arithmetic_boundary),
        cmocka_unit_test(equal_weights_scale_the_counts_in_every_setting),
        cmocka_unit_test(marginals_match_enumeration),
        cmocka_unit_test(draws_match_enumeration),
        cmocka_unit_test(marginals_keep_their_digits_far_past_the_range_of_a_double),
        cmocka_unit_test(neither_checkpoints_nor_threads_change_a_bit),
        cmocka_unit_test(progress_adds_up_to_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
