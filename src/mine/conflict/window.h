/* Conflicts among clues and marks, found in the smallest window that holds one. */
#pragma once

#include "mine/conflict/facts.h"

/* A minimal conflict near `centre`. The clues and marks alone must have no solution. */
struct facts window_conflict(const struct mine_puzzle *puzzle, struct cell centre);
