/* Looks at every way to refill many regions at once. That moves the layout towards the total, and
 * shows cells to vary. Once each region is a whole component, it decides everything. */
#pragma once

#include "mine/explore/findings.h"

/* Uses small regions, for as long as they help. Returns whether the search is over. */
bool survey_nearby(struct findings *findings);

/* Lets the regions grow until the search is over. */
void survey_fully(struct findings *findings);
