/* What a request to /mine asks for. */
#pragma once

#include "api/contest.h"
#include "api/json.h"
#include "mine/mine.h"

/* `query_rule` is the value of ?rule=, or NULL. The caller frees the zeroed puzzle's grids, or the
 * contest, in any case. */
bool mine_request_from_json(const cJSON *object, const char *query_rule, struct mine_puzzle *puzzle,
                            struct problem *problem);
bool mine_request_from_text(struct span text, const char *query_rule, enum mine_rule *rule,
                            struct contest *contest, struct problem *problem);
