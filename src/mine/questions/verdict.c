#include "mine/questions/verdict.h"

#include "mine/conflict/conflict.h"
#include "mine/geometry/layout.h"
#include "mine/linear/linear.h"
#include "mine/search/search.h"

static struct solutions by_best_method(const struct mine_puzzle *puzzle, enum goal goal,
                                       struct gauge *gauge)
{
    if (linear_applies(puzzle))
        return puzzle->geometry.rule == MINE_CROSS ? linear_solve_cross(puzzle, goal)
                                                   : linear_solve_square(puzzle, goal);
    struct minefield field = puzzle_field(puzzle);
    const struct solutions solutions = search_solve(&field, goal, gauge);
    minefield_free(&field);
    return solutions;
}

struct solutions verdict_find(const struct mine_puzzle *puzzle, enum goal goal, struct gauge *gauge)
{
    const struct solutions solutions = by_best_method(puzzle, goal, gauge);
    layout_check(puzzle, &solutions.mines);
    layout_check(puzzle, &solutions.alternative);
    return solutions;
}

struct mine_facts verdict_explain_none(const struct mine_puzzle *puzzle, struct gauge *gauge)
{
    struct mine_puzzle without_total = *puzzle;
    without_total.has_total = false;
    struct solutions loose =
        puzzle->has_total ? verdict_find(&without_total, GOAL_LAYOUT, NULL) : (struct solutions){0};
    struct minefield field = puzzle_field(puzzle);
    const struct ids facts = conflict_find(&field, &loose.mines, gauge);
    const struct mine_facts names = puzzle_name_facts(puzzle, &field, &facts);
    free(facts.items);
    minefield_free(&field);
    solutions_free(&loose);
    return names;
}
