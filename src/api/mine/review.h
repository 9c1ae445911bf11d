/* POST /mine/review: how safe each move of a game was, and whether the game needed a guess. */
#pragma once

#include "api/call.h"

bool answer_review(struct call *call);
