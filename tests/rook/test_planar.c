/* Counts, marginals and draws on planar boards, against enumeration, the sweep and closed forms. */
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "base/alloc.h"
#include "base/cpu.h"
#include "base/random.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "rook/modular/primes.h"
#include "rook/planar/fronts.h"
#include "rook/planar/planar.h"
#include "rook/run.h"
#include "support/unit.h"

#define HEAVIEST (((int64_t)1 << 53) - 1)

static bool is_planar(struct grid grid)
{
    struct plan plan =
        oracle_plan(&method_planar, MATRIX(grid), ASK_COUNT, grid.rows, grid.rows, 0);
    const bool applies = plan.method;
    oracle_plan_free(&plan);
    return applies;
}

/* The diagonal, and those of so many random cells that keep the board planar. Few give several
 * parts, bridges and cut vertices. */
static struct grid random_planar(size_t n, size_t tries, uint64_t *seed)
{
    struct grid grid = board_by_rule(n, n, rule_band, 0);
    while (tries--) {
        const size_t cell = random_below(seed, n * n);
        grid.cells[cell] = 1;
        grid.cells[cell] = is_planar(grid) || cell % (n + 1) == 0;
    }
    return board_shuffled(grid, seed);
}

/* Dominoes on a square, without `holes` random points of each colour. It may have no tiling. */
static struct grid with_holes(size_t side, size_t holes, uint64_t *seed)
{
    struct grid grid = board_dominoes(side, side, 1);
    for (size_t hole = 0; hole < 2 * holes;) {
        const size_t point = random_below(seed, side * side);
        if ((point / side + point % side) % 2 != hole % 2)
            continue;
        for (size_t other = 0; other < side * side; other++)
            grid_row(&grid, point)[other] = grid_row(&grid, other)[point] = 0;
        hole++;
    }
    return board_shuffled(grid, seed);
}

/* The black squares of the diamond are its rows, and the white ones its columns. */
static bool rule_aztec(size_t row, size_t col, size_t n, size_t order)
{
    return row / order - col / (order + 1) < 2 && col % (order + 1) - row % order < 2;
}

static struct plan full_plan(const struct method *method, const struct matrix *matrix,
                             enum rook_goal goal, size_t samples)
{
    struct board board = board_from_matrix(matrix);
    const size_t n = board.rows;
    board_free(&board);
    return oracle_plan(method, matrix, goal, n, n, samples);
}

static double *marginals_of(const struct plan *plan)
{
    double *marginals = alloc_zeroed(plan->question.board.cells, sizeof *marginals);
    run_marginals(plan, NULL, &plan->question.board, marginals);
    return marginals;
}

/* Whether the board has a full placement. If so, asserts that the sweep gives the same answer. */
static bool agrees_with_sweep(struct matrix matrix, enum rook_goal goal)
{
    struct plan ours = full_plan(&method_planar, &matrix, goal, 0);
    const bool applies = ours.method;
    if (applies) {
        struct plan theirs = full_plan(&method_sweep, &matrix, goal, 0);
        if (goal == ASK_COUNT) {
            struct rook_numbers expected = count_forced(&theirs);
            assert_counts(count_forced(&ours), &expected);
            counts_free(&expected);
        } else {
            double *actual = marginals_of(&ours), *expected = marginals_of(&theirs);
            for (size_t cell = 0; cell < matrix.count; cell++)
                assert_true(fabs(actual[cell] - expected[cell]) <= 1e-12 * expected[cell]);
            free(actual);
            free(expected);
        }
        oracle_plan_free(&theirs);
    }
    oracle_plan_free(&ours);
    matrix_free(&matrix);
    return applies;
}

/* Makes each weight a multiple of two of the first `count` primes that the lanes use. */
static struct matrix of_unlucky_weights(struct grid grid, size_t count, uint64_t *seed)
{
    struct matrix matrix = oracle_weighted(grid, 1, 3, seed);
    struct primes primes = {0};
    primes_extend(&primes, count / RNS_LANES);
    for (size_t i = 0; i < 2 * matrix.count; i++)
        matrix.entries[i / 2].weight *= (int64_t)primes.moduli.values[random_below(seed, count)];
    matrix.weighted = true;
    primes_free(&primes);
    return matrix;
}

static void small_boards_of_any_shape_match_enumeration(void **state)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 240; round++) {
        const size_t n = 2 + round % 8;
        const int64_t most = (int64_t[]){1, 9, HEAVIEST}[round % 3];
        const enum rook_goal goal = round % 5 ? ASK_COUNT : round % 25 ? ASK_MARGINALS : ASK_DRAWS;
        cpu_force_portable(round % 7 == 0);
        struct matrix matrix = oracle_weighted(random_planar(n, random_below(&seed, 6 * n), &seed),
                                               goal == ASK_COUNT ? -most : 1, most, &seed);
        assert_true(oracle_check(&method_planar, &matrix, goal, n, n));
        matrix_free(&matrix);
    }
    cpu_force_portable(false);
}

static void holes_and_barred_places_match_the_sweep(void **state)
{
    uint64_t seed = 2;
    size_t tiled = 0;
    for (size_t round = 0; round < 48; round++) {
        const enum rook_goal goal = round % 4 ? ASK_COUNT : ASK_MARGINALS;
        const int64_t most = (int64_t[]){1, 9, HEAVIEST}[round % 3];
        const struct grid grid = board_thinned(with_holes(10, round % 5, &seed), 0.95, &seed);
        cpu_force_portable(round % 7 == 0);
        tiled += agrees_with_sweep(
            oracle_weighted(grid, goal == ASK_COUNT ? -most : 1, most, &seed), goal);
    }
    cpu_force_portable(false);
    assert_true(tiled > 24);
}

static void signs_that_cancel_pivots_or_the_whole_count_are_exact(void **state)
{
    uint64_t seed = 3;
    for (size_t round = 0; round < 40; round++) {
        const struct grid grid =
            round % 2 ? with_holes(10, 0, &seed) : random_planar(40, 300, &seed);
        struct matrix matrix = oracle_weighted(grid, -1, 1, &seed);
        for (size_t i = 0; i < matrix.count && round % 4 > 1; i++)
            matrix.entries[i].weight *= HEAVIEST - matrix.entries[i].row;
        assert_true(agrees_with_sweep(matrix, ASK_COUNT));
    }
    struct entry cancelling[] = {
        {0, 0, HEAVIEST}, {0, 1, HEAVIEST}, {1, 0, -HEAVIEST}, {1, 1, HEAVIEST}};
    const struct matrix zero = {2, 2, .entries = cancelling, .count = 4, .weighted = true};
    assert_true(oracle_check(&method_planar, &zero, ASK_COUNT, 2, 2));
}

/* The fronts here are wider than a panel. Turning the board round gives each other weights. */
static void a_large_signed_count_does_not_depend_on_the_order(void **state)
{
    const uint32_t side = 48, points = side * side, n = points / 2;
    uint64_t seed = 9;
    struct matrix matrix = oracle_weighted(board_dominoes(side, side, 1), -1, 1, &seed);
    struct plan plan = full_plan(&method_planar, &matrix, ASK_COUNT, 0);
    struct rook_numbers expected = count_forced(&plan);
    oracle_plan_free(&plan);
    assert_true(mpz_sizeinbase(expected.at[n], 2) > 300);
    for (size_t i = 0; i < (matrix.count + 1) / 2; i++) {
        const struct entry a = matrix.entries[i], b = matrix.entries[matrix.count - 1 - i];
        matrix.entries[i] = (struct entry){points - 1 - b.row, points - 1 - b.col, b.weight};
        matrix.entries[matrix.count - 1 - i] =
            (struct entry){points - 1 - a.row, points - 1 - a.col, a.weight};
    }
    plan = full_plan(&method_planar, &matrix, ASK_COUNT, 0);
    assert_counts(count_forced(&plan), &expected);
    counts_free(&expected);
    oracle_plan_free(&plan);
    matrix_free(&matrix);
}

static void weights_that_the_primes_divide_change_no_answer(void **state)
{
    uint64_t seed = 4;
    for (size_t round = 0; round < 12; round++) {
        const size_t primes = RNS_LANES << round % 3;
        const enum rook_goal goal = round % 2 ? ASK_COUNT : ASK_MARGINALS;
        assert_true(
            agrees_with_sweep(of_unlucky_weights(with_holes(8, 0, &seed), primes, &seed), goal));
        struct matrix small = of_unlucky_weights(with_holes(4, 0, &seed), primes, &seed);
        assert_true(oracle_check(&method_planar, &small, round < 2 ? ASK_DRAWS : goal, 8, 8));
        matrix_free(&small);
    }
}

static void the_aztec_diamond_has_its_known_count_and_corners(void **state)
{
    const size_t order = 40, n = order * (order + 1);
    uint64_t seed = 5;
    struct grid grid = board_shuffled(board_by_rule(n, n, rule_aztec, order), &seed);
    struct rook_numbers counts = count_planned(&grid, n, n);
    assert_int_equal(mpz_popcount(counts.at[n]), 1);
    assert_int_equal(mpz_scan1(counts.at[n], 0), n / 2);
    struct plan plan = full_plan(&method_planar, MATRIX(grid), ASK_MARGINALS, 0);
    double *marginals = marginals_of(&plan), least = 1, sum = 0;
    for (size_t cell = 0; cell < plan.question.board.cells; cell++) {
        least = fmin(least, marginals[cell]);
        sum += marginals[cell];
    }
    assert_true(fabs(ldexp(least, (int)order) - 1) < 1e-13);
    assert_true(fabs(sum / (double)n - 1) < 1e-12);
    free(marginals);
    oracle_plan_free(&plan);
    counts_free(&counts);
    grid_free(&grid);
}

/* A ring has two placements, and here one weighs 1e-287 of the other. */
static void a_tiny_marginal_keeps_its_digits(void **state)
{
    enum { N = 18 };
    struct entry ring[2 * N];
    for (uint32_t row = 0; row < N; row++) {
        const bool wraps = row == N - 1;
        ring[2 * row + wraps] = (struct entry){row, row, HEAVIEST};
        ring[2 * row + !wraps] = (struct entry){row, (row + 1) % N, 1};
    }
    const struct matrix matrix = {N, N, .entries = ring, .count = 2 * N, .weighted = true};
    struct plan plan = full_plan(&method_planar, &matrix, ASK_MARGINALS, 0);
    double *marginals = marginals_of(&plan);
    for (size_t cell = 0; cell < matrix.count; cell++) {
        const double expected = ring[cell].weight == 1 ? pow(HEAVIEST, -N) : 1;
        assert_true(fabs(marginals[cell] / expected - 1) < 1e-14);
    }
    free(marginals);
    oracle_plan_free(&plan);
}

/* Takes the matrix over. Each draw must be a placement, and each cell as frequent as its marginal.
 */
static void assert_draws_follow_marginals(struct matrix matrix, size_t samples)
{
    struct plan drawing = full_plan(&method_planar, &matrix, ASK_DRAWS, samples);
    struct plan sharing = full_plan(&method_planar, &matrix, ASK_MARGINALS, 0);
    const struct board *board = &drawing.question.board;
    const size_t n = board->rows;
    struct cell *cells = alloc_array(samples * n, sizeof *cells);
    struct draw *draws = alloc_array(samples, sizeof *draws);
    uint64_t seed = 6;
    for (size_t i = 0; i < samples; i++)
        draws[i] = (struct draw){n, random_next(&seed), cells + i * n};
    run_draws(&drawing, draws, samples);
    double *marginals = marginals_of(&sharing), *seen = alloc_zeroed(board->cells, sizeof *seen);
    size_t *uses = alloc_zeroed(2 * n, sizeof *uses);
    for (size_t i = 0; i < samples * n; i++) {
        assert_true(uses[cells[i].row]++ == i / n && uses[n + cells[i].col]++ == i / n);
        assert_true(board_find(board, cells[i].row, cells[i].col) != NO_CELL);
        seen[board_find(board, cells[i].row, cells[i].col)]++;
    }
    for (size_t cell = 0; cell < board->cells; cell++) {
        const double mean = marginals[cell] * (double)samples;
        assert_true(fabs(seen[cell] - mean) <= 5 * sqrt(mean * fabs(1 - marginals[cell])) + 3);
    }
    free(uses);
    free(seen);
    free(marginals);
    free(draws);
    free(cells);
    oracle_plan_free(&sharing);
    oracle_plan_free(&drawing);
    matrix_free(&matrix);
}

static void draws_through_a_deep_tree_follow_the_marginals(void **state)
{
    uint64_t seed = 7;
    assert_draws_follow_marginals(oracle_weighted(with_holes(12, 2, &seed), 1, 5, &seed), 1500);
    assert_draws_follow_marginals(oracle_weighted(random_planar(50, 500, &seed), 1, 2, &seed),
                                  1000);
    assert_draws_follow_marginals(of_unlucky_weights(with_holes(8, 0, &seed), 16, &seed), 200);
    assert_draws_follow_marginals(matrix_of_grid(board_by_rule(600, 600, rule_aztec, 24)), 30);
}

/* A ring of 2 (n - 1) lines, a row that crosses all its columns, and a column that crosses its
 * rows. */
static bool rule_wheel(size_t row, size_t col, size_t n, size_t size)
{
    return row && col ? col == row || col == row % (n - 1) + 1 : row != col;
}

static void lines_that_cross_all_others_leave_the_fronts_small(void **state)
{
    const size_t n = 1000;
    uint64_t seed = 8;
    struct grid grid = board_shuffled(board_by_rule(n, n, rule_wheel, 0), &seed);
    struct plan plan = full_plan(&method_planar, MATRIX(grid), ASK_COUNT, 0);
    const struct fronts *fronts = plan.notes;
    for (size_t i = 0; i < fronts->count; i++)
        assert_true(fronts->at[i].rows < n / 10);
    struct rook_numbers counts = count_forced(&plan);
    assert_int_equal(mpz_get_ui(counts.at[n]), (n - 1) * (n - 1));
    counts_free(&counts);
    oracle_plan_free(&plan);
    grid_free(&grid);
}

static void other_boards_and_fewer_rooks_are_declined(void **state)
{
    struct grid k33 =
        board_beside(board_by_rule(3, 3, rule_full, 0), board_by_rule(9, 9, rule_band, 1));
    struct grid wide = board_by_rule(8, 9, rule_band, 1),
                square = board_by_rule(8, 8, rule_band, 1);
    assert_false(is_planar(k33));
    assert_false(is_planar(wide));
    assert_true(is_planar(square));
    assert_false(oracle_check(&method_planar, MATRIX(square), ASK_COUNT, 7, 8));
    grid_free(&k33);
    grid_free(&wide);
    grid_free(&square);
}

static void *embed_long_ladder(void *is_signed)
{
    enum { N = 50000 };
    struct matrix ladder = {N, N, .entries = alloc_array(3 * N, sizeof *ladder.entries)};
    uint32_t *diagonal = alloc_array(N, sizeof *diagonal);
    for (uint32_t row = 0; row < N; row++)
        for (uint32_t col = row - (row > 0); col <= row + 1 && col < N; col++)
            ladder.entries[ladder.count++] = (struct entry){diagonal[row] = row, col, 1};
    *(bool *)is_signed = kasteleyn_sign(&ladder, diagonal);
    free(diagonal);
    matrix_free(&ladder);
    return NULL;
}

static void the_embedding_needs_no_deep_stack(void **state)
{
    pthread_t thread;
    pthread_attr_t small_stack;
    bool is_signed = false;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, 256 * 1024);
    assert_int_equal(pthread_create(&thread, &small_stack, embed_long_ladder, &is_signed), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&small_stack);
    assert_true(is_signed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_of_any_shape_match_enumeration),
        cmocka_unit_test(holes_and_barred_places_match_the_sweep),
        cmocka_unit_test(signs_that_cancel_pivots_or_the_whole_count_are_exact),
        cmocka_unit_test(a_large_signed_count_does_not_depend_on_the_order),
        cmocka_unit_test(weights_that_the_primes_divide_change_no_answer),
        cmocka_unit_test(the_aztec_diamond_has_its_known_count_and_corners),
        cmocka_unit_test(a_tiny_marginal_keeps_its_digits),
        cmocka_unit_test(draws_through_a_deep_tree_follow_the_marginals),
        cmocka_unit_test(lines_that_cross_all_others_leave_the_fronts_small),
        cmocka_unit_test(other_boards_and_fewer_rooks_are_declined),
        cmocka_unit_test(the_embedding_needs_no_deep_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
