/* Minimal unsatisfiable subsets of a field's facts, marks and total. The folder's public header. */
#pragma once

#include "mine/field/gauge.h"
#include "mine/field/region.h"

/* One for a field that has no layout, and in which every cell is open. It leaves the total out if
 * the rest has no layout either. */
struct ids conflict_find(const struct minefield *field, struct gauge *gauge);

/* Cuts `facts`, which has none twice, down to one, or returns false if they have a layout. It tries
 * to do without the last ones first. Closed cells of the region's field keep their values, and the
 * region is scratch space. For clues and marks the cost depends on them alone; the total or a
 * longer fact makes it about one search of the field for each fact that stays. */
bool conflict_minimise(struct region *region, struct ids *facts);
