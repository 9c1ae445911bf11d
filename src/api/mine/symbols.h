/* How answers write the cells of mine grids; see json_put_grid(). */
#pragma once

#include "mine/field/minefield.h"

_Static_assert(MINE_UNKNOWN == GRID_SYMBOLS - 1 && MINE_PRESENT == 1, "the symbols follow these");

#define CLUE_SYMBOLS "0123456789??????"
#define MINE_SYMBOLS ".*??????????????"
