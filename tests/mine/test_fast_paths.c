/* Each fast path against the general one, which the other tests hold to exhaustive search. */
#include <string.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/count/count.h"
#include "mine/field/deduce.h"
#include "mine/field/sat.h"
#include "mine/questions/verdict.h"
#include "oracle.h"
#include "sample.h"
#include "support/unit.h"

static void add_as_group(void *puzzle, struct bounded *bounded)
{
    add_group(puzzle, bounded->cells.items, bounded->cells.count, bounded->least, bounded->most);
}

/* The same facts on a board with no clues and no marks, where no stencil or linear method applies.
 */
static struct mine_puzzle as_groups(const struct mine_puzzle *puzzle)
{
    struct mine_puzzle groups = {
        .clues = grid_copy(&puzzle->clues), .has_total = puzzle->has_total, puzzle->total};
    memset(groups.clues.cells, MINE_UNKNOWN, grid_area(&groups.clues));
    visit_bounds(puzzle, add_as_group, &groups);
    return groups;
}

static struct grid deduced(const struct mine_puzzle *puzzle)
{
    struct minefield field = puzzle_field(puzzle);
    struct deducer deducer = deduce_start(&field);
    const struct grid values = plane_grid(&field.plane, field.values);
    deduce_free(&deducer);
    minefield_free(&field);
    return values;
}

static void assert_same_grids(struct grid a, struct grid b)
{
    assert_int_equal(grid_area(&a), grid_area(&b));
    if (a.cells)
        assert_memory_equal(a.cells, b.cells, grid_area(&a));
}

static void assert_same_backbone(const struct mine_puzzle *a, const struct mine_puzzle *b)
{
    struct solutions of_a = verdict_find(a, GOAL_FORCED, NULL),
                     of_b = verdict_find(b, GOAL_FORCED, NULL);
    assert_int_equal(of_a.verdict, of_b.verdict);
    assert_same_grids(of_a.forced, of_b.forced);
    solutions_free(&of_a);
    solutions_free(&of_b);
}

/* Every fourth board shows all its clues, as the linear methods need. */
static void a_stencil_deduces_and_solves_as_its_lists_do(void **state)
{
    uint64_t seed = 1;
    for (unsigned round = 0; round < 200; round++) {
        struct recipe recipe = {round % RULES,
                                1 + random_below(&seed, 12),
                                1 + random_below(&seed, 12),
                                0.35,
                                round % 4 * 0.2,
                                0.03,
                                .any_board = round % 3 == 0};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe), groups = as_groups(&puzzle);
        struct grid by_masks = deduced(&puzzle), by_lists = deduced(&groups);
        assert_same_grids(by_masks, by_lists);
        assert_same_backbone(&puzzle, &groups);
        grid_free(&by_masks);
        grid_free(&by_lists);
        puzzle_free(&groups);
        puzzle_free(&puzzle);
    }
}

static void add_whole_board(struct mine_puzzle *puzzle, size_t mines)
{
    struct ids cells = {0};
    while (cells.count < grid_area(&puzzle->clues))
        ids_add(&cells, (uint32_t)cells.count);
    add_group(puzzle, cells.items, cells.count, mines, mines);
    free(cells.items);
}

static void the_total_means_what_a_group_of_all_cells_does(void **state)
{
    uint64_t seed = 2;
    for (unsigned round = 0; round < 2 * RULES; round++) {
        struct recipe recipe = {round % RULES, 18, 20, 0.2, 0.55, .has_total = true};
        struct mine_puzzle puzzle = random_puzzle(&seed, &recipe),
                           grouped = {puzzle.geometry, grid_copy(&puzzle.clues)};
        add_whole_board(&grouped, puzzle.total);
        assert_same_backbone(&puzzle, &grouped);
        puzzle_free(&grouped);
        puzzle_free(&puzzle);
    }
}

/* The first cell's mine can move within the region only if that has a safe cell. */
static void a_long_fact_is_held_or_let_go_beyond_the_rim(void **state)
{
    enum { CELLS = 2 * LONG_FACT, INNER = 10 };
    static const size_t MINES[] = {INNER - 1, INNER, CELLS - 1, CELLS};
    for (size_t i = 0; i < COUNT_OF(MINES); i++) {
        const size_t mines = MINES[i];
        struct mine_puzzle puzzle = {.clues = grid_new(1, CELLS)};
        memset(puzzle.clues.cells, MINE_UNKNOWN, CELLS);
        add_whole_board(&puzzle, mines);
        struct minefield field = puzzle_field(&puzzle);
        struct region region = region_new(&field);
        uint8_t *layout = alloc_zeroed(field.size, 1);
        memset(layout + field.plane.origin, MINE_PRESENT, mines);
        region_move(&region, field.plane.origin, INNER, NULL);
        assert_in_range(region.cells.count, INNER + 1, 2 * INNER);
        struct sat *sat = sat_new(&region, layout);
        sat_add_facts(sat);
        sat_add_literal(sat, sat_literal(sat, field.plane.origin, MINE_SAFE), 0);
        sat_hold_rim(sat);
        assert_int_equal(sat_solve(sat), mines < INNER);
        assert_int_equal(sat_solve(sat), mines < CELLS);
        sat_free(sat);
        free(layout);
        region_free(&region);
        minefield_free(&field);
        puzzle_free(&puzzle);
    }
}

/* The Gale-Ryser theorem: any k rows fit into the columns, at most k mines to each. */
static bool margins_fit(const size_t *rows, const size_t *cols, size_t side)
{
    for (unsigned chosen = 0; chosen < 1U << side; chosen++) {
        size_t mines = 0, room = 0;
        for (size_t i = 0; i < side; i++) {
            mines += chosen >> i & 1 ? rows[i] : 0;
            room += min_size(cols[i], (size_t)__builtin_popcount(chosen));
        }
        if (mines > room || (chosen + 1 == 1U << side && mines < room))
            return false;
    }
    return true;
}

static void line_totals_are_refuted_as_gale_and_ryser_say(void **state)
{
    enum { SIDE = 12 };
    uint64_t seed = 3;
    size_t refuted = 0, rows[SIDE], cols[SIDE];
    struct mine_puzzle puzzle = {.clues = grid_new(SIDE, SIDE), .row_totals = rows, cols};
    memset(puzzle.clues.cells, MINE_UNKNOWN, grid_area(&puzzle.clues));
    for (unsigned round = 0; round < 60; round++) {
        for (size_t i = 0; i < SIDE; i++)
            rows[i] = cols[(i + 5) % SIDE] = 2 + i % 2 * 6 + random_below(&seed, 3);
        cols[0] += round % 10 == 0;
        struct solutions solutions = verdict_find(&puzzle, GOAL_LAYOUT, NULL);
        assert_int_equal(solutions.verdict != MINE_NONE, margins_fit(rows, cols, SIDE));
        refuted += solutions.verdict == MINE_NONE;
        solutions_free(&solutions);
    }
    assert_in_range(refuted, 15, 52);
    grid_free(&puzzle.clues);
}

static void checkpoints_give_what_all_layers_do(void **state)
{
    struct mine_puzzle puzzle = {{MINE_MINESWEEPER}, grid_new(3, 121), .has_total = true, 110};
    for (size_t i = 0; i < grid_area(&puzzle.clues); i++)
        puzzle.clues.cells[i] = i / 121 == 1 && i % 2 == 0 ? 2 + i % 3 % 2 : MINE_UNKNOWN;
    struct minefield field = puzzle_field(&puzzle);
    struct deducer deducer = deduce_start(&field);
    struct count *counts[] = {count_if_quick(&field, 0), count_if_quick(&field, SIZE_MAX / 2)};
    double *marginals = alloc_array(2 * (size_t)field.size, sizeof *marginals);
    mpz_t rank;
    mpz_init(rank);
    assert_int_equal(mpz_cmp(count_layouts(counts[0]), count_layouts(counts[1])), 0);
    for (size_t i = 0; i < 2; i++)
        count_marginals(counts[i], marginals + i * field.size);
    assert_memory_equal(marginals, marginals + field.size, field.size * sizeof *marginals);
    for (unsigned long part = 2; part < 5; part++) {
        mpz_fdiv_q_ui(rank, count_layouts(counts[0]), part);
        assert_memory_equal(count_layout(counts[0], rank, NULL),
                            count_layout(counts[1], rank, NULL), field.size);
    }
    mpz_clear(rank);
    free(marginals);
    count_free(counts[0]);
    count_free(counts[1]);
    deduce_free(&deducer);
    minefield_free(&field);
    puzzle_free(&puzzle);
}

static void progress_is_reported_and_never_passes_the_whole(void **state)
{
    struct mine_puzzle puzzle =
        random_puzzle(&(uint64_t){4}, &(struct recipe){MINE_SQUARE, 24, 24, 0.5, .hidden = 0.5});
    struct progress progress = {0};
    struct gauge gauge = {&progress, .size = 0.5};
    struct solutions solutions = verdict_find(&puzzle, GOAL_FORCED, &gauge);
    assert_in_range(progress.done, PROGRESS_WHOLE / 4, PROGRESS_WHOLE / 2);
    solutions_free(&solutions);
    puzzle_free(&puzzle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stencil_deduces_and_solves_as_its_lists_do),
        cmocka_unit_test(the_total_means_what_a_group_of_all_cells_does),
        cmocka_unit_test(a_long_fact_is_held_or_let_go_beyond_the_rim),
        cmocka_unit_test(line_totals_are_refuted_as_gale_and_ryser_say),
        cmocka_unit_test(checkpoints_give_what_all_layers_do),
        cmocka_unit_test(progress_is_reported_and_never_passes_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
