#include "mine/mine.h"

#include <stdlib.h>
#include <string.h>

#include "mine/conflict/conflict.h"
#include "mine/layout.h"
#include "mine/linear/cross.h"
#include "mine/linear/square.h"
#include "mine/search.h"

static struct mine_answer solve_by_best_method(const struct mine_puzzle *puzzle)
{
    if (puzzle->rule == MINE_MINESWEEPER ||
        memchr(puzzle->clues.cells, MINE_UNKNOWN, grid_area(&puzzle->clues)))
        return search_solve(puzzle);
    return puzzle->rule == MINE_CROSS ? cross_solve(puzzle) : square_solve(puzzle);
}

/* A crash costs one request; a wrong layout would be believed. */
static void check(const struct mine_puzzle *puzzle, const struct grid *layout)
{
    if (layout->cells && !layout_solves(puzzle, layout))
        abort();
}

struct mine_answer mine_solve(const struct mine_puzzle *puzzle)
{
    struct mine_answer answer = solve_by_best_method(puzzle);
    check(puzzle, &answer.mines);
    check(puzzle, &answer.alternative);
    if (puzzle->explain && answer.verdict == MINE_NONE)
        conflict_explain(puzzle, &answer);
    return answer;
}
