#include "oracle.h"

#include <string.h>

#include "base/alloc.h"
#include "sample.h"
#include "support/unit.h"

static bool is_solvable(const struct mine_puzzle *puzzle, oracle *judge)
{
    struct mine_answer answer = judge(puzzle);
    const bool solvable = answer.verdict != MINE_NONE;
    mine_answer_free(&answer);
    return solvable;
}

/* The puzzle with only the conflict's facts, less the one at `omitted`. */
static struct mine_puzzle only_conflict(const struct mine_puzzle *puzzle,
                                        const struct mine_answer *answer, size_t omitted)
{
    struct mine_puzzle part = {puzzle->rule, grid_copy(&puzzle->clues), .total = puzzle->total};
    memset(part.clues.cells, MINE_UNKNOWN, grid_area(&part.clues));
    part.known = grid_copy(&part.clues);
    for (size_t i = 0; i < answer->conflict_size; i++) {
        const struct mine_fact fact = answer->conflict[i];
        const size_t index = fact.at.row * part.clues.cols + fact.at.col;
        if (i == omitted)
            continue;
        if (fact.kind == MINE_FACT_TOTAL)
            part.has_total = puzzle->has_total;
        else if (fact.kind == MINE_FACT_CLUE)
            part.clues.cells[index] = puzzle->clues.cells[index];
        else
            part.known.cells[index] = puzzle->known.cells[index];
    }
    return part;
}

void assert_minimal_conflict(const struct mine_puzzle *puzzle, const struct mine_answer *answer,
                             oracle *judge)
{
    for (size_t omitted = 0; omitted <= answer->conflict_size; omitted++) {
        struct mine_puzzle part = only_conflict(puzzle, answer, omitted);
        assert_int_equal(is_solvable(&part, judge), omitted < answer->conflict_size);
        puzzle_free(&part);
    }
}

/* A layout is a solution if it can be marked in full. */
static void assert_solution(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    for (size_t i = 0; i < grid_area(&puzzle->known); i++)
        assert_int_not_equal(puzzle->known.cells[i], !layout->cells[i]);
    struct mine_puzzle marked = *puzzle;
    marked.known = *layout;
    assert_true(is_solvable(&marked, by_backtracking));
}

static void assert_same(const struct grid *grid, const struct grid *expected)
{
    assert_int_equal(grid->rows, expected->rows);
    assert_int_equal(grid->cols, expected->cols);
    if (expected->cells)
        assert_memory_equal(grid->cells, expected->cells, grid_area(expected));
}

static void assert_layouts(const struct mine_puzzle *puzzle, const struct mine_answer *answer,
                           const struct mine_answer *expected)
{
    const size_t area = grid_area(&puzzle->clues);
    assert_int_equal(answer->verdict, expected->verdict);
    assert_int_equal(answer->mines.cells != NULL, expected->verdict != MINE_NONE);
    assert_int_equal(answer->alternative.cells != NULL, expected->verdict == MINE_MULTIPLE);
    if (answer->mines.cells)
        assert_solution(puzzle, &answer->mines);
    if (answer->alternative.cells) {
        assert_solution(puzzle, &answer->alternative);
        assert_memory_not_equal(answer->mines.cells, answer->alternative.cells, area);
    }
    if (expected->mines.cells && puzzle->rule == MINE_CROSS &&
        !memchr(puzzle->clues.cells, MINE_UNKNOWN, area)) {
        assert_same(&answer->mines, &expected->mines);
        assert_same(&answer->alternative, &expected->alternative);
    }
}

enum mine_verdict assert_agrees(const struct mine_puzzle *puzzle, oracle *judge)
{
    struct mine_puzzle asked = *puzzle;
    asked.explain = true;
    struct mine_answer expected = judge(&asked);
    const enum mine_verdict verdict = expected.verdict;
    for (int explain = 0; explain <= puzzle->explain; explain++) {
        asked.explain = explain;
        struct mine_answer answer = mine_solve(&asked);
        assert_layouts(puzzle, &answer, &expected);
        assert_same(&answer.forced, explain ? &expected.forced : &(struct grid){0});
        if (explain && verdict == MINE_NONE)
            assert_minimal_conflict(puzzle, &answer, judge);
        else
            assert_int_equal(answer.conflict_size, 0);
        mine_answer_free(&answer);
    }
    mine_answer_free(&expected);
    return verdict;
}
