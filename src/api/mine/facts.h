/* Facts of a puzzle, as `conflict` and `because` list them. */
#pragma once

#include "base/json_writer.h"
#include "mine/geometry/puzzle.h"

void answer_put_facts(struct buffer *out, const char *name, const struct mine_facts *facts);
