/* Random terms of a determinant, each with exactly its marginal. */
#pragma once

#include "rook/planar/determinant.h"

/* So many bits of primes may fail before a draw must start again. */
enum { DRAW_SPARE_BITS = 2 * PRIME_BITS };

/* All terms of the determinant are positive. `keeping` is for the work that all draws share. */
void planar_draw(const struct determinant *det, struct draw *draws, size_t count,
                 struct effort keeping, struct effort drawing);
