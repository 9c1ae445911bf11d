/* What POST /chessboard is given, read and checked. */
#pragma once

#include "api/subject.h"

struct chessboard_request {
    struct input input; /* the board is its `cells` */
    struct value k;     /* from its field, or from the header of one contest case */
    struct contest contest;
    uint32_t *capacity; /* of each row and then each column, or NULL if all are 1 */
};

/* Fills a zeroed request, which the caller frees in any case. Releases the body, and adds `read` to
 * the answer if that was asked for. For a contest file the answer becomes text. */
bool chessboard_request_read(struct call *call, struct chessboard_request *request);

void chessboard_request_free(struct chessboard_request *request);
