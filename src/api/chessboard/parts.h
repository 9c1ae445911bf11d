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

/* For a count that is refused as taking so many seconds: adds to the problem how many parts would
 * fit, if the request can be split and some number would. */
void parts_suggest(struct call *call, const struct matrix *board,
                   const struct rook_request *request, double seconds);

bool answer_combine(struct call *call);
