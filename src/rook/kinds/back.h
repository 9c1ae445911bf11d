/* Probabilities and draws, by going back through the table of ways. */
#pragma once

#include <float.h>

#include "rook/kinds/ways.h"

/* With no more limbs than this, ways and their reciprocals are in the range of a long double. */
#define BACK_MOST_LIMBS ((LDBL_MAX_EXP - 384) / GMP_NUMB_BITS)

/* As a method's marginals() and draw(). They use the table up. */
void back_marginals(struct ways *ways, const double *mix, double *marginals);
void back_draw(struct ways *ways, struct draw *draws, size_t count);
