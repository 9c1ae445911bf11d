/* What POST /mine and POST /mine/generate are given, read and checked. */
#pragma once

#include "api/subject.h"
#include "mine/geometry/puzzle.h"

struct mine_input {
    struct mine_puzzle puzzle; /* for a contest file, all but its clues */
    struct contest contest;
};

/* Fills a zeroed input, which the caller frees in any case. Releases the body, and adds `read` to
 * the answer if that was asked for. For a contest file the answer becomes text. */
bool mine_input_read(struct call *call, struct mine_input *input);

/* Makes a case of the contest file the puzzle. */
void mine_input_take_case(struct call *call, struct mine_input *input, size_t index);

void mine_input_free(struct mine_input *input);

/* Reads a picture of MINE_PRESENT and MINE_SAFE, which agrees with `n` and `m`, or leaves no grid
 * if there is none. Releases the body. */
bool mine_request_read_picture(struct call *call, const struct geometry *geometry,
                               struct grid *picture);
