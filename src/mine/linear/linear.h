/* Plain `cross` and `square` grids that show every clue, in linear time. The folder's public
 * header. */
#pragma once

#include "mine/geometry/puzzle.h"
#include "mine/search/solutions.h"

/* Whether the puzzle is such a grid. It may have marks and a total, and a `cross` grid any facts.
 */
bool linear_applies(const struct mine_puzzle *puzzle);

/* The layouts of a `cross` grid are the first two in reading order. */
struct solutions linear_solve_cross(const struct mine_puzzle *puzzle, enum goal goal);
struct solutions linear_solve_square(const struct mine_puzzle *puzzle, enum goal goal);
