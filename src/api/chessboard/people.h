/* A board in its users' terms: its cells, the names of its lines, and the pairs that are barred. */
#pragma once

#include "api/subject.h"

/* Reads `board`, `cells` or names alone into `reader->input`, or a contest file into `contest`. The
 * board is left without its `holes`, the pairs in `apart`, and under `people` or `min_cycle` each
 * person's own cell. With either of those two, it sets `own_col`. */
bool people_read_board(struct call *call, struct reader *reader, struct contest *contest);

/* A placed piece: {"row", "col"}, with "row_name" and "col_name" where there are names. */
void people_put_piece(struct buffer *out, const struct input *input, struct cell piece);
