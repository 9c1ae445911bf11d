/* The fields `row_capacity` and `col_capacity`. */
#pragma once

#include "api/call.h"
#include "rook/rook.h"

/* Sets `*capacity` to that of each row and then each column, or to NULL if all are 1. The caller
 * frees it in any case. It needs the call's body. */
bool capacity_read(struct call *call, const struct matrix *board, uint32_t **capacity);

/* Puts them into a request, which borrows them, or refuses a field that does not go with them. */
bool capacity_apply(struct call *call, const struct matrix *board, const uint32_t *capacity,
                    struct value k, struct rook_request *request);
