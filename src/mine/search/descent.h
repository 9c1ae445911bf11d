/* Improves a layout by flipping one cell at a time. Proves nothing. */
#pragma once

#include "mine/search/board.h"

/* Changes open cells of `layout`, which is indexed by spot, so that few clues are left unmet.
 * Returns how many. */
size_t descend(const struct board *board, uint8_t *layout);
