/* Bounds how many of some literals are true, by a totalizer: a tree of sums, each in unary. */
#pragma once

#include "mine/field/sat.h"

struct cardinality {
    int low, high;
    int conditions[2]; /* the bounds hold where these literals do; 0 always does */
    int drift;         /* as for sat_add_total() */
};

/* Takes O(count * min(high, count - low, drift)) clauses. There must be some literals, and `low`
 * must not exceed their count or `high`. A positive literal is one that the layout makes true. */
void totalizer_add(struct sat *sat, const int *literals, size_t count, struct cardinality bounds);
