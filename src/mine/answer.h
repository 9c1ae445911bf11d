/* Builds an answer from solutions as a method finds them. Start from the zero value. */
#pragma once

#include "mine/mine.h"

/* Takes over a solution that differs from the earlier ones. The first two go into the answer. With
 * `explain`, the cells in which it differs from the first are no longer forced. */
void answer_add(struct mine_answer *answer, struct grid layout, bool explain);
