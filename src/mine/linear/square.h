/* Fully clued `square` grids, in linear time. */
#pragma once

#include "mine/mine.h"

/* All of the answer but its conflict. */
struct mine_answer square_solve(const struct mine_puzzle *puzzle);
