#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "mine/questions/families.h"
#include "mine/questions/layouts.h"
#include "oracle.h"
#include "sample.h"
#include "support/unit.h"

static const struct budget AMPLE = {512 * MEGABYTE, 10, 1};

static struct layouts *count_all(const struct mine_puzzle *puzzle, const struct budget *budget)
{
    struct solutions answer = verdict_find(puzzle, GOAL_VERDICT, NULL);
    struct layouts *layouts = layouts_new(puzzle, &answer, budget, NULL);
    solutions_free(&answer);
    return layouts;
}

static uint64_t fingerprint(struct grid layout)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < grid_area(&layout); i++)
        hash = random_next(&(uint64_t){hash + layout.cells[i]});
    grid_free(&layout);
    return hash;
}

static int ascending(const void *left, const void *right)
{
    const uint64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

/* The solver checks each layout against the puzzle itself, so this only sees that they differ. */
static void assert_lists(const struct mine_puzzle *puzzle, size_t wanted, size_t expected)
{
    struct solutions answer = verdict_find(puzzle, GOAL_VERDICT, NULL);
    struct layouts *layouts = layouts_some(puzzle, &answer, &AMPLE, wanted, SIZE_MAX);
    const int surplus = mpz_cmp_ui(layouts_count(layouts), expected);
    assert_true(expected < wanted ? surplus == 0 : surplus >= 0);
    uint64_t *prints = alloc_array(expected, sizeof *prints);
    for (size_t i = 0; i < expected; i++)
        prints[i] = fingerprint(layouts_nth(layouts, i));
    qsort(prints, expected, sizeof *prints, ascending);
    for (size_t i = 1; i < expected; i++)
        assert_int_not_equal(prints[i - 1], prints[i]);
    free(prints);
    layouts_free(layouts);
    solutions_free(&answer);
}

struct head_count {
    size_t layouts, *mines;
};

static void count_heads(void *state, const struct grid *layout)
{
    struct head_count *heads = state;
    heads->layouts++;
    for (size_t i = 0; i < grid_area(layout); i++)
        heads->mines[i] += layout->cells[i];
}

/* On small boards a list never needs them unless all clues are shown. */
static void assert_families_hold(const struct mine_puzzle *puzzle, size_t expected)
{
    struct families families = {0};
    mpz_t count;
    mpz_init(count);
    families_find(&families, puzzle, 6, count);
    assert_true(expected < 6 ? mpz_cmp_ui(count, expected) == 0 : mpz_cmp_ui(count, 6) >= 0);
    mpz_clear(count);
    families_free(&families);
}

/* Returns the number of layouts. */
static size_t assert_matches_backtracking(const struct mine_puzzle *puzzle)
{
    const size_t area = grid_area(&puzzle->clues);
    struct head_count heads = {0, alloc_zeroed(area, sizeof(size_t))};
    visit_layouts(puzzle, count_heads, &heads);
    if (heads.layouts) {
        struct layouts *layouts = count_all(puzzle, &AMPLE);
        assert_int_equal(mpz_cmp_ui(layouts_count(layouts), heads.layouts), 0);
        double *marginals = layouts_marginals(layouts);
        for (size_t i = 0; i < area; i++) {
            const double fraction = (double)heads.mines[i] / (double)heads.layouts;
            assert_true(fabs(marginals[i] - fraction) <=
                        1e-14 * fmin(fraction, 1e9 * (1 - fraction)));
        }
        free(marginals);
        layouts_free(layouts);
        assert_lists(puzzle, 100, min_size(100, heads.layouts));
        assert_families_hold(puzzle, heads.layouts);
    }
    free(heads.mines);
    return heads.layouts;
}

/* Bits of a round's number pick marks, a total, and whether that is the true one. */
static void small_boards_match_exhaustive_search(void **state)
{
    uint64_t seed = 1;
    size_t several = 0;
    for (unsigned round = 0; round < 1500; round++) {
        const size_t rows = 1 + random_below(&seed, 5);
        struct recipe recipe = {round % RULES,
                                rows,
                                1 + random_below(&seed, 15 / rows),
                                .marked = round & 1 ? 0.1 : 0,
                                round & 2,
                                round >= 400};
        recipe.mines = random_unit(&seed);
        recipe.hidden = random_unit(&seed);
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        if (round & 4)
            spoil(&seed, &puzzle, MINE_FACT_TOTAL);
        several += assert_matches_backtracking(&puzzle) > 2;
        puzzle_free(&puzzle);
    }
    assert_true(several > 250);
}

static void many_components_share_a_total_as_in_exhaustive_search(void **state)
{
    uint64_t seed = 2;
    for (unsigned round = 0; round < 60; round++) {
        struct recipe recipe = {round % PLAIN_RULES, 24, 3, 0.3, 0.4, 0.25, true};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        assert_true(assert_matches_backtracking(&puzzle));
        puzzle_free(&puzzle);
    }
}

/* A layout in which many lines can flip: along them it goes mine, safe, anything, or the reverse.
 */
static struct grid striped_layout(uint64_t *seed, const struct recipe *recipe, double fraction)
{
    struct grid layout = random_layout(seed, recipe);
    for (size_t row = 0; row < layout.rows; row++)
        for (size_t col = 0; col < layout.cols; col++)
            if (random_unit(seed) < fraction)
                grid_row(&layout, row)[col] = (row % 3 + col % 3) % 2;
    return layout;
}

static void fully_clued_grids_match_exhaustive_search(void **state)
{
    uint64_t seed = 3;
    size_t most = 0;
    for (unsigned round = 0; round < 256; round++) {
        struct recipe recipe = {round % 3 ? MINE_SQUARE : MINE_CROSS,
                                1 + round % 8,
                                1 + round / 8 % 8,
                                0.5,
                                0,
                                round & 64 ? 0.03 : 0,
                                round & 128};
        struct grid layout = striped_layout(&seed, &recipe, 0.95);
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        most = max_size(most, assert_matches_backtracking(&puzzle));
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
    assert_true(most > 100);
}

/* Any of the 68 rows that cross columns can flip, or any of those columns. The two ways agree when
 * none flips and when all do. The other 33 rows and 33 columns flip freely. */
static void a_large_grid_in_which_every_line_flips_is_counted(void **state)
{
    struct recipe recipe = {MINE_SQUARE, .rows = 101, .cols = 101};
    struct grid layout = striped_layout(&(uint64_t){0}, &recipe, 1);
    struct mine_puzzle puzzle = puzzle_from(&(uint64_t){0}, &recipe, &layout);
    struct layouts *layouts = count_all(&puzzle, &AMPLE);
    mpz_t expected;
    mpz_init(expected);
    mpz_setbit(expected, 68 + 1);
    mpz_sub_ui(expected, expected, 2);
    mpz_mul_2exp(expected, expected, 33 + 33);
    assert_int_equal(mpz_cmp(layouts_count(layouts), expected), 0);
    mpz_clear(expected);
    layouts_free(layouts);
    puzzle_free(&puzzle);
    grid_free(&layout);
}

static void draws_are_uniform(void **state)
{
    enum { EACH = 50, MOST = 200 };
    uint64_t seed = 4, prints[EACH * MOST];
    for (unsigned round = 0, tested = 0; tested < 40; round++) {
        struct recipe recipe = {round % RULES, 2 + round % 4, 5, 0.4, round % 5 ? 0.7 : 0, 0,
                                round & 4,     round & 8};
        struct grid layout = striped_layout(&seed, &recipe, 0.95);
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        struct layouts *layouts = count_all(&puzzle, &AMPLE);
        const size_t kinds = mpz_get_ui(layouts_count(layouts)), draws = EACH * kinds;
        if (kinds > 2 && kinds <= MOST) {
            for (size_t i = 0; i < draws; i++)
                prints[i] = fingerprint(layouts_draw(layouts, &seed));
            qsort(prints, draws, sizeof *prints, ascending);
            double chi_square = -(double)draws;
            for (size_t first = 0, end = 1; first < draws; end++)
                if (end == draws || prints[end] != prints[first]) {
                    chi_square += (double)((end - first) * (end - first)) / EACH;
                    first = end;
                }
            assert_true(chi_square < (double)kinds + 5 * sqrt(2 * (double)kinds) + 5);
            tested++;
        }
        layouts_free(layouts);
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
}

/* The layouts with a mine in a cell and those without it make up all, in the proportion given. */
static void counts_of_many_limbs_agree_with_probabilities_and_draws(void **state)
{
    enum { DRAWS = 200 };
    uint64_t seed = 5;
    for (unsigned round = 0; round < 2 * PLAIN_RULES; round++) {
        struct recipe recipe = {round % PLAIN_RULES, 4, 200, 0.45, 0.65, 1e-9, round % 2};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        struct layouts *all = count_all(&puzzle, &AMPLE);
        assert_true(mpz_size(layouts_count(all)) > 1);
        double *marginals = layouts_marginals(all), seen = 0;
        size_t cell = 100;
        while (marginals[cell] == 0 || marginals[cell] == 1 || marginals[cell] == 0.5)
            cell++;
        for (int draw = 0; draw < DRAWS; draw++) {
            struct grid layout = layouts_draw(all, &seed);
            seen += layout.cells[cell];
            grid_free(&layout);
        }
        assert_true(fabs(seen / DRAWS - marginals[cell]) < 2.5 / sqrt(DRAWS));
        mpz_t rest;
        mpz_init_set(rest, layouts_count(all));
        for (int value = MINE_SAFE; value <= MINE_PRESENT; value++) {
            puzzle.known.cells[cell] = (uint8_t)value;
            struct layouts *some = count_all(&puzzle, &AMPLE);
            const double fraction = mpz_get_d(layouts_count(some)) / mpz_get_d(layouts_count(all));
            assert_true(fabs(fraction - (value ? marginals[cell] : 1 - marginals[cell])) < 1e-14);
            mpz_sub(rest, rest, layouts_count(some));
            layouts_free(some);
        }
        assert_int_equal(mpz_sgn(rest), 0);
        mpz_clear(rest);
        free(marginals);
        layouts_free(all);
        puzzle_free(&puzzle);
    }
}

/* Once the corner is marked, the rest of the first row changes only if a column flips. That leaves
 * the other rows no choice, so its probability is about 2^-1200. */
static void what_is_nearly_certain_is_not_called_certain(void **state)
{
    uint64_t seed = 7;
    for (unsigned round = 0; round < 3; round++) {
        struct recipe recipe = {MINE_SQUARE, 1799, 5, 0.5, 0, 1e-9, round == 2};
        struct grid layout = striped_layout(&seed, &recipe, 1);
        struct mine_puzzle puzzle = puzzle_from(&seed, &recipe, &layout);
        puzzle.known.cells[0] = layout.cells[0];
        struct solutions answer = verdict_find(&puzzle, GOAL_FORCED, NULL);
        if (round)
            grid_row(&puzzle.clues, 900)[2] = MINE_UNKNOWN;
        struct layouts *layouts = count_all(&puzzle, &AMPLE);
        double *marginals = layouts_marginals(layouts);
        for (size_t i = 0; i < recipe.cols; i += 1 + i % 3) {
            assert_true(fabs(marginals[i] - layout.cells[i]) < 2e-12);
            assert_int_equal(marginals[i] == layout.cells[i],
                             answer.forced.cells[i] != MINE_UNKNOWN);
        }
        assert_int_equal(answer.forced.cells[3] & answer.forced.cells[4], MINE_UNKNOWN);
        free(marginals);
        layouts_free(layouts);
        solutions_free(&answer);
        puzzle_free(&puzzle);
        grid_free(&layout);
    }
}

static void a_board_too_wide_to_count_is_declined_but_listed(void **state)
{
    uint64_t seed = 6;
    for (unsigned round = 0; round < 2; round++) {
        struct recipe recipe = {MINE_SQUARE, 45, 45, 0.5, 0.7, 0, round};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe);
        assert_null(count_all(&puzzle, &(struct budget){MEGABYTE, 10, 1}));
        assert_lists(&puzzle, 500, 500);
        puzzle_free(&puzzle);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_match_exhaustive_search),
        cmocka_unit_test(many_components_share_a_total_as_in_exhaustive_search),
        cmocka_unit_test(fully_clued_grids_match_exhaustive_search),
        cmocka_unit_test(a_large_grid_in_which_every_line_flips_is_counted),
        cmocka_unit_test(draws_are_uniform),
        cmocka_unit_test(counts_of_many_limbs_agree_with_probabilities_and_draws),
        cmocka_unit_test(what_is_nearly_certain_is_not_called_certain),
        cmocka_unit_test(a_board_too_wide_to_count_is_declined_but_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
