#include "mine/mine.h"

#include <stdlib.h>

#include "mine/cross.h"
#include "mine/layout.h"

struct mine_answer mine_solve(const struct mine_puzzle *puzzle, const struct budget *budget)
{
    (void)budget;
    struct mine_answer answer = cross_solve(puzzle);
    if (answer.mines.cells && !layout_solves(puzzle, &answer.mines))
        abort();
    if (answer.alternative.cells && !layout_solves(puzzle, &answer.alternative))
        abort();
    return answer;
}
