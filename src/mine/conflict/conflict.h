/* Explains why a puzzle has no solution. */
#pragma once

#include "mine/mine.h"

/* Sets the answer's conflict. The puzzle must have no solution. */
void conflict_explain(const struct mine_puzzle *puzzle, struct mine_answer *answer);
