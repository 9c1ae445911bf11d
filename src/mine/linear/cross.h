/* Fully clued `cross` grids, in linear time. */
#pragma once

#include "mine/mine.h"

/* All of the answer but its conflict. The layouts are the first two in reading order. */
struct mine_answer cross_solve(const struct mine_puzzle *puzzle);
