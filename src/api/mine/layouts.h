/* The questions about all layouts: `count`, `probabilities`, `samples` and `list`. */
#pragma once

#include "api/call.h"
#include "mine/mine.h"

/* Adds those that were asked to the request, and names cheaper ones in case a limit is met. */
void answer_ask_layouts(struct call *call, const struct mine_puzzle *puzzle,
                        struct mine_request *request);

/* Adds their answers, or refuses a puzzle that was too wide, or more layouts than can be written.
 */
bool answer_put_layouts(struct call *call, const struct mine_puzzle *puzzle,
                        struct mine_answer *answer);
