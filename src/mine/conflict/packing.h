/* Conflicts with the total that need no search: facts about separate cells, which together hold
 * more mines than the total, or more safe cells than it leaves. */
#pragma once

#include "mine/conflict/facts.h"

/* Whether it finds one. If so, `facts` gets a minimal set that conflicts with the total. The clues
 * and marks alone must have a solution. */
bool packing_conflict(const struct mine_puzzle *puzzle, struct facts *facts);
