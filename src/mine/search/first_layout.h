/* The steps that look for a layout that meets every fact, whatever the total. A layout is by spot,
 * and they change only its open cells. */
#pragma once

#include "mine/field/gauge.h"
#include "mine/field/region.h"

/* Whether facts on separate cells add up to other numbers of mines than other such facts do, as the
 * totals of rows and of columns may, or than the total. CaDiCaL would take exponential time to see
 * it. */
bool sums_disagree(const struct minefield *field);

/* Whether the facts fail even with fractions of mines, as line totals do that break the Gale-Ryser
 * condition. True only with a proof, which it seeks for a while, starting from the layout. */
bool bound_refutes_facts(const struct minefield *field, const uint8_t *layout);

/* Local search, which flips one cell at a time. Returns how many facts are left unmet. */
size_t descent_improve(const struct minefield *field, uint8_t *layout);

/* Belief propagation, for a field whose stencil is the 3x3 block. It heeds no listed fact. */
void belief_guess(const struct minefield *field, uint8_t *layout);

/* These two move `region` about, and return 0, or a fact near which there is proved to be no
 * layout.
 *
 * The first refills each narrow component in which the layout misses a fact, by its decision
 * diagram. On a long, thin board a wrong guess can only be mended along the whole board, which
 * takes CaDiCaL a hundred times as long. The second meets every fact, with CaDiCaL on regions
 * around those missed. */
fact_id strip_mend(struct region *region, uint8_t *layout);
fact_id repair_layout(struct region *region, uint8_t *layout, struct gauge *gauge);
