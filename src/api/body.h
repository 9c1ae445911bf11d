/* The first look at a body: its encoding, and whether it is JSON or contest text. */
#pragma once

#include "problem/problem.h"

/* Turns `body` into folded UTF-8 (see text_fold) with a NUL after its end and none before. Refuses
 * what is neither format; `grid_field` is the route's main field, for the advice. */
bool body_prepare(struct buffer *body, const char *grid_field, bool *is_json,
                  struct problem *problem);
