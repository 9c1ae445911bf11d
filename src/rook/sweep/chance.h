/* Probabilities and draws. Going back through a sweep, a placement that has come to some total
 * came by each of that total's terms with a probability in proportion to the term. */
#pragma once

#include "rook/sweep/rewind.h"

/* What sweep_marginals() needs for each total of the largest stage. */
#define SWEEP_MARGINALS_BYTES (2 * sizeof(double))

/* As a method's marginals() and draw(). */
void sweep_marginals(const struct plan *plan, const struct sweep *sweep, const double *mix,
                     double *marginals);
void sweep_draw(const struct plan *plan, const struct sweep *sweep, struct draw *draws,
                size_t count);
