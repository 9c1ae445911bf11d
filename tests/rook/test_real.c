/* Real weights: each method in floating point, against a plain table of many digits. */
#include <math.h>

#include "base/alloc.h"
#include "base/cpu.h"
#include "base/util.h"
#include "rook/boards.h"
#include "rook/counting.h"
#include "rook/matching.h"
#include "rook/run.h"
#include "support/unit.h"

enum { MOST_ROWS = 9 };

/* Takes over a grid. Its weights span so many decades, and are `above` times less above the
 * diagonal. */
static struct board real_board(struct grid grid, double decades, double above, uint64_t *seed)
{
    struct board board = board_new(grid.rows, grid.cols);
    for (size_t row = 0; row < grid.rows; row++) {
        for (size_t col = 0; col < grid.cols; col++) {
            const double weight =
                pow(10, decades * (random_unit(seed) - 0.5)) / (col > row ? above : 1);
            if (grid_row(&grid, row)[col])
                board_add(&board, row, col, (union real_weight){weight}.bits);
        }
    }
    grid_free(&grid);
    board_tidy(&board);
    return board;
}

/* r_k without the row and the column of `rook`, by a table of the used rows. Its terms are positive
 * and have 128 bits, so that it is exact as far as a double can tell. */
static void plain_value(mpf_t value, const struct board *board, size_t k, struct cell rook)
{
    mpf_t table[1 << MOST_ROWS], term;
    const size_t sets = (size_t)1 << board->rows;
    mpf_init(term);
    for (size_t set = 0; set < sets; set++)
        mpf_init_set_ui(table[set], !set);
    for (size_t col = 0; col < board->cols; col++) {
        for (size_t set = sets; col != rook.col && --set;) {
            for (size_t row = 0; row < board->rows; row++) {
                const size_t cell =
                    set >> row & 1 && row != rook.row ? board_find(board, row, col) : NO_CELL;
                if (cell == NO_CELL)
                    continue;
                mpf_set_d(term, board_real(board, cell));
                mpf_mul(term, term, table[set ^ (size_t)1 << row]);
                mpf_add(table[set], table[set], term);
            }
        }
    }
    mpf_set_ui(value, 0);
    for (size_t set = 0; set < sets; set++) {
        if (bits_count(set) == k)
            mpf_add(value, value, table[set]);
        mpf_clear(table[set]);
    }
    mpf_clear(term);
}

static struct wide plain_wide(const struct board *board, size_t k, struct cell rook)
{
    mpf_t value;
    mpf_init(value);
    plain_value(value, board, k, rook);
    struct wide wide;
    wide.mantissa = mpf_get_d_2exp(&wide.exponent, value);
    mpf_clear(value);
    return wide;
}

static void assert_near(double actual, double expected)
{
    if (!(fabs(actual - expected) < 1e-11))
        fail_msg("%.15g is not %.15g", actual, expected);
}

/* Returns whether the method, or the planner for NULL, applies. */
static bool check(const struct method *method, const struct board *board, size_t k, uint64_t *seed)
{
    const struct question question = {board_copy(board), k, k, ASK_MARGINALS, .may_round = true};
    struct plan plan =
        method ? plan_new(question, ample_terms(), method) : plan_choose(question, ample_terms());
    const bool applies = !method || method->price(&plan);
    if (applies) {
        const struct wide expected = plain_wide(board, k, (struct cell){SIZE_MAX, SIZE_MAX});
        double *marginals = alloc_zeroed(board->cells, sizeof *marginals);
        for (int turn = 0; turn < 2; turn++) { /* the value alone, and then after the marginals */
            struct wide values[MOST_ROWS + 1] = {0};
            if (turn)
                run_marginals(&plan, NULL, board, marginals);
            run_values(&plan, values);
            assert_near(wide_to_double(wide_over(values[k], expected)), 1);
        }
        for (int i = 0; i < 3; i++) {
            const size_t cell = random_below(seed, board->cells);
            const struct wide minor = plain_wide(board, k - 1, board_cell(board, cell));
            const struct wide weight = wide_of(board_real(board, cell), 0);
            assert_near(marginals[cell],
                        wide_to_double(wide_over(wide_times(weight, minor), expected)));
        }
        free(marginals);
    }
    forced_plan_free(&plan);
    return applies;
}

static void every_method_holds_on_badly_scaled_and_nearly_triangular_boards(void **state)
{
    const struct method *const methods[] = {NULL, &method_glynn_real, &method_sweep,
                                            &method_components_real};
    size_t applied[COUNT_OF(methods)] = {0};
    uint64_t seed = 1;
    mpf_set_default_prec(128);
    for (size_t round = 0; round < 240; round++) {
        const size_t rows = 1 + random_below(&seed, MOST_ROWS), cols = rows + round % 3 * round % 7;
        const double decades[] = {0.1, 3, 60, 400}, above[] = {1, 1, 1e3, 1e25, 1e100};
        struct grid grid = round % 7 < 4 ? board_random(rows, cols, round % 7 ? 0.95 : 0.4, &seed)
                                         : board_beside(board_random(rows / 2 + 1, 3, 0.8, &seed),
                                                        board_random(4, cols, 0.7, &seed));
        struct board board = real_board(grid, decades[round % 4], above[round % 5], &seed);
        const size_t most = matching_size(&board, SIZE_MAX), i = round / 2 % COUNT_OF(methods);
        cpu_force_portable(round % 11 < 3);
        for (size_t j = 0; most && j < 2; j++)
            applied[i] +=
                check(methods[i], &board, j ? most : 1 + random_below(&seed, most), &seed);
        board_free(&board);
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        assert_true(applied[i] >= 20);
}

static struct wide value_by(const struct method *method, const struct board *board, size_t k,
                            unsigned threads, double *marginals)
{
    const struct question question = {board_copy(board), k, k, ASK_MARGINALS, .may_round = true};
    struct plan plan = plan_new(question, ample_terms(), method);
    assert_true(method->price(&plan));
    run_prepare(&plan, threads, NULL, 1);
    struct wide values[32] = {0};
    run_marginals(&plan, NULL, board, marginals);
    run_values(&plan, values);
    forced_plan_free(&plan);
    return values[k];
}

static void the_signed_sum_agrees_with_the_sweep_and_is_the_same_on_any_threads(void **state)
{
    uint64_t seed = 2;
    for (size_t spare = 0; spare < 4; spare++) {
        struct board board =
            real_board(board_random(15, 15 + spare / 2, 0.9, &seed), 20, 1e9, &seed);
        const size_t k = 15 - spare % 2;
        double one[256] = {0}, three[256] = {0}, swept[256] = {0};
        const struct wide value = value_by(&method_glynn_real, &board, k, 1, one);
        assert_true(value_by(&method_glynn_real, &board, k, 3, three).mantissa == value.mantissa);
        assert_memory_equal(one, three, sizeof one);
        assert_near(wide_to_double(wide_over(value_by(&method_sweep, &board, k, 1, swept), value)),
                    1);
        for (size_t cell = 0; cell < board.cells; cell++)
            assert_near(one[cell], swept[cell]);
        board_free(&board);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_holds_on_badly_scaled_and_nearly_triangular_boards),
        cmocka_unit_test(the_signed_sum_agrees_with_the_sweep_and_is_the_same_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
