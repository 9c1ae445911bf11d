/* One count in parts, which may run anywhere and in any order. With formula.h, the folder's public
 * header. The plan is pinned: it depends on the board, the question and the number of parts, and
 * not on the context. Each request asks for a count and nothing else. */
#pragma once

#include "rook/parts/formula.h"
#include "rook/rook.h"

struct rook_part {
    uint64_t job;           /* a hash of the board, the range of k, and what each part adds up */
    struct formula formula; /* with this part's shares; the caller frees it */
};

/* Does part `index` of `parts`. The answer has no counts. It may decline as rook_solve() does. */
struct rook_answer rook_count_part(const struct matrix *matrix, const struct rook_request *request,
                                   size_t index, size_t parts, const struct context *context,
                                   struct rook_part *part);

/* The seconds of the longest part on the context's threads, and the bytes that suit it best. */
struct rook_answer rook_price_part(const struct matrix *matrix, const struct rook_request *request,
                                   size_t parts, const struct context *context);

/* A number of parts up to `most` of which each is well within the context's budget, or 0. `seconds`
 * is the estimate for the whole. It takes a small fraction of the budget to find out. */
size_t rook_parts_that_fit(const struct matrix *matrix, const struct rook_request *request,
                           double seconds, size_t most, const struct context *context);
