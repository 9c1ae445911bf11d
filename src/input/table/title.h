/* Lines of words above a grid. */
#pragma once

#include "input/reader.h"
#include "input/row.h"

#define TITLE_NOTE "Text above the grid was skipped as a title."

/* Bounds the search for what follows them, which may look at every row. */
enum { MOST_TITLES = 16 };

/* If a title above clues states their total, as "Mines: 10" does, puts it in `reader->input`. Any
 * other words on its line get a note. */
bool title_read_total(struct reader *reader, struct span line);

/* Whether the line is no row, but has a word, or is a comment, a prompt or "A =". */
bool title_is_prose(const struct alphabet *alphabet, struct span line);

/* Whether it is packed or separated as a row that was read is, and has its `cols` cells. */
bool title_is_shaped_as(struct span line, const struct sheet_row *row, size_t cols);
