#include "base/random.h"
#include "base/util.h"
#include "oracle.h"
#include "sample.h"
#include "support/unit.h"

static size_t gap(size_t a, size_t b)
{
    return max_size(a, b) - min_size(a, b);
}

static void assert_conflict_surrounds(const struct mine_puzzle *puzzle, struct mine_fact culprit)
{
    struct mine_answer answer = mine_solve(puzzle);
    assert_int_equal(answer.verdict, MINE_NONE);
    bool has_culprit = false;
    size_t previous = 0;
    for (size_t i = 0; i < answer.conflict_size; i++) {
        const struct mine_fact fact = answer.conflict[i];
        const size_t index = fact.at.row * puzzle->clues.cols + fact.at.col;
        const size_t distance =
            max_size(gap(fact.at.row, culprit.at.row), gap(fact.at.col, culprit.at.col));
        assert_in_range(distance, 0, 12);
        assert_true(index >= previous);
        has_culprit |= fact.kind == culprit.kind && !distance;
        previous = index;
    }
    assert_true(has_culprit);
    assert_minimal_conflict(puzzle, &answer, by_direct_clauses);
    mine_answer_free(&answer);
}

static void one_wrong_fact_on_a_large_grid_is_explained_close_by(void **state)
{
    uint64_t seed = 1;
    for (unsigned round = 0; round < 12; round++) {
        struct recipe recipe = {round % 2 ? MINE_SQUARE : MINE_CROSS, 90, 100, 0.5, .marked = 0.01};
        struct grid layout = random_layout(&seed, &recipe);
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        const struct cell at = {random_below(&seed, recipe.rows), random_below(&seed, recipe.cols)};
        const bool wrong_clue = round < 6;
        if (wrong_clue)
            grid_row(&puzzle.clues, at.row)[at.col] ^= 1;
        else
            grid_row(&puzzle.known, at.row)[at.col] = !grid_row(&layout, at.row)[at.col];
        assert_conflict_surrounds(
            &puzzle, (struct mine_fact){wrong_clue ? MINE_FACT_CLUE : MINE_FACT_KNOWN, at});
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
}

static void a_total_of_none_or_all_conflicts_with_a_single_clue(void **state)
{
    uint64_t seed = 2;
    for (unsigned round = 0; round < 2 * RULES; round++) {
        struct recipe recipe = {round % RULES, 120, 130, 0.3, 0.2, .has_total = true};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        puzzle.total = round % 2 ? grid_area(&puzzle.clues) : 0;
        struct mine_answer answer = mine_solve(&puzzle);
        assert_int_equal(answer.conflict_size, 2);
        assert_int_equal(answer.conflict[0].kind, MINE_FACT_CLUE);
        assert_int_equal(answer.conflict[1].kind, MINE_FACT_TOTAL);
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_fact_on_a_large_grid_is_explained_close_by),
        cmocka_unit_test(a_total_of_none_or_all_conflicts_with_a_single_clue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
