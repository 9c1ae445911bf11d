/* What POST /chessboard says when a question is past a limit, and the cheaper ones that it names. A
 * question that is sure to be answered is a fix, and one that only may be is just mentioned. */
#pragma once

#include "api/call.h"
#include "rook/rook.h"

/* Refuses a list that would not fit in memory. Otherwise it leaves the advice for a solve that may
 * be stopped, where any of its goals may be the cause. */
bool limits_admit(struct call *call, const struct matrix *board,
                  const struct rook_request *request);

/* Sets the problem for a solve that declined, and returns false. */
bool limits_refuse(struct call *call, const struct matrix *board,
                   const struct rook_request *request, const struct rook_answer *answer);
