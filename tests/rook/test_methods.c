/* Each method, forced, against plain counting. */
#include <string.h>

#include "base/cpu.h"
#include "base/random.h"
#include "base/util.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "rook/kernel.h"
#include "rook/sweep/sweep.h"
#include "support/unit.h"

typedef struct grid generator(size_t rows, size_t cols, uint64_t *seed);

static struct grid any_density(size_t rows, size_t cols, uint64_t *seed)
{
    return board_random(rows, cols, random_unit(seed), seed);
}

/* The first two rows need the first two columns, which the other rows then cannot use. */
static struct grid tight_corner(size_t rows, size_t cols, uint64_t *seed)
{
    struct grid board = board_random(rows, cols, 0.5, seed);
    for (size_t row = 0; row < 2; row++)
        memset(grid_row(&board, row) + 2, 0, cols - 2);
    return board;
}

static struct grid few_kinds(size_t rows, size_t cols, uint64_t *seed)
{
    return board_of_kinds(rows, cols, 1 + random_below(seed, 5), seed);
}

static struct grid nearly_ferrers(size_t rows, size_t cols, uint64_t *seed)
{
    return board_thinned(board_ferrers(rows, cols, seed), 0.97, seed);
}

static struct grid path_or_ring(size_t rows, size_t cols, uint64_t *seed)
{
    return board_inverted(board_by_rule(rows, rows - cols % 2, rule_discordant, 2));
}

static const struct {
    const struct method *method;
    generator *board_of_its_kind;
} methods[] = {
    {&method_subsets, any_density},    {&method_few, any_density},
    {&method_nested, nearly_ferrers},  {&method_prune, tight_corner},
    {&method_components, board_mixed}, {&method_chain, path_or_ring},
    {&method_ryser, any_density},      {&method_glynn, any_density},
    {&method_holes, board_mixed},      {&method_kinds, few_kinds},
    {&method_sweep, any_density},      {&method_partitions, any_density},
};

static void check_every_range(const struct grid *board)
{
    struct rook_numbers expected = count_by_search(board);
    assert_counts(count_plainly(board), &expected);
    for (size_t hi = 0; hi <= expected.hi; hi++) {
        for (size_t lo = 0; lo <= hi; lo++) {
            assert_counts(count_planned(board, lo, hi), &expected);
            for (size_t i = 0; i < COUNT_OF(methods); i++)
                check_method(methods[i].method, board, lo, hi, &expected);
        }
    }
    counts_free(&expected);
}

static void all_methods_match_a_search_on_every_tiny_board(void **state)
{
    for (size_t rows = 0; rows <= 4; rows++) {
        for (size_t cols = 0; cols <= 3; cols++) {
            struct grid board = grid_new(rows, cols);
            for (size_t cells = 0; cells < (size_t)1 << rows * cols; cells++) {
                for (size_t i = 0; i < rows * cols; i++)
                    board.cells[i] = cells >> i & 1;
                check_every_range(&board);
            }
            grid_free(&board);
        }
    }
}

/* All k, the largest alone, and a random range. Returns to how many of these the method applied. */
static int check_some_ranges(const struct method *method, const struct grid *board, uint64_t *seed)
{
    struct rook_numbers expected = count_plainly(board);
    const size_t side = expected.hi, hi = random_below(seed, side + 1);
    const int applied = check_method(method, board, 0, side, &expected) +
                        check_method(method, board, side, side, &expected) +
                        check_method(method, board, random_below(seed, hi + 1), hi, &expected);
    counts_free(&expected);
    return applied;
}

static void each_method_matches_plain_counting_on_boards_of_its_kind(void **state)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        int applied = 0;
        for (int round = 0; round < 300; round++) {
            const size_t rows = 2 + random_below(&seed, 10), cols = 2 + random_below(&seed, 10);
            struct grid board = methods[i].board_of_its_kind(rows, cols, &seed);
            board = board_shuffled(board, &seed);
            cpu_force_portable(round % 2);
            applied += check_some_ranges(methods[i].method, &board, &seed);
            grid_free(&board);
        }
        assert_true(applied >= 50);
    }
}

static void methods_take_rows_of_several_words(void **state)
{
    const size_t widths[] = {63, 64, 65, 128, 129, 200};
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (methods[i].method == &method_ryser) /* its rows are single words */
            continue;
        int applied = 0;
        for (size_t round = 0; round < 4 * COUNT_OF(widths); round++) {
            const size_t cols = widths[round % COUNT_OF(widths)];
            struct grid board = board_shuffled(methods[i].board_of_its_kind(6, cols, &seed), &seed);
            applied += check_some_ranges(methods[i].method, &board, &seed);
            grid_free(&board);
        }
        assert_true(applied > 0);
    }
}

/* Small boards of its kind, by turns with and without weights, for one k and for a range. */
static void check_goal(const struct method *method, generator *generate, enum rook_goal goal,
                       int rounds)
{
    uint64_t seed = goal;
    int applied = 0;
    for (int round = 0; round < rounds; round++) {
        const size_t rows = 2 + random_below(&seed, 5), cols = 2 + random_below(&seed, 5);
        const int64_t most = round % 3 ? 1 : round % 2 ? 4 : (INT64_C(1) << 53) - 1;
        const int64_t least = most > 1 && goal == ASK_COUNT ? -most : 1;
        struct matrix matrix =
            oracle_weighted(board_shuffled(generate(rows, cols, &seed), &seed), least, most, &seed);
        const size_t side = min_size(rows, cols);
        const size_t hi = round % 4 ? 1 + random_below(&seed, side) : side;
        const size_t lo = goal == ASK_ESTIMATE || round % 5 < 3 ? hi : random_below(&seed, hi);
        applied += oracle_check(method, &matrix, goal, lo, hi);
        matrix_free(&matrix);
    }
    if (applied < 3)
        fail_msg("%s hardly applies", method ? method->name : "the planner");
}

static void methods_that_take_weights_count_with_them(void **state)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (methods[i].method->takes_weights && methods[i].method != &method_ryser)
            check_goal(methods[i].method, methods[i].board_of_its_kind, ASK_COUNT, 200);
    check_goal(NULL, board_mixed, ASK_COUNT, 500);
}

static void holes_may_have_weights(void **state)
{
    uint64_t seed = 5;
    for (int round = 0; round < 50; round++) {
        struct matrix matrix = oracle_weighted(board_random(5, 6, 0.9, &seed), -3, 4, &seed);
        for (size_t i = 0; i < matrix.count; i++)
            matrix.entries[i].weight = i % 5 ? 1 : matrix.entries[i].weight;
        assert_true(oracle_check(&method_holes, &matrix, ASK_COUNT, 0, 5));
        matrix_free(&matrix);
    }
}

/* The upper rows have cells in just one column more than they need. */
static struct grid hinged(size_t side, uint64_t *seed)
{
    struct grid board = board_random(side, side, 0.8, seed);
    for (size_t row = 0; row < side / 2; row++)
        memset(grid_row(&board, row) + side / 2 + 1, 0, side - side / 2 - 1);
    return board_shuffled(board, seed);
}

static void a_board_that_nearly_splits_is_counted_by_halves(void **state)
{
    uint64_t seed = 6;
    int applied = 0;
    for (int round = 0; round < 100; round++) {
        const size_t side = 4 + random_below(&seed, 5);
        struct matrix matrix =
            oracle_weighted(hinged(side, &seed), round % 2 ? -3 : 1, round % 2 ? 3 : 1, &seed);
        applied += oracle_check(&method_hinge, &matrix, ASK_COUNT, side, side);
        matrix_free(&matrix);
    }
    assert_true(applied > 50);
}

static void four_rooks_on_a_large_sparse_board_match_a_sweep(void **state)
{
    uint64_t seed = 7;
    struct grid board =
        board_shuffled(board_thinned(board_by_rule(300, 300, rule_band, 2), 0.8, &seed), &seed);
    struct rook_numbers expected = count_planned(&board, 0, 5);
    assert_true(check_method(&method_few, &board, 0, 4, &expected));
    counts_free(&expected);
    grid_free(&board);
}

static struct grid nearly_full(size_t rows, size_t cols, uint64_t *seed)
{
    return board_random(rows, cols, 0.85, seed);
}

static const struct {
    const struct method *method;
    generator *board_of_its_kind;
    int rounds; /* of draws */
} samplers[] = {
    {&method_nested, nearly_ferrers, 60}, {&method_nested, nearly_full, 60},
    {&method_prune, tight_corner, 200},   {&method_components, board_mixed, 150},
    {&method_chain, path_or_ring, 60},    {&method_kinds, few_kinds, 40},
    {&method_kinds, any_density, 40},     {&method_each, any_density, 30},
    {&method_darts, any_density, 40},     {&method_partitions, any_density, 0},
    {&method_minors, nearly_full, 6},     {NULL, board_mixed, 100},
};

static void probabilities_match_an_enumeration(void **state)
{
    for (size_t i = 0; i < COUNT_OF(samplers); i++)
        if (!samplers[i].method || samplers[i].method->marginals)
            check_goal(samplers[i].method, samplers[i].board_of_its_kind, ASK_MARGINALS, 400);
}

static void draws_are_as_frequent_as_an_enumeration_says(void **state)
{
    for (size_t i = 0; i < COUNT_OF(samplers); i++)
        if (samplers[i].rounds)
            check_goal(samplers[i].method, samplers[i].board_of_its_kind, ASK_DRAWS,
                       samplers[i].rounds);
}

static void estimates_pass_through_the_steps(void **state)
{
    check_goal(&method_exact, any_density, ASK_ESTIMATE, 50);
    check_goal(&method_prune, tight_corner, ASK_ESTIMATE, 100);
    check_goal(&method_components, board_mixed, ASK_ESTIMATE, 400);
}

/* Large enough that threads are started. */
static void dense_methods_agree_on_any_number_of_threads(void **state)
{
    uint64_t seed = 3;
    struct grid board = board_random(19, 21, 0.5, &seed);
    struct plan reference = forced_plan(&method_sweep, &board, 18, 19, 1);
    struct rook_numbers expected = count_forced(&reference);
    for (unsigned threads = 1; threads <= 4; threads++) {
        cpu_force_portable(threads % 2);
        struct plan glynn = forced_plan(&method_glynn, &board, 18, 19, threads);
        struct plan ryser = forced_plan(&method_ryser, &board, 18, 19, threads);
        assert_counts(count_forced(&glynn), &expected);
        assert_counts(count_forced(&ryser), &expected);
        forced_plan_free(&glynn);
        forced_plan_free(&ryser);
    }
    counts_free(&expected);
    forced_plan_free(&reference);
    grid_free(&board);
}

static void full_lines_are_added_alike_on_any_number_of_threads(void **state)
{
    struct grid board = board_by_rule(1000, 1100, rule_full, 0);
    struct rook_numbers expected = count_full_board(1000, 1100);
    for (unsigned threads = 1; threads <= 3; threads++) {
        struct plan plan = forced_plan(&method_nested, &board, 100 * (threads - 1), 1000, threads);
        assert_counts(count_forced(&plan), &expected);
        forced_plan_free(&plan);
    }
    counts_free(&expected);
    grid_free(&board);
}

static void check_every_setting(struct grid board, size_t lo, size_t hi)
{
    struct rook_numbers expected = count_planned(&board, lo, hi);
    struct plan plan = forced_plan(&method_sweep, &board, lo, hi, 1);
    struct sweep *sweep = plan.notes;
    for (unsigned moduli = 1, turn = 0; moduli <= RESIDUES; moduli *= 2, turn++) {
        sweep->setting = (struct sweep_setting){moduli, 1 + turn % 3, 1 + turn % 2};
        assert_counts(count_forced(&plan), &expected);
    }
    forced_plan_free(&plan);
    counts_free(&expected);
    grid_free(&board);
}

static void a_sweep_counts_alike_in_every_setting(void **state)
{
    uint64_t seed = 4;
    check_every_setting(board_by_rule(120, 123, rule_band, 2), 0, 120);
    check_every_setting(board_by_rule(120, 120, rule_band, 2), 70, 72);
    check_every_setting(board_by_rule(200, 200, rule_band, 3), 200, 200);
    check_every_setting(board_random(18, 18, 0.8, &seed), 16, 18); /* layers that threads share */
}

static int allow_avx2(void **state)
{
    cpu_force_portable(false);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_methods_match_a_search_on_every_tiny_board),
        cmocka_unit_test_teardown(each_method_matches_plain_counting_on_boards_of_its_kind,
                                  allow_avx2),
        cmocka_unit_test(methods_take_rows_of_several_words),
        cmocka_unit_test(methods_that_take_weights_count_with_them),
        cmocka_unit_test(holes_may_have_weights),
        cmocka_unit_test(a_board_that_nearly_splits_is_counted_by_halves),
        cmocka_unit_test(four_rooks_on_a_large_sparse_board_match_a_sweep),
        cmocka_unit_test(probabilities_match_an_enumeration),
        cmocka_unit_test(draws_are_as_frequent_as_an_enumeration_says),
        cmocka_unit_test(estimates_pass_through_the_steps),
        cmocka_unit_test_teardown(dense_methods_agree_on_any_number_of_threads, allow_avx2),
        cmocka_unit_test(full_lines_are_added_alike_on_any_number_of_threads),
        cmocka_unit_test(a_sweep_counts_alike_in_every_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
