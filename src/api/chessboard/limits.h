/* What POST /chessboard says when a question is past a limit, and the cheaper ones that it names.
 */
#pragma once

#include "api/call.h"
#include "rook/rook.h"

/* Leaves the advice for a solve that may be stopped, where any of its goals may be the cause. */
void limits_advise(struct call *call, const struct matrix *board,
                   const struct rook_request *request);

/* Sets the problem for a solve that declined, and returns false. */
bool limits_refuse(struct call *call, const struct matrix *board,
                   const struct rook_request *request, const struct rook_answer *answer);
