/* The sweep's plan is a matter of the board's shape, and not of luck. */
#include <math.h>

#include "base/alloc.h"
#include "base/util.h"
#include "boards.h"
#include "counting.h"
#include "oracle.h"
#include "rook/sweep/order.h"
#include "rook/sweep/sweep.h"
#include "support/unit.h"

/* The black squares of an Aztec diamond against its white ones. */
static bool rule_diamond(size_t row, size_t col, size_t n, size_t order)
{
    return row / order - col / (order + 1) < 2 && col % (order + 1) - row % order < 2;
}

/* The triangles of a hexagon that point up against those that point down, each at (x, y). */
static bool rule_hexagon(size_t up, size_t down, size_t n, size_t side)
{
    const size_t x = up / (2 * side), y = up % (2 * side);
    const size_t dx = down / (2 * side) - x, dy = down % (2 * side) - y;
    const bool touch = dx <= 1 && dy <= 1 && dx + dy <= 1;
    return touch && x + y + 1 - side < 2 * side && x + dx + y + dy - side < 2 * side;
}

static bool rule_divides(size_t row, size_t col, size_t n, size_t size)
{
    return (row + 1) % (col + 1) == 0 || (col + 1) % (row + 1) == 0;
}

static bool rule_square_sum(size_t row, size_t col, size_t n, size_t size)
{
    const double root = sqrt((double)(row + col + 2));
    return root == floor(root);
}

static struct grid diamond(size_t order)
{
    return board_by_rule(order * (order + 1), order * (order + 1), rule_diamond, order);
}

static struct plan sweep_plan(struct grid board, size_t lo, size_t hi)
{
    struct plan plan = oracle_plan(&method_sweep, MATRIX(board), ASK_COUNT, lo, hi, 0);
    assert_non_null(plan.method);
    return plan;
}

/* For the most rooks that fit, for one fewer, for half as many, and for all k. */
static void check_shuffles(struct grid board, size_t n, uint64_t *seed)
{
    const size_t ranges[][2] = {{n, n}, {n - 1, n - 1}, {n / 2, n / 2}, {0, n}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        double least = INFINITY, most = 0;
        for (size_t shuffle = 0; shuffle < 6; shuffle++, board = board_shuffled(board, seed)) {
            struct plan plan = sweep_plan(board, ranges[i][0], ranges[i][1]);
            least = fmin(least, plan.seconds);
            most = fmax(most, plan.seconds);
            oracle_plan_free(&plan);
        }
        if (most > 2 * least)
            fail_msg("%zu rows, k from %zu: %g to %g s", n, ranges[i][0], least, most);
    }
    grid_free(&board);
}

static void shuffling_a_board_at_most_doubles_its_cost(void **state)
{
    uint64_t seed = 1;
    check_shuffles(board_dominoes(14, 14, 1), 98, &seed);
    check_shuffles(board_dominoes(9, 24, 1), 108, &seed);
    check_shuffles(board_dominoes(4, 4, 5), 40, &seed);
    check_shuffles(diamond(11), 132, &seed);
    check_shuffles(board_by_rule(144, 144, rule_hexagon, 6), 108, &seed);
    check_shuffles(board_by_rule(54, 54, rule_divides, 0), 54, &seed);
    check_shuffles(board_by_rule(48, 48, rule_square_sum, 0), 48, &seed);
}

static void a_diamond_is_swept_along_a_side_in_every_row_order(void **state)
{
    uint64_t seed = 2;
    struct grid board = diamond(18);
    for (size_t shuffle = 0; shuffle < 4; shuffle++, board = board_shuffled(board, &seed)) {
        struct plan plan = sweep_plan(board, 341, 341);
        assert_in_range(((const struct sweep *)plan.notes)->width, 18, 20);
        assert_true(plan.bytes < 100 * MEGABYTE);
        oracle_plan_free(&plan);
    }
    grid_free(&board);
}

static void the_order_does_not_depend_on_the_threads(void **state)
{
    uint64_t seed = 3;
    struct grid board = board_random(60, 60, 0.06, &seed);
    struct plan one = forced_plan(&method_sweep, &board, 0, 60, 1);
    struct plan many = forced_plan(&method_sweep, &board, 0, 60, 64);
    const struct sweep *first = one.notes, *second = many.notes;
    for (size_t i = 1; i <= first->lines; i++)
        assert_int_equal(first->stages[i].line, second->stages[i].line);
    forced_plan_free(&one);
    forced_plan_free(&many);
    grid_free(&board);
}

static void assert_cost(const struct order_search *search, struct line_order order)
{
    struct sweep *sweep = sweep_new(search->graph, order.vertices);
    double cost = 0;
    for (size_t i = 1; i <= sweep->lines; i++)
        cost += order_stage_cost(search, i, sweep->stages[i].open);
    assert_true(cost == order.cost);
    free(sweep);
}

static void annealing_improves_an_order_and_knows_its_cost(void **state)
{
    uint64_t seed = 4;
    double state_costs[141];
    for (size_t i = 0; i < COUNT_OF(state_costs); i++)
        state_costs[i] = 1 + (double)i / 8;
    for (size_t round = 0; round < 10; round++) {
        struct grid grid = board_random(70, 70, 0.045, &seed);
        struct board board = board_from_matrix(MATRIX(grid));
        struct sweep_graph graph = sweep_graph_new(&board);
        struct order_search search = {&graph, state_costs, .most_steps = SIZE_MAX};
        struct line_order order = order_greedily(&search, 2);
        assert_cost(&search, order);
        const double greedy = order.cost;
        order_anneal(&search, &order, 30);
        assert_cost(&search, order);
        assert_true(order.cost < greedy);
        free(order.vertices);
        sweep_graph_free(&graph);
        board_free(&board);
        grid_free(&grid);
    }
}

static void a_hopeless_search_ends_after_one_attempt(void **state)
{
    uint64_t seed = 5;
    struct grid board = board_random(300, 300, 0.02, &seed);
    struct plan plan = oracle_plan(&method_sweep, MATRIX(board), ASK_COUNT, 0, 300, 0);
    const double before = *plan.terms.allowance;
    assert_false(method_sweep.price(&plan));
    assert_true(before - *plan.terms.allowance < 1e-3);
    oracle_plan_free(&plan);
    grid_free(&board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffling_a_board_at_most_doubles_its_cost),
        cmocka_unit_test(a_diamond_is_swept_along_a_side_in_every_row_order),
        cmocka_unit_test(the_order_does_not_depend_on_the_threads),
        cmocka_unit_test(annealing_improves_an_order_and_knows_its_cost),
        cmocka_unit_test(a_hopeless_search_ends_after_one_attempt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
