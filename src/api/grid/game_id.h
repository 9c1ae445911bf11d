/* A Mosaic game ID: "WxH:", then a digit for each clue and a to z for 1 to 26 hidden ones. */
#pragma once

#include "api/fields.h"

struct game_id {
    const char *field;
    size_t cols, rows;
    struct span cells; /* borrowed from the field */
};

/* Whether the field is a string that starts as an ID does. If so, fills `id`. */
bool field_to_game_id(struct field field, struct game_id *id);

/* Reads the cells into a new grid of clues, which may be empty. */
bool game_id_to_grid(struct game_id id, struct grid *grid, struct problem *problem);
