#include "mine/linear/linear.h"

#include <string.h>

/* A `cross` grid has at most four layouts, which other facts only filter. A `square` grid may have
 * countless, and only its marks and its total fit the lattice. */
bool linear_applies(const struct mine_puzzle *puzzle)
{
    return (geometry_is_plain(&puzzle->geometry, MINE_CROSS) ||
            (geometry_is_plain(&puzzle->geometry, MINE_SQUARE) && puzzle_has_only_clues(puzzle))) &&
           !memchr(puzzle->clues.cells, MINE_UNKNOWN, grid_area(&puzzle->clues));
}
