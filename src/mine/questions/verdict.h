/* The verdict on a puzzle, by the quickest method that applies. */
#pragma once

#include "mine/field/gauge.h"
#include "mine/geometry/puzzle.h"
#include "mine/search/solutions.h"

/* Runs until the goal is proved, and checks each layout against the puzzle before returning it. The
 * result depends on the puzzle alone. For a fully clued plain `cross` grid the layouts are the
 * first two in reading order, a mine before a safe cell. */
struct solutions verdict_find(const struct mine_puzzle *puzzle, enum goal goal,
                              struct gauge *gauge);

/* A conflict from which no fact can be spared, for a puzzle that has no layout. It leaves the total
 * out if the rest has no layout either. */
struct mine_facts verdict_explain_none(const struct mine_puzzle *puzzle, struct gauge *gauge);
