/* The table of ways.h without weights, modulo eight numbers in each pass. It takes vectors and
 * threads, so it counts sooner where most states matter. But it cannot be gone back through. */
#pragma once

#include "rook/kinds/kinds.h"
#include "rook/plan.h"

/* Sets the plan's seconds and bytes. */
void modular_price(struct plan *plan, const struct kinds *kinds);

/* As a method's count(). */
void modular_count(const struct plan *plan, const struct kinds *kinds, mpz_t *counts);
