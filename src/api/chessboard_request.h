/* What a request to /chessboard asks for. */
#pragma once

#include "api/json.h"
#include "base/grid.h"

struct chessboard_request {
    struct grid board;
    bool has_k, example;
    size_t k; /* any value */
};

/* The caller frees the zeroed request's board in any case. */
bool chessboard_request_from_json(const cJSON *object, struct chessboard_request *request,
                                  struct problem *problem);
