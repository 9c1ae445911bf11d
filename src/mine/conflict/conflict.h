/* Minimal unsatisfiable subsets of a field's facts, marks and total: conflicts from which nothing
 * can be spared. Closed cells keep their values throughout. The folder's public header. */
#pragma once

#include "mine/field/gauge.h"
#include "mine/field/region.h"

/* One for a field that has no layout. `loose` is a layout that meets all but the total, or no grid
 * if there is none, and then the conflict leaves the total out. */
struct ids conflict_find(const struct minefield *field, const struct grid *loose,
                         struct gauge *gauge);

/* Cuts `facts`, which has none twice, down to one, or returns false if they have a layout. The
 * region is scratch space on their field. Without the total, it tries to do without the last ones
 * first, and for clues and marks the cost depends on them alone. With it, the cost is that of
 * conflict_find(). */
bool conflict_minimise(struct region *region, struct ids *facts);
