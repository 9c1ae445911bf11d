/* Probabilities and draws on a peeled board. Taking the full lines off again shows how likely each
 * is to bring a rook. One that does puts it on any free line across it, all alike.
 *
 * Both functions use up `counts`, which lines_add() has filled. `core` is the core's plan. */
#pragma once

#include "rook/nested/peeling.h"

void building_draw(const struct peeling *peeling, const struct plan *plan, mpz_t *counts,
                   const struct plan *core, struct draw *draws, size_t count);

/* Runs the core's plan once for each number of rooks that it may hold. At each line it leaves out
 * the numbers of rooks whose probability is below `cutoff`. */
void building_marginals(const struct peeling *peeling, const struct plan *plan, mpz_t *counts,
                        const struct plan *core, const double *mix, double cutoff,
                        double *marginals);
