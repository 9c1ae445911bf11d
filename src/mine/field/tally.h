/* Counts the mines of a whole region inside its formula. */
#pragma once

#include "mine/field/sat.h"

/* Requires `low` to `high` mines among the cells of a region that has some. To keep the formula
 * O(cells * drift), it also requires certain stretches of them to stay within `drift` mines of the
 * layout. So it may cut off solutions, unless `drift` is at least the number of cells. */
void tally_require(struct sat *sat, const struct region *region, const uint8_t *layout, int low,
                   int high, int drift);
