#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/questions/verdict.h"
#include "oracle.h"
#include "sample.h"
#include "support/unit.h"

/* Bits of a round's number pick marks, a total and the fact to spoil, so every mix comes up. */
static enum mine_verdict check_round(uint64_t *seed, unsigned round, struct recipe recipe,
                                     oracle *judge)
{
    static const int SPOILT[] = {
        MINE_FACT_CLUE,      MINE_FACT_KNOWN,     MINE_FACT_TOTAL, -1,
        MINE_FACT_ROW_TOTAL, MINE_FACT_COL_TOTAL, MINE_FACT_GROUP, MINE_FACT_GIVEN};
    recipe.rule = round % (recipe.any_board ? RULES : PLAIN_RULES);
    recipe.marked = round & 1 ? 0.1 : 0;
    recipe.has_total &= round >> 1 & 1;
    struct mine_puzzle puzzle = random_puzzle(seed, &recipe);
    const int kind = SPOILT[round >> 2 & (recipe.any_board ? 7 : 3)];
    if (kind >= 0)
        spoil(seed, &puzzle, kind);
    const enum mine_verdict verdict = assert_agrees(&puzzle, judge);
    puzzle_free(&puzzle);
    return verdict;
}

static void small_boards_match_exhaustive_search(void **state)
{
    uint64_t seed = 1;
    size_t verdicts[MINE_MULTIPLE + 1] = {0};
    for (unsigned round = 0; round < 4800; round++) {
        const size_t rows = 1 + random_below(&seed, 5);
        struct recipe recipe = {.rows = rows,
                                .cols = 1 + random_below(&seed, 12 / rows),
                                .has_total = true,
                                .any_board = round >= 1600};
        recipe.mines = random_unit(&seed);
        recipe.hidden = random_unit(&seed);
        verdicts[check_round(&seed, round, recipe, by_backtracking)]++;
    }
    for (int verdict = MINE_NONE; verdict <= MINE_MULTIPLE; verdict++)
        assert_true(verdicts[verdict] > 500);
}

static void boards_wider_than_a_region_match_direct_clauses(void **state)
{
    uint64_t seed = 2;
    for (unsigned round = 0; round < 96; round++) {
        struct recipe recipe = {.rows = 14, .cols = 15, .mines = 0.5};
        recipe.hidden = 0.3 + 0.4 * random_unit(&seed);
        check_round(&seed, round, recipe, by_direct_clauses);
    }
}

/* Their groups are long enough to reach beyond a region's rim. */
static void larger_boards_of_any_shape_match_direct_clauses(void **state)
{
    uint64_t seed = 8;
    for (unsigned round = 0; round < 64; round++) {
        struct recipe recipe = {.rows = 8, .cols = 9, .mines = 0.3, .any_board = true};
        recipe.hidden = 0.3 + 0.5 * random_unit(&seed);
        check_round(&seed, round, recipe, by_direct_clauses);
    }
}

static void totals_across_components_match_direct_clauses(void **state)
{
    uint64_t seed = 3;
    for (unsigned round = 0; round < 144; round++) {
        const size_t rows = 1 + random_below(&seed, 6);
        struct recipe recipe = {.rows = rows,
                                .cols = 40 / rows,
                                .mines = 0.4,
                                .has_total = true,
                                .any_board = round >= 96};
        recipe.hidden = 0.3 + 0.5 * random_unit(&seed);
        check_round(&seed, round | 2, recipe, by_direct_clauses);
    }
}

static void large_boards_keep_the_layout_they_were_made_from(void **state)
{
    uint64_t seed = 4;
    for (unsigned round = 0; round < 12; round++) {
        struct recipe recipe = {round % PLAIN_RULES, 40, 50,       0.45,
                                0.3 + 0.04 * round,  0,  round % 2};
        struct grid layout = random_layout(&seed, &recipe);
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        struct mine_answer answer = explained(&puzzle);
        assert_int_equal(answer.solutions.verdict, MINE_MULTIPLE);
        for (size_t i = 0; i < grid_area(&layout); i++) {
            assert_int_not_equal(answer.solutions.forced.cells[i], !layout.cells[i]);
            assert_int_not_equal(answer.solutions.forced.cells[i],
                                 !answer.solutions.alternative.cells[i]);
        }
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
}

/* Some of these cells vary only with many others, and the total must then be made up elsewhere. */
static void a_typical_total_forces_nothing_more_on_a_hard_board(void **state)
{
    uint64_t seed = 7;
    for (int round = 0; round < 6; round++) {
        struct recipe recipe = {MINE_SQUARE, 30, 30, .mines = 0.5, .hidden = 0.55};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        struct mine_answer without_total = explained(&puzzle);
        puzzle.has_total = true;
        struct mine_answer answer = explained(&puzzle);
        assert_memory_equal(answer.solutions.forced.cells, without_total.solutions.forced.cells,
                            grid_area(&puzzle.clues));
        mine_answer_free(&answer);
        mine_answer_free(&without_total);
        puzzle_free(&puzzle);
    }
}

/* Here the clues join most cells into one component, too wide to list its layouts. */
static void totals_on_a_wide_component_are_reached_or_refuted(void **state)
{
    static const struct {
        size_t percent;
        enum mine_verdict verdict;
    } CASES[] = {{60, MINE_NONE}, {95, MINE_MULTIPLE}, {105, MINE_MULTIPLE}, {140, MINE_NONE}};
    uint64_t seed = 5;
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        struct recipe recipe = {i % 2 ? MINE_SQUARE : MINE_CROSS, 60, 60, 0.5, 0.7, 0, true};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        puzzle.total = puzzle.total * CASES[i / 2].percent / 100;
        struct solutions solutions = verdict_find(&puzzle, GOAL_VERDICT, NULL);
        assert_int_equal(solutions.verdict, CASES[i / 2].verdict);
        solutions_free(&solutions);
        puzzle_free(&puzzle);
    }
}

/* Its components outgrow the first regions, and these totals straddle both ends of the range. */
static void every_total_of_a_long_strip_matches_direct_clauses(void **state)
{
    uint64_t seed = 6;
    for (unsigned round = 0; round < 12; round++) {
        struct recipe recipe = {round % 2 ? MINE_SQUARE : MINE_CROSS, 2, 22, 0.5, 0.4, 0, true};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        const size_t true_total = puzzle.total;
        for (puzzle.total = true_total - 4; puzzle.total <= true_total + 4; puzzle.total++)
            assert_verdict_agrees(&puzzle, by_direct_clauses);
        puzzle_free(&puzzle);
    }
}

static void a_board_without_clues_is_decided_by_its_total(void **state)
{
    static const struct {
        size_t total;
        enum mine_verdict verdict;
        uint8_t forced;
    } CASES[] = {{0, MINE_UNIQUE, MINE_SAFE},
                 {1, MINE_MULTIPLE, MINE_UNKNOWN},
                 {89999, MINE_MULTIPLE, MINE_UNKNOWN},
                 {90000, MINE_UNIQUE, MINE_PRESENT},
                 {90001, MINE_NONE, 0},
                 {SIZE_MAX, MINE_NONE, 0}};
    struct mine_puzzle puzzle = {{MINE_SQUARE}, grid_new(300, 300), .has_total = true};
    memset(puzzle.clues.cells, MINE_UNKNOWN, grid_area(&puzzle.clues));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        puzzle.total = CASES[i].total;
        struct mine_answer answer = explained(&puzzle);
        assert_int_equal(answer.solutions.verdict, CASES[i].verdict);
        assert_int_equal(answer.conflict.count, answer.solutions.verdict == MINE_NONE);
        for (size_t cell = 0; cell < grid_area(&answer.solutions.forced); cell++)
            assert_int_equal(answer.solutions.forced.cells[cell], CASES[i].forced);
        mine_answer_free(&answer);
    }
    puzzle_free(&puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_match_exhaustive_search),
        cmocka_unit_test(boards_wider_than_a_region_match_direct_clauses),
        cmocka_unit_test(larger_boards_of_any_shape_match_direct_clauses),
        cmocka_unit_test(totals_across_components_match_direct_clauses),
        cmocka_unit_test(large_boards_keep_the_layout_they_were_made_from),
        cmocka_unit_test(a_typical_total_forces_nothing_more_on_a_hard_board),
        cmocka_unit_test(totals_on_a_wide_component_are_reached_or_refuted),
        cmocka_unit_test(every_total_of_a_long_strip_matches_direct_clauses),
        cmocka_unit_test(a_board_without_clues_is_decided_by_its_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
