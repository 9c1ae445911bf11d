/* The member `blocked`, which names the lines that keep a full placement from fitting. */
#pragma once

#include "api/call.h"
#include "input/reader.h"

/* Adds nothing if one fits. `capacity` is as blocked_find() takes it. */
void blocked_put(struct call *call, const struct input *input, const uint32_t *capacity);
