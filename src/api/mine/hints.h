/* The questions of a player: `hint`, `steps`, `grade`, `difficulty`, `mistakes` and `guess`. */
#pragma once

#include "api/call.h"
#include "mine/mine.h"

/* Fills a zeroed request, or refuses fields that cannot work on the puzzle. */
bool hints_read(struct call *call, const struct mine_puzzle *puzzle, struct help_request *request);

/* Adds the answers to those that were asked. */
void hints_write(struct call *call, const struct mine_answer *answer);
