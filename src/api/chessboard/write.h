/* The members of an answer to POST /chessboard. */
#pragma once

#include "api/call.h"
#include "input/reader.h"
#include "rook/rook.h"

/* Adds what the request asked for to the call's open object. An interval is rounded so as to stay
 * within `tolerance`. */
void chessboard_write(struct call *call, const struct input *input,
                      const struct rook_request *request, const struct rook_answer *answer,
                      double tolerance);
