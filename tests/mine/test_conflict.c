#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/conflict/methods.h"
#include "mine/questions/verdict.h"
#include "mine/search/search.h"
#include "oracle.h"
#include "sample.h"
#include "support/unit.h"

static size_t gap(size_t a, size_t b)
{
    return max_size(a, b) - min_size(a, b);
}

static void assert_conflict_surrounds(const struct mine_puzzle *puzzle, struct mine_fact culprit)
{
    struct mine_answer answer = explained(puzzle);
    assert_int_equal(answer.solutions.verdict, MINE_NONE);
    bool has_culprit = false;
    size_t previous = 0;
    for (size_t i = 0; i < answer.conflict.count; i++) {
        const struct mine_fact fact = answer.conflict.items[i];
        const size_t index = fact.at.row * puzzle->clues.cols + fact.at.col;
        const size_t distance =
            max_size(gap(fact.at.row, culprit.at.row), gap(fact.at.col, culprit.at.col));
        assert_in_range(distance, 0, 12);
        assert_true(index >= previous);
        has_culprit |= fact.kind == culprit.kind && !distance;
        previous = index;
    }
    assert_true(has_culprit);
    assert_minimal_conflict(puzzle, &answer.conflict, one_by_direct_clauses);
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
            &puzzle, (struct mine_fact){wrong_clue ? MINE_FACT_CLUE : MINE_FACT_KNOWN, .at = at});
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
        struct mine_answer answer = explained(&puzzle);
        assert_int_equal(answer.conflict.count, 2);
        assert_int_equal(answer.conflict.items[0].kind, MINE_FACT_CLUE);
        assert_int_equal(answer.conflict.items[1].kind, MINE_FACT_TOTAL);
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
    }
}

static void assert_minimal(const struct mine_puzzle *puzzle, const struct minefield *field,
                           const struct ids *facts)
{
    const struct mine_facts names = puzzle_name_facts(puzzle, field, facts);
    assert_minimal_conflict(puzzle, &names, by_backtracking);
    free(names.items);
}

static struct ids all_facts(const struct minefield *field)
{
    struct ids facts = minefield_all_given(field);
    if (field->has_total)
        ids_add(&facts, FACT_TOTAL);
    return facts;
}

/* Starts from all facts of a small puzzle, and returns whether they conflict. */
static bool check_each_way_to_minimise(const struct mine_puzzle *puzzle)
{
    struct minefield field = puzzle_field(puzzle);
    struct region region = region_new(&field);
    struct ids swept = minefield_all_given(&field), searched = all_facts(&field),
               chosen = all_facts(&field);
    struct solutions solutions = by_backtracking(puzzle);
    const bool conflicts = solutions.verdict == MINE_NONE;
    assert_int_equal(deletion_minimise(&field, NULL, &searched, NULL), conflicts);
    assert_int_equal(conflict_minimise(&region, &chosen), conflicts);
    if (conflicts) {
        assert_minimal(puzzle, &field, &searched);
        assert_minimal(puzzle, &field, &chosen);
    }
    const enum frontier_result result = frontier_minimise(&field, field.has_total, &swept);
    if (result == FRONTIER_MINIMAL && field.has_total)
        ids_add(&swept, FACT_TOTAL);
    if (geometry_is_plain(&puzzle->geometry, puzzle->geometry.rule) &&
        puzzle_has_only_clues(puzzle) && puzzle->geometry.rule <= MINE_MINESWEEPER)
        assert_int_equal(result, conflicts ? FRONTIER_MINIMAL : FRONTIER_SOLVABLE);
    if (result == FRONTIER_MINIMAL)
        assert_minimal(puzzle, &field, &swept);
    solutions_free(&solutions);
    free(chosen.items);
    free(searched.items);
    free(swept.items);
    region_free(&region);
    minefield_free(&field);
    return conflicts;
}

static void a_trace_holds_the_contradiction_that_deduction_met(void **state)
{
    uint64_t seed = 5;
    size_t traced = 0;
    for (unsigned round = 0; round < 600; round++) {
        struct recipe recipe = {round % RULES, 1 + round % 7,         9, 0.3, 0.2,
                                .marked = 0.1, .any_board = round & 2};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        spoil(&seed, &puzzle, round % 2 ? MINE_FACT_CLUE : MINE_FACT_KNOWN);
        struct minefield field = puzzle_field(&puzzle);
        const struct ids trace = window_trace(&field);
        struct minefield part = minefield_part(&field, trace.items, trace.count);
        assert_int_equal(search_is_solvable(&part, NULL, &(fact_id){0}), !trace.count);
        traced += trace.count > 0;
        minefield_free(&part);
        minefield_free(&field);
        puzzle_free(&puzzle);
        free(trace.items);
    }
    assert_true(traced > 300);
}

static void minimised_conflicts_match_exhaustive_search(void **state)
{
    uint64_t seed = 3;
    size_t conflicts = 0;
    for (unsigned round = 0; round < 600; round++) {
        const size_t rows = 1 + random_below(&seed, 4);
        const int wrong = (int[]){MINE_FACT_CLUE, MINE_FACT_KNOWN, MINE_FACT_TOTAL}[round % 3];
        struct recipe recipe = {
            round % RULES, rows, 12 / rows, 0.4, 0.3, 0.2, wrong == MINE_FACT_TOTAL, round & 1};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        spoil(&seed, &puzzle, wrong);
        puzzle.total = min_size(puzzle.total, grid_area(&puzzle.clues));
        conflicts += check_each_way_to_minimise(&puzzle);
        puzzle_free(&puzzle);
    }
    assert_in_range(conflicts, 250, 570);
}

/* These are too large for a plain solver. The search that judges them has no part in explaining
 * them, and is itself held to plain solvers. */
static struct solutions by_search(const struct mine_puzzle *puzzle)
{
    return verdict_find(puzzle, GOAL_LAYOUT, NULL);
}

static size_t check_large_conflict(struct mine_puzzle puzzle, bool each_fact)
{
    struct mine_answer answer = explained(&puzzle);
    assert_int_equal(answer.solutions.verdict, MINE_NONE);
    const size_t size = answer.conflict.count;
    if (each_fact)
        assert_minimal_conflict(&puzzle, &answer.conflict, by_search);
    mine_answer_free(&answer);
    puzzle_free(&puzzle);
    return size;
}

static void a_total_that_is_off_by_one_has_a_minimal_conflict(void **state)
{
    uint64_t seed = 4;
    for (unsigned round = 0; round < 4 * PLAIN_RULES; round++) {
        struct recipe recipe = {round % PLAIN_RULES, 13, 16, round & 1 ? 0.25 : 0,
                                .has_total = true};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        puzzle.total = puzzle.total && round & 2 ? puzzle.total - 1 : puzzle.total + 1;
        check_large_conflict(puzzle, true);
    }
}

/* Along a line of 1s, every third cell is a mine. Its first cell is marked so, and its last, which
 * lies one further on. */
static struct mine_puzzle clashing_ends(enum mine_rule rule, size_t rows, size_t cols)
{
    struct grid layout = grid_new(rows, cols);
    const size_t step = rows > cols ? cols : 1, length = max_size(rows, cols);
    for (size_t i = 0; i < length; i += 3)
        layout.cells[i * step] = MINE_PRESENT;
    struct recipe recipe = {rule, .marked = 1};
    struct mine_puzzle puzzle = puzzle_from(&(uint64_t){0}, &recipe, &layout);
    memset(puzzle.known.cells, MINE_UNKNOWN, rows * cols);
    puzzle.known.cells[0] = puzzle.known.cells[(length - 1) * step] = MINE_PRESENT;
    grid_free(&layout);
    return puzzle;
}

static void marks_that_clash_from_afar_have_a_minimal_conflict(void **state)
{
    check_large_conflict(clashing_ends(MINE_CROSS, 1, 200), true);
    check_large_conflict(clashing_ends(MINE_SQUARE, 200, 2), true);
    check_large_conflict(clashing_ends(MINE_SQUARE, 3, 110), true);
    check_large_conflict(clashing_ends(MINE_SQUARE, 12, 62), true);
}

/* None would finish with a search for each fact. The chain takes two clues of every three. */
static void long_conflicts_are_within_reach(void **state)
{
    assert_int_equal(check_large_conflict(clashing_ends(MINE_SQUARE, 1, 60002), false), 40003);
    assert_in_range(check_large_conflict(clashing_ends(MINE_SQUARE, 12, 6002), false), 4003, 12000);
    const struct mine_puzzle empty = {{MINE_CROSS}, grid_new(300, 300), .has_total = true, 1};
    assert_in_range(check_large_conflict(empty, false), 300 * 300 / 5, 300 * 300 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_wrong_fact_on_a_large_grid_is_explained_close_by),
        cmocka_unit_test(a_total_of_none_or_all_conflicts_with_a_single_clue),
        cmocka_unit_test(a_trace_holds_the_contradiction_that_deduction_met),
        cmocka_unit_test(minimised_conflicts_match_exhaustive_search),
        cmocka_unit_test(a_total_that_is_off_by_one_has_a_minimal_conflict),
        cmocka_unit_test(marks_that_clash_from_afar_have_a_minimal_conflict),
        cmocka_unit_test(long_conflicts_are_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
