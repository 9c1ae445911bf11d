#include <string.h>

#include "base/random.h"
#include "mine/mine.h"
#include "mine/questions/verdict.h"
#include "oracle.h"
#include "reasoner.h"
#include "sample.h"
#include "support/unit.h"

static const struct itinerary ALL_STEPS = {SIZE_MAX};

/* Every rule and board, with and without marks and a total. */
static struct mine_puzzle any_puzzle(uint64_t *seed, size_t rows, size_t cols, double hidden)
{
    const size_t kind = random_below(seed, 8 * RULES);
    const struct recipe recipe = {kind / 8,
                                  rows,
                                  cols,
                                  0.4,
                                  hidden,
                                  .marked = kind & 1 ? 0.15 : 0,
                                  .has_total = kind & 2,
                                  .any_board = kind & 4};
    return random_puzzle(seed, &recipe);
}

static struct mine_puzzle small_puzzle(uint64_t *seed)
{
    const size_t rows = 1 + random_below(seed, 5), cols = 14 / rows - random_below(seed, 2);
    return any_puzzle(seed, rows, cols, 0.2 + 0.5 * random_unit(seed));
}

static struct mine_answer ask(const struct mine_puzzle *puzzle, struct help_request help)
{
    const struct context context = {{.bytes = 64 * MEGABYTE}};
    return mine_solve(puzzle, &(struct mine_request){.help = help}, &context);
}

static unsigned cells_of(const struct mine_puzzle *puzzle, const struct move *move, uint8_t value)
{
    unsigned cells = 0;
    for (const struct settled *cell = move->cells; cell < move->cells + move->count; cell++)
        cells |= (unsigned)(cell->value == value)
                 << (cell->at.row * puzzle->clues.cols + cell->at.col);
    return cells;
}

/* Checks that the move's facts force its cells with none to spare, and makes it. */
static void replay(const struct mine_puzzle *puzzle, struct knowledge *known,
                   const struct move *move)
{
    const size_t count = move->because.count;
    const unsigned mines = cells_of(puzzle, move, MINE_PRESENT);
    const unsigned cells = mines | cells_of(puzzle, move, MINE_SAFE);
    assert_true(cells && move->text.size);
    assert_int_equal(min_size(count, GRADES), move->technique + 1);
    for (size_t omitted = 0; omitted <= count; omitted++) {
        struct sum facts[MOST_SUMS];
        size_t used = 0;
        for (size_t i = 0; i < count; i++)
            if (i != omitted)
                facts[used++] = sum_of(puzzle, move->because.items[i]);
        unsigned forced_mines;
        const unsigned forced = certain_cells(known, facts, used, &forced_mines);
        if (((forced & cells) == cells) != (omitted == count))
            fail_msg("without fact %zu of %zu: %s", omitted, count, move->text.bytes);
        if (omitted == count) {
            assert_int_equal(forced_mines & cells, mines);
            assert_true(move->technique == GRADE_SEARCH || forced == cells);
        }
    }
    known->closed |= cells;
    known->mines |= mines;
}

static unsigned easiest_technique(struct knowledge known)
{
    unsigned easiest = GRADE_SINGLE;
    while (easiest < GRADES && !take_step(&known, easiest))
        easiest++;
    return easiest;
}

static void each_step_is_the_easiest_move_until_none_is_certain(void **state)
{
    uint64_t seed = 1;
    size_t seen[GRADES][MINE_FACT_TOTAL + 1] = {0};
    for (unsigned round = 0; round < 2500; round++) {
        struct mine_puzzle puzzle = small_puzzle(&seed);
        struct mine_answer answer = ask(
            &puzzle, (struct help_request){.hint = true, .steps = true, .itinerary = ALL_STEPS});
        const struct moves steps = answer.help.steps, hint = answer.help.hint;
        struct knowledge known = knowledge_of(&puzzle);
        for (size_t i = 0; i < steps.count; i++) {
            const struct move *move = &steps.items[i];
            assert_int_equal(move->technique, easiest_technique(known));
            replay(&puzzle, &known, move);
            seen[move->technique][move->because.items[move->because.count - 1].kind]++;
        }
        assert_int_equal(easiest_technique(known), GRADES);
        assert_int_equal(hint.count, steps.count > 0);
        assert_true(!hint.count || span_equals(buffer_span(&hint.items[0].text),
                                               buffer_span(&steps.items[0].text)));
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
    }
    for (unsigned grade = 0; grade < GRADES; grade++)
        assert_true(seen[grade][MINE_FACT_CLUE] > 10 && seen[grade][MINE_FACT_GROUP] > 10 &&
                    seen[grade][MINE_FACT_TOTAL] > 10);
}

static void assert_each_step_is_used(const struct mine_puzzle *puzzle, struct moves steps)
{
    unsigned used = 0;
    for (size_t i = steps.count; i--;) {
        const struct move *move = &steps.items[i];
        assert_true(i + 1 == steps.count || used & (cells_of(puzzle, move, MINE_SAFE) |
                                                    cells_of(puzzle, move, MINE_PRESENT)));
        for (size_t k = 0; k < move->because.count; k++)
            used |= sum_of(puzzle, move->because.items[k]).cells;
    }
}

static void a_target_gets_only_the_steps_that_lead_to_it(void **state)
{
    uint64_t seed = 6;
    size_t long_ways = 0;
    for (unsigned round = 0; round < 1000; round++) {
        struct mine_puzzle puzzle = small_puzzle(&seed);
        const size_t index = random_below(&seed, grid_area(&puzzle.clues)),
                     cols = puzzle.clues.cols;
        const struct itinerary way = {
            SIZE_MAX, round % 3 ? TARGET_CELL : TARGET_SAFE, {index / cols, index % cols}};
        struct mine_answer answer =
            ask(&puzzle, (struct help_request){.steps = true, .itinerary = way});
        const struct moves steps = answer.help.steps;
        struct knowledge known = knowledge_of(&puzzle);
        unsigned mines, targets = certain_cells(&known, known.facts, known.count, &mines);
        targets &= way.target == TARGET_SAFE ? ~mines : 1U << index;
        for (size_t i = 0; i < steps.count; i++) {
            assert_false(known.closed & targets);
            replay(&puzzle, &known, &steps.items[i]);
        }
        assert_true(targets ? known.closed & targets : !steps.count);
        assert_each_step_is_used(&puzzle, steps);
        long_ways += steps.count > 2;
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
    }
    assert_true(long_ways > 50);
}

static void the_steps_on_a_larger_board_end_with_every_forced_cell(void **state)
{
    uint64_t seed = 2;
    for (unsigned round = 0; round < 16; round++) {
        struct mine_puzzle puzzle = any_puzzle(&seed, 8, 8, 0.45);
        struct solutions left = by_direct_clauses(&puzzle);
        struct mine_answer answer =
            ask(&puzzle, (struct help_request){.steps = true, .itinerary = ALL_STEPS});
        for (size_t i = 0; i < answer.help.steps.count; i++)
            for (size_t k = 0; k < answer.help.steps.items[i].count; k++) {
                const struct settled cell = answer.help.steps.items[i].cells[k];
                uint8_t *forced = &grid_row(&left.forced, cell.at.row)[cell.at.col];
                assert_int_equal(*forced, cell.value);
                *forced = MINE_UNKNOWN;
            }
        for (size_t i = 0; i < grid_area(&puzzle.clues); i++)
            assert_true(left.forced.cells[i] == MINE_UNKNOWN ||
                        (puzzle.known.cells && puzzle.known.cells[i] != MINE_UNKNOWN) ||
                        (puzzle.given.cells && puzzle.given.cells[i] != MINE_UNKNOWN) ||
                        (geometry_has_safe_clues(&puzzle.geometry) &&
                         puzzle.clues.cells[i] != MINE_UNKNOWN));
        solutions_free(&left);
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
    }
}

static void the_search_for_a_move_stops_early_with_only_forced_cells(void **state)
{
    uint64_t seed = 5;
    size_t cut_short = 0;
    for (unsigned round = 0; round < 9; round++) {
        struct recipe recipe = {round % 3, 10, 70, 0.4, 0.5, .has_total = round % 2};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        struct solutions all = verdict_find(&puzzle, GOAL_FORCED, NULL);
        struct solutions some = verdict_find(&puzzle, GOAL_MOVE, NULL);
        const uint8_t *cells = some.forced.cells;
        for (size_t i = 0; i < grid_area(&some.forced); i++)
            assert_true(cells[i] == MINE_UNKNOWN || cells[i] == all.forced.cells[i]);
        cut_short += memcmp(cells, all.forced.cells, grid_area(&some.forced)) != 0;
        solutions_free(&some);
        solutions_free(&all);
        puzzle_free(&puzzle);
    }
    assert_true(cut_short > 1);
}

static void grade_and_difficulty_say_what_the_steps_took(void **state)
{
    uint64_t seed = 3;
    size_t seen[GRADES] = {0};
    for (unsigned round = 0; round < 4000; round++) {
        struct mine_puzzle puzzle = small_puzzle(&seed);
        struct mine_answer answer = ask(
            &puzzle, (struct help_request){
                         .grade = true, .difficulty = true, .steps = true, .itinerary = ALL_STEPS});
        const struct help *help = &answer.help;
        if (answer.solutions.verdict == MINE_UNIQUE) {
            assert_true(is_settled_by(&puzzle, help->grade));
            assert_true(help->grade == GRADE_SINGLE || !is_settled_by(&puzzle, help->grade - 1));
            assert_int_equal(level_grade(help->difficulty.level), help->grade);
            size_t moves[GRADES] = {0};
            for (size_t i = 0; i < help->steps.count; i++)
                moves[help->steps.items[i].technique]++;
            assert_memory_equal(moves, help->difficulty.moves, sizeof moves);
            seen[help->grade]++;
        }
        mine_answer_free(&answer);
        puzzle_free(&puzzle);
    }
    for (unsigned grade = 0; grade < GRADES; grade++)
        assert_true(seen[grade] > 5);
}

static void mistakes_are_the_marks_that_no_layout_has(void **state)
{
    uint64_t seed = 4;
    size_t seen = 0;
    for (unsigned round = 0; round < 1500; round++) {
        struct mine_puzzle puzzle = small_puzzle(&seed);
        for (size_t faults = random_below(&seed, 4); faults--;)
            spoil(&seed, &puzzle, random_below(&seed, 5) ? MINE_FACT_KNOWN : MINE_FACT_CLUE);
        struct mine_puzzle unmarked = puzzle;
        unmarked.known = (struct grid){0};
        struct solutions truth = by_backtracking(&unmarked);
        struct mine_answer answer = ask(&puzzle, (struct help_request){.mistakes = true});
        assert_int_equal(answer.help.has_mistakes, truth.verdict != MINE_NONE);
        size_t count = 0;
        for (size_t i = 0; puzzle.known.cells && i < grid_area(&truth.forced); i++)
            if (truth.forced.cells[i] != MINE_UNKNOWN &&
                puzzle.known.cells[i] == !truth.forced.cells[i]) {
                assert_true(count < answer.help.mistake_count);
                const struct cell at = answer.help.mistakes[count++];
                assert_int_equal(at.row * puzzle.clues.cols + at.col, i);
            }
        assert_int_equal(answer.help.mistake_count, count);
        seen += count;
        mine_answer_free(&answer);
        solutions_free(&truth);
        puzzle_free(&puzzle);
    }
    assert_true(seen > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_is_the_easiest_move_until_none_is_certain),
        cmocka_unit_test(a_target_gets_only_the_steps_that_lead_to_it),
        cmocka_unit_test(the_steps_on_a_larger_board_end_with_every_forced_cell),
        cmocka_unit_test(the_search_for_a_move_stops_early_with_only_forced_cells),
        cmocka_unit_test(grade_and_difficulty_say_what_the_steps_took),
        cmocka_unit_test(mistakes_are_the_marks_that_no_layout_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
