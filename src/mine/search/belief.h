/* Guesses a layout for clues that count whole blocks. Proves nothing. */
#pragma once

#include "mine/search/board.h"

/* Sets the open cells of `layout`, which is indexed by spot, that some clue counts. */
void belief_guess(const struct board *board, uint8_t *layout);
