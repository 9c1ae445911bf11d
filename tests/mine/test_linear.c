#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "oracle.h"
#include "sample.h"
#include "support/unit.h"

static void check_every_layout(enum mine_rule rule, size_t rows, size_t cols)
{
    uint64_t seed = 1;
    struct grid layout = grid_new(rows, cols);
    for (unsigned bits = 0; bits < 1U << rows * cols; bits++) {
        for (size_t i = 0; i < rows * cols; i++)
            layout.cells[i] = bits >> i & 1;
        struct mine_puzzle puzzle = puzzle_from(&seed, &(struct recipe){.rule = rule}, &layout);
        assert_int_not_equal(assert_agrees(&puzzle, by_backtracking), MINE_NONE);
        spoil(&seed, &puzzle, MINE_FACT_CLUE);
        assert_verdict_agrees(&puzzle, by_backtracking);
        puzzle_free(&puzzle);
    }
    grid_free(&layout);
}

static void every_tiny_grid_matches_backtracking(void **state)
{
    for (size_t rows = 1; rows <= 12; rows++)
        for (size_t cols = 1; rows * cols <= 12; cols++) {
            check_every_layout(MINE_CROSS, rows, cols);
            check_every_layout(MINE_SQUARE, rows, cols);
        }
}

/* The sign at one place of a wave that is 0 at every `period`th place, and flips there. */
static int wave(size_t index, size_t period)
{
    const size_t place = (index + 1) % (2 * period);
    return place % period == 0 ? 0 : place < period ? 1 : -1;
}

/* A change of -1, 0 or 1 to each cell that no cross clue notices, if the sides are one short of
 * multiples of 2 and 3 (kind 0), of 3 and 2 (kind 1), or of 5 (kinds 2 and 3). */
static int unnoticed_change(size_t kind, size_t row, size_t col)
{
    static const int TILE[4][4] = {{1, 0, 0, -1}, {-1, -1, 1, 1}, {1, 1, -1, -1}, {-1, 0, 0, 1}};
    if (kind < 2) {
        const size_t two = kind ? col : row, three = kind ? row : col;
        return wave(two, 2) * (three % 3 == 2 ? 0 : three % 3 ? -1 : 1);
    }
    if (!wave(row, 5) || !wave(col, 5))
        return 0;
    const size_t down = wave(row, 5) > 0 ? row % 5 : 3 - row % 5;
    const size_t across = wave(col, 5) > 0 ? col % 5 : 3 - col % 5;
    return wave(row, 5) * wave(col, 5) * (kind == 2 ? TILE[down][across] : TILE[across][down]);
}

static struct mine_puzzle ambiguous_cross(uint64_t *seed, const struct recipe *recipe, size_t kind)
{
    struct grid layout = random_layout(seed, recipe);
    for (size_t row = 0; row < layout.rows; row++)
        for (size_t col = 0; col < layout.cols; col++)
            if (unnoticed_change(kind, row, col))
                grid_row(&layout, row)[col] = unnoticed_change(kind, row, col) < 0;
    struct mine_puzzle puzzle = puzzle_from(seed, recipe, &layout);
    grid_free(&layout);
    return puzzle;
}

static void cross_layouts_come_in_reading_order(void **state)
{
    uint64_t seed = 2;
    size_t ambiguous = 0;
    for (size_t rows = 1; rows <= 30; rows++)
        for (size_t cols = 1; cols <= 11; cols++)
            for (size_t kind = 0; kind < 8; kind++) {
                struct recipe recipe = {MINE_CROSS,          rows,     cols, 0.5, 0,
                                        kind < 4 ? 0 : 0.02, kind >= 4};
                struct mine_puzzle puzzle = ambiguous_cross(&seed, &recipe, kind % 4);
                ambiguous += assert_agrees(&puzzle, by_backtracking) == MINE_MULTIPLE;
                puzzle_free(&puzzle);
            }
    assert_in_range(ambiguous, 100, 1000);
}

static void wide_singular_cross_grids_are_ambiguous(void **state)
{
    uint64_t seed = 3;
    for (size_t kind = 0; kind < 4; kind++) {
        struct recipe recipe = {MINE_CROSS, 119, 299, .mines = 0.5};
        struct mine_puzzle puzzle = ambiguous_cross(&seed, &recipe, kind);
        struct mine_answer answer = explained(&puzzle);
        assert_int_equal(answer.solutions.verdict, MINE_MULTIPLE);
        assert_true(memcmp(answer.solutions.mines.cells, answer.solutions.alternative.cells,
                           recipe.cols) > 0);
        for (size_t row = 0; row < recipe.rows; row++)
            for (size_t col = 0; col < recipe.cols; col++)
                if (unnoticed_change(kind, row, col))
                    assert_int_equal(grid_row(&answer.solutions.forced, row)[col], MINE_UNKNOWN);
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
    }
}

/* Gives each line a rank, and fills cells so that lines can shift in order of rank. */
static struct grid ranked_layout(uint64_t *seed, const struct recipe *recipe, size_t ranks)
{
    struct grid layout = random_layout(seed, recipe);
    const uint64_t salt = random_next(seed);
    for (size_t row = 0; row < layout.rows; row++)
        for (size_t col = 0; col < layout.cols; col++) {
            const size_t down = random_below(&(uint64_t){salt + row}, ranks);
            const size_t across = random_below(&(uint64_t){salt - col - 1}, ranks);
            if (down != across)
                grid_row(&layout, row)[col] = (down < across) ^ (row % 3 == 1) ^ (col % 3 == 1);
        }
    return layout;
}

static void singular_square_grids_match_direct_clauses(void **state)
{
    uint64_t seed = 4;
    size_t ambiguous = 0;
    for (int round = 0; round < 400; round++) {
        struct recipe recipe = {MINE_SQUARE, 2 + 3 * random_below(&seed, 4),
                                2 + 3 * random_below(&seed, 4) + (round % 5 == 0), 0.5,
                                .marked = round % 2 * 0.05};
        struct grid layout = ranked_layout(&seed, &recipe, 1 + random_below(&seed, 4));
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        ambiguous += assert_agrees(&puzzle, by_direct_clauses) == MINE_MULTIPLE;
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
    assert_in_range(ambiguous, 200, 399);
}

static void large_and_thin_grids_give_their_layout_back(void **state)
{
    static const size_t SIZES[][2] = {{1, 30000}, {30000, 1}, {3, 9000}, {9000, 3},
                                      {300, 300}, {299, 299}, {299, 100}};
    uint64_t seed = 5;
    for (size_t i = 0; i < 2 * COUNT_OF(SIZES); i++) {
        struct recipe recipe = {i % 2 ? MINE_SQUARE : MINE_CROSS, SIZES[i / 2][0], SIZES[i / 2][1],
                                .mines = 0.5};
        struct grid layout = random_layout(&seed, &recipe);
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        struct mine_answer answer = explained(&puzzle);
        assert_string_equal(answer.solutions.method, i % 2 ? "square" : "cross");
        assert_int_equal(answer.solutions.verdict, MINE_UNIQUE);
        assert_memory_equal(answer.solutions.mines.cells, layout.cells, grid_area(&layout));
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tiny_grid_matches_backtracking),
        cmocka_unit_test(cross_layouts_come_in_reading_order),
        cmocka_unit_test(wide_singular_cross_grids_are_ambiguous),
        cmocka_unit_test(singular_square_grids_match_direct_clauses),
        cmocka_unit_test(large_and_thin_grids_give_their_layout_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
