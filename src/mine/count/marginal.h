/* Probabilities as doubles that are 0 or 1 only when they are exactly that. They come from exact
 * counts by sums and products of positive numbers, so nothing cancels and errors stay near 1e-15.
 */
#pragma once

#include "base/product.h"

/* A probability that is known not to be 0, kept from rounding to it. */
static inline double above_zero(double probability)
{
    return probability > PRODUCT_LEAST ? probability : PRODUCT_LEAST;
}

/* The probability of a mine, given those of both values up to a common factor. */
static inline double marginal_of(double safe, double mine)
{
    const double marginal = mine / (safe + mine), least = 1e-300, below_one = 1 - 0x1p-53;
    return mine > 0 && marginal < least       ? least
           : safe > 0 && marginal > below_one ? below_one
                                              : marginal;
}
