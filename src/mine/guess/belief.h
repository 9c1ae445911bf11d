/* Guesses a layout for clues that count whole blocks. Proves nothing. */
#pragma once

#include "mine/field/field.h"

/* Sets the open cells of `layout`, which is indexed by spot. Those that no clue counts are safe. */
void belief_guess(const struct field *field, uint8_t *layout);
