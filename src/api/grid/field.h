/* A grid in a JSON field: an array of rows, or one string of lines. */
#pragma once

#include "api/fields.h"
#include "api/grid/alphabet.h"

/* Reads a field that must be there into a new grid, which may be empty. */
bool field_to_grid(struct field field, const struct alphabet *alphabet, struct grid *grid,
                   struct problem *problem);
