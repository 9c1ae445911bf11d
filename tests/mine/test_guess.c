#include <math.h>
#include <string.h>

#include "base/random.h"
#include "mine/mine.h"
#include "mine/play/chain.h"
#include "mine/play/game.h"
#include "reasoner.h"
#include "sample.h"
#include "support/unit.h"

enum { MOST_LAYOUTS = 24 };

static const struct context CONTEXT = {{.bytes = 64 * MEGABYTE}};

/* Layouts, with a bit for each cell. */
struct masks {
    unsigned items[MOST_LAYOUTS];
    size_t count;
};

struct table {
    struct game game;
    unsigned covered, around[MOST_CELLS];
    struct masks layouts; /* none if there are too many */
};

static struct masks layouts_of(const struct mine_puzzle *puzzle)
{
    const struct knowledge known = knowledge_of(puzzle);
    const unsigned open = known.board & ~known.closed;
    struct masks found = {0};
    unsigned mines = 0;
    do {
        if (meets(&known, known.facts, known.count, mines)) {
            if (found.count == MOST_LAYOUTS)
                return (struct masks){0};
            found.items[found.count++] = mines;
        }
        mines = (mines - open) & open;
    } while (mines);
    return found;
}

/* A small game of any geometry with a few cells open, and sometimes with other facts. */
static struct table deal(uint64_t *seed)
{
    const size_t rows = 2 + random_below(seed, 3),
                 cols = 14 / rows + random_below(seed, rows > 2 ? 2 : 1);
    const struct recipe recipe = {(enum mine_rule)(MINE_MINESWEEPER + random_below(seed, 3)),
                                  rows,
                                  cols,
                                  0.35,
                                  .hidden = 1,
                                  .has_total = true,
                                  .any_board = !random_below(seed, 3)};
    const struct grid layout = random_layout(seed, &recipe);
    struct table table = {{puzzle_from(seed, &recipe, &layout), layout}};
    table.game.covered = rows * cols - table.game.shown.total;
    grid_free(&table.game.shown.given);
    for (size_t clicks = 2 + random_below(seed, 5); clicks--;)
        game_open(&table.game, (struct cell){random_below(seed, rows), random_below(seed, cols)});
    if (random_below(seed, 4))
        game_open_certain(&table.game);
    for (size_t i = 0; i < rows * cols; i++) {
        table.covered |= (unsigned)(table.game.shown.clues.cells[i] == MINE_UNKNOWN) << i;
        table.around[i] = sum_of(&table.game.shown,
                                 (struct mine_fact){MINE_FACT_CLUE, .at = {i / cols, i % cols}})
                              .cells;
    }
    table.layouts = layouts_of(&table.game.shown);
    return table;
}

static void clear_away(struct table *table)
{
    grid_free(&table->game.layout);
    game_free(&table->game);
}

static struct masks showing(const struct table *table, const struct masks *layouts, size_t cell,
                            int number)
{
    struct masks some = {0};
    for (size_t i = 0; i < layouts->count; i++)
        if (!(layouts->items[i] >> cell & 1) &&
            __builtin_popcount(layouts->items[i] & table->around[cell]) == number)
            some.items[some.count++] = layouts->items[i];
    return some;
}

static size_t wins_by_best(const struct table *table, const struct masks *layouts);

/* The plain game tree, with no bounds and no table. A move that tells nothing wins none here. */
static size_t wins_by(const struct table *table, const struct masks *layouts, size_t cell)
{
    size_t wins = 0;
    for (int number = 0; number <= MOST_NEIGHBOURS; number++) {
        const struct masks some = showing(table, layouts, cell, number);
        wins += some.count && some.count < layouts->count ? wins_by_best(table, &some) : 0;
    }
    return wins;
}

/* To keep the tree small, it opens any cell that is safe and tells something. */
static size_t wins_by_best(const struct table *table, const struct masks *layouts)
{
    unsigned risky = 0;
    for (size_t i = 0; i < layouts->count; i++)
        risky |= layouts->items[i];
    size_t best = layouts->count == 1;
    for (size_t cell = 0; cell < MOST_CELLS && !best; cell++)
        best = (table->covered & ~risky) >> cell & 1 ? wins_by(table, layouts, cell) : 0;
    for (size_t cell = best ? MOST_CELLS : 0; cell < MOST_CELLS; cell++)
        best = risky >> cell & 1 ? max_size(best, wins_by(table, layouts, cell)) : best;
    return best;
}

static double fraction_safe(const struct masks *layouts, size_t cell)
{
    size_t safe = 0;
    for (size_t i = 0; i < layouts->count; i++)
        safe += !(layouts->items[i] >> cell & 1);
    return (double)safe / (double)layouts->count;
}

/* Returns whether the best cell is not a safest one. */
static bool assert_perfect(const struct table *table, const struct guess *guess)
{
    const struct masks *layouts = &table->layouts;
    const size_t best = wins_by_best(table, layouts);
    double safest = 0;
    for (size_t cell = 0; cell < MOST_CELLS; cell++)
        safest = fmax(safest, table->covered >> cell & 1 ? fraction_safe(layouts, cell) : 0);
    assert_int_equal(guess->count > 0, safest > 0);
    for (size_t i = 0; i < guess->count; i++) {
        const struct candidate got = guess->cells[i];
        const size_t cell = got.at.row * table->game.layout.cols + got.at.col;
        const size_t wins = got.safety == 1 ? best : wins_by(table, layouts, cell);
        assert_true(table->covered >> cell & 1);
        assert_true(fabs(got.safety - fraction_safe(layouts, cell)) < 1e-12);
        assert_true(fabs(got.win - (double)wins / (double)layouts->count) < 1e-12);
        assert_true(i ? got.win <= guess->cells[i - 1].win : wins == best);
        assert_int_equal(got.safety == 1, safest == 1);
    }
    for (size_t cell = 0; guess->count && safest < 1 && cell < MOST_CELLS; cell++)
        if (table->covered >> cell & 1 && wins_by(table, layouts, cell) == best)
            assert_true(fraction_safe(layouts, cell) < guess->cells[0].safety + 1e-9);
    return guess->count && guess->cells[0].safety < safest - 1e-9;
}

static void the_guess_wins_as_often_as_a_plain_game_tree(void **state)
{
    uint64_t seed = 1;
    size_t bolder = 0, tosses = 0;
    for (unsigned round = 0; round < 2500; round++) {
        struct table table = deal(&seed);
        if (table.layouts.count) {
            struct mine_answer answer =
                mine_solve(&table.game.shown, &(struct mine_request){.help.guess = true}, &CONTEXT);
            bolder += assert_perfect(&table, &answer.help.guess);
            tosses += span_past(buffer_span(&answer.help.guess.text), "coin toss").at != NULL;
            mine_answer_free(&answer);
        }
        clear_away(&table);
    }
    assert_true(bolder > 2 && tosses > 10);
}

static void assert_outlook(const struct table *table, struct chain *chain, uint32_t opened)
{
    const struct position *position = chain->position;
    const size_t cols = table->game.layout.cols;
    const size_t cell = position->cells[opened].row * cols + position->cells[opened].col;
    const struct list near = list_at(position->sees, opened);
    unsigned certain = table->around[cell];
    memset(chain->roles, ROLE_FREE, position->undecided);
    for (size_t i = 0; i < near.count; i++)
        chain->roles[near.items[i]] = ROLE_COUNTED;
    chain->roles[opened] = ROLE_SAFE;
    chain_suppose(chain);
    for (size_t i = 0; i < table->layouts.count; i++)
        certain &= table->layouts.items[i];
    for (int number = 0; number <= MOST_NEIGHBOURS; number++) {
        const struct masks some =
            showing(table, &table->layouts, cell, number + __builtin_popcount(certain));
        const double holds = (double)some.count / (double)table->layouts.count;
        assert_true(fabs(chain->holds[number] - holds) <= 1e-5 * holds);
        for (size_t i = 0; some.count && i < position->undecided; i++) {
            const double mine =
                holds *
                (1 - fraction_safe(&some, position->cells[i].row * cols + position->cells[i].col));
            assert_true(fabs(chain_mine(chain, i)[number] - mine) <= 1e-5 * mine);
        }
    }
}

static void the_chain_foresees_every_marginal_after_every_number(void **state)
{
    uint64_t seed = 2;
    size_t with_isolated = 0;
    for (unsigned round = 0; round < 500; round++) {
        struct table table = deal(&seed);
        struct position position;
        assert_true(game_position(&table.game, &CONTEXT.budget, &position));
        struct chain chain = chain_new(&position);
        for (uint32_t cell = 0; table.layouts.count && cell < position.undecided; cell++)
            assert_outlook(&table, &chain, cell);
        with_isolated +=
            table.layouts.count && position.layers && position.layers < position.undecided;
        chain_free(&chain);
        position_free(&position);
        clear_away(&table);
    }
    assert_true(with_isolated > 20);
}

static void logic_opens_the_cells_that_no_layout_mines(void **state)
{
    uint64_t seed = 3;
    for (unsigned round = 0; round < 300; round++) {
        struct table table = deal(&seed);
        struct game plain = table.game;
        plain.shown.clues = grid_copy(&plain.shown.clues);
        for (unsigned safe = 1; safe;) {
            const struct knowledge known = knowledge_of(&plain.shown);
            unsigned mines;
            safe = certain_cells(&known, known.facts, known.count, &mines);
            safe &= ~mines;
            const size_t cell = safe ? (size_t)__builtin_ctz(safe) : 0, cols = plain.layout.cols;
            assert_true(!safe || game_open(&plain, (struct cell){cell / cols, cell % cols}));
        }
        game_open_certain(&table.game);
        assert_int_equal(table.game.covered, plain.covered);
        assert_memory_equal(table.game.shown.clues.cells, plain.shown.clues.cells,
                            grid_area(&plain.layout));
        grid_free(&plain.shown.clues);
        clear_away(&table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guess_wins_as_often_as_a_plain_game_tree),
        cmocka_unit_test(the_chain_foresees_every_marginal_after_every_number),
        cmocka_unit_test(logic_opens_the_cells_that_no_layout_mines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
