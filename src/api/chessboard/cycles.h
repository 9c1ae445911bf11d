/* The field `min_cycle`, beyond what barring each person's own cell does. */
#pragma once

#include "api/call.h"
#include "input/reader.h"
#include "rook/rook.h"

/* Puts it into a request, or refuses a field that does not go with it. */
bool cycles_apply(struct call *call, const struct input *input, struct value k,
                  struct rook_request *request);
