/* A Mosaic game ID: "WxH:", then a digit for each clue and a to z for 1 to 26 hidden ones. */
#pragma once

#include "api/fields.h"

/* Whether the field is a string that starts as an ID does. */
bool field_is_game_id(struct field field);

/* Reads such a field into a new grid of clues, which may be empty. */
bool game_id_to_grid(struct field field, struct grid *grid, struct problem *problem);
