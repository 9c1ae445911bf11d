#include "oracle.h"

#include <string.h>

#include "base/alloc.h"
#include "sample.h"
#include "support/unit.h"

static bool is_solvable(const struct mine_puzzle *puzzle, oracle *judge)
{
    struct solutions solutions = judge(puzzle);
    const bool solvable = solutions.verdict != MINE_NONE;
    solutions_free(&solutions);
    return solvable;
}

static void *filled(size_t count, size_t size, int byte)
{
    return memset(alloc_array(count, size), byte, count * size);
}

static void copy_fact(const struct mine_puzzle *puzzle, struct mine_fact fact,
                      struct mine_puzzle *part)
{
    const size_t cell = fact.at.row * part->clues.cols + fact.at.col;
    if (fact.kind == MINE_FACT_CLUE)
        part->clues.cells[cell] = puzzle->clues.cells[cell];
    else if (fact.kind == MINE_FACT_KNOWN)
        part->known.cells[cell] = puzzle->known.cells[cell];
    else if (fact.kind == MINE_FACT_GIVEN)
        part->given.cells[cell] = puzzle->given.cells[cell];
    else if (fact.kind == MINE_FACT_ROW_TOTAL && puzzle->row_totals)
        part->row_totals[fact.index] = puzzle->row_totals[fact.index];
    else if (fact.kind == MINE_FACT_COL_TOTAL && puzzle->col_totals)
        part->col_totals[fact.index] = puzzle->col_totals[fact.index];
    else if (fact.kind == MINE_FACT_TOTAL)
        part->has_total = puzzle->has_total;
    else {
        const struct mine_group group = puzzle->groups[fact.index];
        add_group(part, puzzle->group_cells + group.first, group.count, group.least, group.most);
    }
}

void assert_minimal_conflict(const struct mine_puzzle *puzzle, const struct mine_facts *conflict,
                             oracle *judge)
{
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols;
    const struct grid blank = {rows, cols, filled(rows, cols, MINE_UNKNOWN)};
    for (size_t omitted = 0; omitted <= conflict->count; omitted++) {
        struct mine_puzzle part = {puzzle->geometry, grid_copy(&blank), grid_copy(&blank),
                                   grid_copy(&blank), .total = puzzle->total};
        part.row_totals = puzzle->row_totals ? filled(rows, sizeof(size_t), 0xff) : NULL;
        part.col_totals = puzzle->col_totals ? filled(cols, sizeof(size_t), 0xff) : NULL;
        for (size_t i = 0; i < conflict->count; i++)
            if (i != omitted)
                copy_fact(puzzle, conflict->items[i], &part);
        assert_int_equal(is_solvable(&part, judge), omitted < conflict->count);
        puzzle_free(&part);
    }
    free(blank.cells);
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

static void assert_layouts(const struct mine_puzzle *puzzle, const struct solutions *answer,
                           const struct solutions *expected)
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
    if (expected->mines.cells && geometry_is_plain(&puzzle->geometry, MINE_CROSS) &&
        !memchr(puzzle->clues.cells, MINE_UNKNOWN, area)) {
        assert_same(&answer->mines, &expected->mines);
        assert_same(&answer->alternative, &expected->alternative);
    }
}

static struct mine_answer solved(const struct mine_puzzle *puzzle, bool explain)
{
    return mine_solve(puzzle, &(struct mine_request){.explain = explain},
                      &(struct context){.budget = {512 * MEGABYTE, 10, 1}});
}

struct mine_answer explained(const struct mine_puzzle *puzzle)
{
    return solved(puzzle, true);
}

static enum mine_verdict compare(const struct mine_puzzle *puzzle, oracle *judge, bool explain_too)
{
    struct solutions expected = judge(puzzle);
    const enum mine_verdict verdict = expected.verdict;
    for (int explain = 0; explain <= explain_too; explain++) {
        struct mine_answer answer = solved(puzzle, explain);
        assert_layouts(puzzle, &answer.solutions, &expected);
        assert_same(&answer.solutions.forced, explain ? &expected.forced : &(struct grid){0});
        if (explain && verdict == MINE_NONE)
            assert_minimal_conflict(puzzle, &answer.conflict,
                                    judge == by_direct_clauses ? one_by_direct_clauses : judge);
        else
            assert_null(answer.conflict.items);
        mine_answer_free(&answer);
    }
    solutions_free(&expected);
    return verdict;
}

enum mine_verdict assert_verdict_agrees(const struct mine_puzzle *puzzle, oracle *judge)
{
    return compare(puzzle, judge, false);
}

enum mine_verdict assert_agrees(const struct mine_puzzle *puzzle, oracle *judge)
{
    return compare(puzzle, judge, true);
}
