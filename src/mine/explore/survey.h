/* Looks at every way to refill many regions at once. That moves the layout towards the total, and
 * shows cells to vary. Once each region is a whole component, it decides everything. */
#pragma once

#include "mine/explore/findings.h"

/* Each starts with small regions, doubles them when they stop helping, and returns whether the
 * search is over. They differ in where they give up: at a few cells, a wide diagram, or never. */
bool survey_nearby(struct findings *findings);
bool survey_narrow(struct findings *findings);
bool survey_fully(struct findings *findings);
