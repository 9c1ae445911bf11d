/* A board of a given size, as a JSON list of its usable cells or of its holes. */
#pragma once

#include "input/json.h"
#include "input/reader.h"

/* An item is [row, col], and under weights [row, col, weight]. A row or a column is a number, or
 * one of the names in `reader->input`. */

/* Fills `reader->input.cells`. With no list, every cell is usable. */
bool listed_read_cells(struct reader *reader, const cJSON *list, struct cell size);

/* Bars cells of `reader->input.cells`, and leaves matrix_compact() to the caller. */
bool listed_bar_holes(struct reader *reader, const cJSON *list);
