/* One count in parts: the fields `parts` and `part` of POST /chessboard, and /chessboard/combine.
 */
#pragma once

#include "api/call.h"
#include "rook/rook.h"

static inline bool parts_are_asked(const struct fields *fields)
{
    return fields->parts.given || fields->part.given;
}

/* Answers a request for which parts_are_asked(), or refuses what cannot go with them. `names_k` is
 * whether the whole answer would have `k`. */
bool parts_answer(struct call *call, const struct matrix *board, const struct rook_request *request,
                  bool names_k);

/* For a count that is estimated at so many seconds. If that may pass the time limit, and some
 * number of parts would not, puts that number before the call's advice. */
void parts_suggest(struct call *call, const struct matrix *board,
                   const struct rook_request *request, double seconds);

bool answer_combine(struct call *call);
