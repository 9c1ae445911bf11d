/* The fields that shape a mine board: `rule`, `wrap` and `neighbours`, the totals of lines, and
 * `groups`. What reads them needs the body, and leaves its arrays to the puzzle's owner. */
#pragma once

#include "api/call.h"
#include "mine/geometry/puzzle.h"

bool board_read_geometry(struct call *call, enum mine_rule unless_given, struct geometry *geometry);

/* Refuses a geometry that cannot have so many rows. */
bool board_check_geometry(struct call *call, const struct geometry *geometry, size_t rows);

/* For a puzzle that has its clues. */
bool board_read_totals(struct call *call, struct mine_puzzle *puzzle);
bool board_read_groups(struct call *call, struct mine_puzzle *puzzle);

/* Each adds the fields that are set to the open object, as a request would have them. */
void board_put_geometry(struct buffer *out, const struct geometry *geometry);
void board_put_totals(struct buffer *out, const struct mine_puzzle *puzzle);
void board_put_groups(struct buffer *out, const struct mine_puzzle *puzzle);
