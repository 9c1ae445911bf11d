#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/generate/generate.h"
#include "mine/geometry/layout.h"
#include "mine/play/game.h"
#include "mine/questions/verdict.h"
#include "reasoner.h"
#include "sample.h"
#include "support/unit.h"

/* Exhaustive on small boards. On larger ones it solves from scratch, as the generator never does.
 */
static bool is_within(const struct mine_puzzle *puzzle, enum mine_grade grade)
{
    if (grid_area(&puzzle->clues) <= MOST_CELLS)
        return is_settled_by(puzzle, grade);
    if (grade < GRADE_SEARCH)
        return walkthrough_grade(puzzle) <= grade;
    struct solutions answer = verdict_find(puzzle, GOAL_VERDICT, NULL);
    const bool unique = answer.verdict == MINE_UNIQUE;
    solutions_free(&answer);
    return unique;
}

static void assert_none_to_spare(const struct mine_puzzle *puzzle, const struct grid *facts,
                                 enum mine_grade grade)
{
    for (uint8_t *fact = facts->cells; fact && fact < facts->cells + grid_area(facts); fact++) {
        const uint8_t value = *fact;
        *fact = MINE_UNKNOWN;
        assert_true(value == MINE_UNKNOWN || !is_within(puzzle, grade));
        *fact = value;
    }
}

static struct mine_puzzle fully_clued(struct geometry geometry, const struct grid *layout)
{
    struct game game = game_new(&geometry, layout);
    for (size_t i = 0; i < grid_area(layout); i++) {
        size_t cells[MOST_COUNTED], mines = 0;
        for (size_t k = counted_cells(&game.shown, i, cells); k--;)
            mines += layout->cells[cells[k]];
        if (!layout->cells[i] || !geometry_has_safe_clues(&geometry))
            game.shown.clues.cells[i] = (uint8_t)mines;
    }
    return (struct mine_puzzle){geometry, game.shown.clues, .total = game.shown.total};
}

static void assert_good_puzzle(const struct generate_order *order, const struct generated *made)
{
    const struct mine_puzzle puzzle = {order->geometry, made->clues, .given = made->given};
    struct mine_puzzle full = fully_clued(order->geometry, &made->mines);
    assert_true(made->mines.rows == order->rows && made->mines.cols == order->cols);
    assert_true(layout_solves(&puzzle, &made->mines));
    assert_true(!order->has_total || full.total == order->total);
    assert_in_range(made->grade, GRADE_SINGLE, order->max_grade);
    assert_true(is_within(&puzzle, made->grade));
    assert_true(made->grade == GRADE_SINGLE || !is_within(&puzzle, made->grade - 1));
    assert_none_to_spare(&puzzle, &made->clues, order->max_grade);
    assert_true(order->picture.cells || order->geometry.neighbours.count || !made->given.cells);
    full.given = made->given;
    assert_none_to_spare(&full, &made->given, order->max_grade);
    grid_free(&full.clues);
}

/* Whether the start shows 0, and hints of that grade then clear the board. */
static bool can_be_cleared(const struct generate_order *order, const struct grid *layout,
                           enum mine_grade grade)
{
    struct game game = game_new(&order->geometry, layout);
    game.shown.known = grid_copy(&game.shown.clues);
    bool allowed = game_open(&game, order->start) &&
                   grid_row(&game.shown.clues, order->start.row)[order->start.col] == 0;
    while (allowed && game.covered) {
        const struct solutions one = {MINE_MULTIPLE, *layout};
        struct moves hint = walkthrough_moves(&game.shown, &one, (struct itinerary){1});
        allowed = hint.count && hint.items[0].technique <= grade;
        for (size_t i = 0; allowed && i < hint.items[0].count; i++) {
            const struct cell at = hint.items[0].cells[i].at;
            grid_row(&game.shown.known, at.row)[at.col] = !game_open(&game, at);
        }
        moves_free(&hint);
    }
    game_free(&game);
    return allowed;
}

/* The opening shows the start and the neighbours of its zeros, and nothing else. */
static void assert_good_game(const struct generate_order *order, const struct generated *made)
{
    struct game game = game_new(&order->geometry, &made->mines);
    assert_int_equal(game.shown.total, order->total);
    assert_true(game_open(&game, order->start));
    assert_memory_equal(made->clues.cells, game.shown.clues.cells, grid_area(&made->clues));
    game_free(&game);
    assert_in_range(made->grade, GRADE_SINGLE, min_size(order->max_grade, GRADE_PAIR));
    assert_true(can_be_cleared(order, &made->mines, made->grade));
    assert_true(!made->grade || !can_be_cleared(order, &made->mines, GRADE_SINGLE));
}

/* Checks all that comes back. Returns the grade, or GRADES for nothing. */
static unsigned generate_and_check(const struct generate_order *order, uint64_t seed)
{
    struct generated made;
    if (!generate_puzzle(order, &(struct context){.seed = seed}, &made))
        return GRADES;
    (order->is_game ? assert_good_game : assert_good_puzzle)(order, &made);
    if (order->picture.cells)
        assert_memory_equal(made.mines.cells, order->picture.cells, grid_area(&made.mines));
    const enum mine_grade grade = made.grade;
    generated_free(&made);
    return grade;
}

static bool any_layout_serves(const struct generate_order *order)
{
    struct grid layout = grid_new(order->rows, order->cols);
    bool serves = false;
    for (unsigned mines = 0; !serves && mines < 1U << grid_area(&layout); mines++) {
        if ((size_t)__builtin_popcount(mines) != order->total)
            continue;
        for (size_t i = 0; i < grid_area(&layout); i++)
            layout.cells[i] = mines >> i & 1;
        struct mine_puzzle full = fully_clued(order->geometry, &layout);
        serves = order->is_game ? can_be_cleared(order, &layout, order->max_grade)
                                : is_settled_by(&full, order->max_grade);
        puzzle_free(&full);
    }
    grid_free(&layout);
    return serves;
}

static void a_total_is_refused_only_if_no_layout_serves(void **state)
{
    static const struct cell SIZES[] = {{1, 1}, {1, 2}, {3, 1}, {2, 2}, {1, 5},
                                        {2, 3}, {8, 1}, {4, 2}, {3, 3}, {2, 5}};
    uint64_t seed = 1;
    for (const struct cell *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++)
        for (unsigned kind = 0; kind < (PLAIN_RULES + 1) * GRADES; kind++)
            for (size_t total = 0; total <= size->row * size->col + 1; total++) {
                const struct generate_order order = {
                    .geometry.rule = (enum mine_rule)min_size(kind / GRADES, MINE_MINESWEEPER),
                    .max_grade = kind % GRADES,
                    .rows = size->row,
                    .cols = size->col,
                    .has_total = true,
                    .total = total,
                    .is_game = kind / GRADES == PLAIN_RULES,
                    .start = {random_below(&seed, size->row), random_below(&seed, size->col)}};
                if (generate_and_check(&order, seed) == GRADES && any_layout_serves(&order))
                    fail_msg("kind %u, %zux%zu, total %zu", kind, size->row, size->col, total);
            }
}

static void random_puzzles_have_the_asked_grade_and_no_clue_to_spare(void **state)
{
    uint64_t seed = 2;
    for (unsigned round = 0; round < PLAIN_RULES * GRADES; round++) {
        struct generate_order order = {{round % PLAIN_RULES},
                                       round / PLAIN_RULES % GRADES,
                                       .rows = 11 + random_below(&seed, 4),
                                       .cols = 14};
        order.has_total = round % 2;
        order.total = order.rows * (4 + random_below(&seed, 4));
        assert_int_equal(generate_and_check(&order, seed), order.max_grade);
    }
}

static void a_random_layout_is_no_mirror_image_of_itself(void **state)
{
    const struct generate_order order = {{MINE_SQUARE}, GRADE_PAIR, .rows = 20, .cols = 20};
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct generated made;
        assert_true(generate_puzzle(&order, &(struct context){.seed = seed}, &made));
        size_t unlike = 0;
        for (size_t row = 0; row < order.rows; row++)
            for (size_t col = 0; col < order.cols; col++)
                unlike += grid_row(&made.mines, row)[col] !=
                          grid_row(&made.mines, row)[order.cols - 1 - col];
        assert_true(unlike > grid_area(&made.mines) / 8);
        generated_free(&made);
    }
}

static void every_size_has_a_puzzle_without_known_cells(void **state)
{
    uint64_t seed = 3;
    for (size_t rows = 1; rows <= 5; rows++)
        for (size_t cols = 1; cols <= 41; cols += 1 + cols / 5 * 5)
            for (unsigned rule = 0; rule < PLAIN_RULES; rule++) {
                const struct generate_order order = {
                    {rule}, random_next(&seed) % GRADE_SEARCH, .rows = rows, .cols = cols};
                assert_int_not_equal(generate_and_check(&order, seed), GRADES);
            }
}

static void any_picture_gets_a_puzzle_with_no_known_cell_to_spare(void **state)
{
    uint64_t seed = 4;
    for (unsigned round = 0; round < 12 * PLAIN_RULES * GRADES; round++) {
        const size_t most = round % 4 ? 4 : 11;
        struct generate_order order = {{round % PLAIN_RULES},
                                       round / PLAIN_RULES % GRADES,
                                       .rows = 1 + random_below(&seed, most),
                                       .cols = 1 + random_below(&seed, most)};
        const struct recipe recipe = {order.geometry.rule, order.rows, order.cols,
                                      .mines = random_unit(&seed)};
        order.picture = random_layout(&seed, &recipe);
        assert_int_not_equal(generate_and_check(&order, seed), GRADES);
        grid_free(&order.picture);
    }
}

static void games_need_no_guess_however_crowded_or_narrow(void **state)
{
    static const size_t GAMES[][3] = {{9, 9, 10},  {9, 9, 35}, {9, 9, 70},  {8, 16, 45},
                                      {12, 5, 20}, {1, 40, 9}, {60, 2, 30}, {3, 30, 40}};
    uint64_t seed = 5;
    for (unsigned round = 0; round < GRADES * COUNT_OF(GAMES); round++) {
        const size_t *game = GAMES[round / GRADES];
        struct generate_order order = {
            {MINE_MINESWEEPER}, round % GRADES,   game[0],        game[1],
            .has_total = true,  .total = game[2], .is_game = true};
        order.start = (struct cell){random_below(&seed, game[0]), random_below(&seed, game[1])};
        assert_int_not_equal(generate_and_check(&order, seed), GRADES);
    }
}

static void any_geometry_gets_puzzles_and_games(void **state)
{
    uint64_t seed = 6;
    size_t games = 0;
    for (unsigned round = 0; round < 75; round++) {
        const size_t rows = 1 + random_below(&seed, 8), cols = 1 + random_below(&seed, 8);
        struct mine_puzzle board =
            random_puzzle(&seed, &(struct recipe){round % RULES, rows, cols, .any_board = true});
        struct generate_order order = {board.geometry, round % GRADES, rows, cols};
        puzzle_free(&board);
        assert_int_not_equal(generate_and_check(&order, seed), GRADES);
        order.has_total = order.is_game = geometry_has_safe_clues(&order.geometry);
        order.total = rows * cols / 12 * 2;
        order.start = (struct cell){random_below(&seed, rows), random_below(&seed, cols)};
        games += order.is_game && generate_and_check(&order, seed) != GRADES;
    }
    assert_true(games > 20);
}

static void a_puzzle_made_to_a_level_reads_back_at_that_level(void **state)
{
    for (unsigned round = 0; round < LEVELS; round++) {
        const unsigned level = 1 + round;
        const struct generate_order order = {
            {round % RULES}, level_grade(level), 15, 15, .level = level};
        struct generated made;
        assert_true(generate_puzzle(&order, &(struct context){.seed = round}, &made));
        const struct mine_puzzle puzzle = {order.geometry, made.clues};
        assert_true(is_within(&puzzle, GRADE_SEARCH));
        assert_int_equal(made.level, level);
        assert_int_equal(walkthrough_difficulty(&puzzle, &made.mines, true).level, level);
        generated_free(&made);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_total_is_refused_only_if_no_layout_serves),
        cmocka_unit_test(random_puzzles_have_the_asked_grade_and_no_clue_to_spare),
        cmocka_unit_test(a_random_layout_is_no_mirror_image_of_itself),
        cmocka_unit_test(every_size_has_a_puzzle_without_known_cells),
        cmocka_unit_test(any_picture_gets_a_puzzle_with_no_known_cell_to_spare),
        cmocka_unit_test(games_need_no_guess_however_crowded_or_narrow),
        cmocka_unit_test(any_geometry_gets_puzzles_and_games),
        cmocka_unit_test(a_puzzle_made_to_a_level_reads_back_at_that_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
