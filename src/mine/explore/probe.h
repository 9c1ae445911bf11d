/* Asks CaDiCaL, cell by cell, whether the clues allow the other value. */
#pragma once

#include "mine/explore/findings.h"

/* Leaves no cell UNDECIDED, unless the goal is reached first. Returns whether the search is over,
 * which it is unless there is a total. */
bool probe_cells(struct findings *findings);
