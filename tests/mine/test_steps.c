/* The steps of the search on their own. A weak heuristic would otherwise only show as lost time. */
#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/field/sat.h"
#include "mine/geometry/layout.h"
#include "mine/search/findings.h"
#include "mine/search/first_layout.h"
#include "oracle.h"
#include "sample.h"
#include "support/unit.h"

static void the_final_check_rejects_each_kind_of_fault(void **state)
{
    uint64_t seed = 1;
    for (unsigned round = 0; round < 300; round++) {
        struct recipe recipe = {round % RULES, 1 + round % 7, 1 + round % 50, 0.3, 0, 0.999, true};
        struct grid layout = random_layout(&seed, &recipe);
        layout.cells[0] = MINE_SAFE;
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        assert_true(layout_solves(&puzzle, &layout));
        spoil(&seed, &puzzle,
              (int[]){MINE_FACT_CLUE, MINE_FACT_KNOWN, MINE_FACT_TOTAL}[random_below(&seed, 3)]);
        assert_false(layout_solves(&puzzle, &layout));
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
    const struct grid one = {1, 1, (uint8_t[]){1}}, two = {1, 1, (uint8_t[]){2}};
    assert_false(layout_solves(&(struct mine_puzzle){{MINE_MINESWEEPER}, .clues = one}, &one));
    assert_false(layout_solves(&(struct mine_puzzle){{MINE_SQUARE}, .clues = two}, &two));
}

static void overlapping_clues_prove_what_neither_does_alone(void **state)
{
    enum { X = MINE_UNKNOWN };
    const struct mine_puzzle puzzle = {{MINE_SQUARE}, .clues = {1, 4, (uint8_t[]){X, 1, 2, X}}};
    struct minefield field = puzzle_field(&puzzle);
    struct deducer deducer = deduce_start(&field);
    const uint8_t proved[] = {MINE_SAFE, X, X, MINE_PRESENT};
    assert_memory_equal(field.values + field.plane.origin, proved, 4);
    deduce_free(&deducer);
    minefield_free(&field);
}

static void a_board_of_one_line_has_a_margin_only_at_its_ends(void **state)
{
    for (size_t rows = 1; rows <= 1000; rows *= 1000) {
        struct mine_puzzle puzzle = {{MINE_SQUARE}, .clues = grid_new(rows, 1000 / rows)};
        struct minefield field = puzzle_field(&puzzle);
        assert_in_range(field.size, 1000, 1015);
        minefield_free(&field);
        puzzle_free(&puzzle);
    }
}

static void beliefs_leave_little_to_repair_on_a_hard_board(void **state)
{
    struct recipe recipe = {MINE_SQUARE, 60, 60, .mines = 0.5, .hidden = 0.5};
    struct mine_puzzle puzzle = random_puzzle(&(uint64_t){2}, &recipe);
    struct minefield field = puzzle_field(&puzzle);
    struct region region = region_new(&field);
    uint8_t *layout = alloc_zeroed(field.size, 1);
    const size_t without_beliefs = descent_improve(&field, layout);
    belief_guess(&field, layout);
    assert_in_range(descent_improve(&field, layout), 1, without_beliefs / 4);
    assert_int_equal(repair_layout(&region, layout, NULL), 0);
    for (spot clue = 0; clue < field.size; clue++)
        assert_false(minefield_misses(&field, layout, clue));
    free(layout);
    region_free(&region);
    minefield_free(&field);
    puzzle_free(&puzzle);
}

static void a_strip_is_mended_unless_it_has_no_solution(void **state)
{
    uint64_t seed = 5;
    size_t refuted = 0;
    for (unsigned round = 0; round < 120; round++) {
        struct recipe recipe = {round % 2 ? MINE_SQUARE : MINE_CROSS, 1 + round % 3, 30, 0.5,
                                .hidden = 0.2};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        spoil(&seed, &puzzle, MINE_FACT_CLUE);
        struct minefield field = puzzle_field(&puzzle);
        struct region region = region_new(&field);
        uint8_t *layout = alloc_zeroed(field.size, 1);
        struct solutions expected = by_direct_clauses(&puzzle);
        const bool mended = !strip_mend(&region, layout);
        assert_int_equal(mended, expected.verdict != MINE_NONE);
        for (spot clue = 0; mended && clue < field.size; clue++)
            assert_false(minefield_misses(&field, layout, clue));
        refuted += !mended;
        solutions_free(&expected);
        free(layout);
        region_free(&region);
        minefield_free(&field);
        puzzle_free(&puzzle);
    }
    assert_in_range(refuted, 20, 110);
}

static bool totalizer_allows(const struct minefield *field, int total)
{
    struct region region = region_new(field);
    uint8_t *layout = alloc_zeroed(field->size, 1);
    descent_improve(field, layout);
    region_move(&region, field->plane.origin, SIZE_MAX, NULL);
    struct sat *sat = sat_new(&region, layout);
    sat_add_facts(sat);
    sat_add_total(sat, total, total, (int)region.cells.count);
    const bool allowed = sat_solve(sat);
    sat_free(sat);
    free(layout);
    region_free(&region);
    return allowed;
}

static void a_totalizer_allows_just_the_totals_of_solutions(void **state)
{
    uint64_t seed = 4;
    for (int round = 0; round < 20; round++) {
        struct mine_puzzle puzzle =
            random_puzzle(&seed, &(struct recipe){MINE_SQUARE, 3, 5, 0.5, .has_total = true});
        for (size_t i = 0; i < grid_area(&puzzle.clues); i++)
            if (i != 6 && i != 8)
                puzzle.clues.cells[i] = MINE_UNKNOWN;
        struct minefield field = puzzle_field(&puzzle);
        for (puzzle.total = 0; puzzle.total <= 16; puzzle.total++) {
            struct solutions expected = by_backtracking(&puzzle);
            assert_int_equal(totalizer_allows(&field, (int)puzzle.total),
                             expected.verdict != MINE_NONE);
            solutions_free(&expected);
        }
        minefield_free(&field);
        puzzle_free(&puzzle);
    }
}

static struct solutions explore_at_random(uint64_t *seed, const struct mine_puzzle *puzzle,
                                          const struct grid *start)
{
    static bool (*const STEPS[])(struct findings *) = {
        twins_swap,          wander_off,  survey_slim,    survey_nearby,
        bound_refutes_total, probe_cells, steer_to_total, survey_fully};
    struct minefield field = puzzle_field(puzzle);
    struct deducer deducer = deduce_start(&field);
    uint8_t *layout = alloc_zeroed(field.size, 1);
    plane_scatter(&field.plane, start->cells, layout, 1);
    struct findings findings = findings_new(GOAL_FORCED, &deducer, layout, NULL);
    while (!STEPS[random_below(seed, COUNT_OF(STEPS))](&findings))
        continue;
    const struct solutions answer = findings_conclude(&findings);
    deduce_free(&deducer);
    minefield_free(&field);
    return answer;
}

static void steps_in_any_order_reach_the_same_answer(void **state)
{
    uint64_t seed = 6;
    for (unsigned round = 0; round < 300; round++) {
        struct recipe recipe = {round % RULES, 3, 6, 0.4, 0.6, .has_total = true, round & 1};
        struct grid layout = random_layout(&seed, &recipe);
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        spoil(&seed, &puzzle, MINE_FACT_TOTAL);
        struct solutions answer = explore_at_random(&seed, &puzzle, &layout);
        struct solutions expected = by_backtracking(&puzzle);
        assert_int_equal(answer.verdict, expected.verdict);
        assert_memory_equal(answer.forced.cells, expected.forced.cells,
                            grid_area(&expected.forced));
        solutions_free(&expected);
        solutions_free(&answer);
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
}

static struct count_set counts_of(struct run_pool *pool, uint32_t bits)
{
    struct count_set set = {0};
    for (int32_t count = 0; count < 32; count++)
        if (bits >> count & 1)
            set = counts_union(pool, set, counts_range(pool, (struct run){count, count}));
    return set;
}

static void sets_of_counts_behave_like_bit_sets(void **state)
{
    uint64_t seed = 3;
    struct run_pool pool = {0};
    for (int round = 0; round < 500; round++) {
        const uint32_t a = (uint16_t)random_next(&seed), b = (uint8_t)random_next(&seed);
        const int32_t shift = round % 16;
        const struct count_set left = counts_of(&pool, a),
                               right = counts_plus(counts_of(&pool, b), shift);
        const struct count_set both = counts_union(&pool, left, right);
        const uint32_t bits = a | b << shift;
        assert_int_equal(counts_meet(&pool, left, right), (a & b << shift) != 0);
        assert_int_equal(both.size, __builtin_popcount(bits & ~(bits << 1)));
        for (int32_t count = 0; count < 32; count++)
            assert_int_equal(counts_has(&pool, both, count), bits >> count & 1);
        if (bits >> 8)
            assert_int_equal(counts_nearest(&pool, both, 8, (struct run){8, 31}),
                             8 + __builtin_ctz(bits >> 8));
    }
    free(pool.runs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_final_check_rejects_each_kind_of_fault),
        cmocka_unit_test(overlapping_clues_prove_what_neither_does_alone),
        cmocka_unit_test(a_board_of_one_line_has_a_margin_only_at_its_ends),
        cmocka_unit_test(beliefs_leave_little_to_repair_on_a_hard_board),
        cmocka_unit_test(a_strip_is_mended_unless_it_has_no_solution),
        cmocka_unit_test(a_totalizer_allows_just_the_totals_of_solutions),
        cmocka_unit_test(steps_in_any_order_reach_the_same_answer),
        cmocka_unit_test(sets_of_counts_behave_like_bit_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
