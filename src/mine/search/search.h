/* The complete search, for any facts. The folder's public header. */
#pragma once

#include "mine/field/gauge.h"
#include "mine/search/solutions.h"

/* Runs until the goal is proved. The field may be in any state, and is left in another. The result
 * depends on the field alone. */
struct solutions search_solve(struct minefield *field, enum goal goal, struct gauge *gauge);

/* Whether there is any layout; otherwise as above. If there is none, `trouble` is set to a fact or
 * a mark near where that showed, or to 0 if it showed in sums over the whole field. `start` is
 * NULL, or a layout that meets all but the total. */
bool search_is_solvable(struct minefield *field, const struct grid *start, fact_id *trouble);
