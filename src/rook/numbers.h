/* Small pieces of arithmetic that the methods share. */
#pragma once

#include <gmp.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#include "base/util.h"

typedef unsigned __int128 uint128;

static inline double log2_factorial(double n)
{
    return lgamma(n + 1) / M_LN2;
}

static inline double log2_binomial(double n, double k)
{
    return log2_factorial(n) - log2_factorial(k) - log2_factorial(n - k);
}

static inline void set_uint128(mpz_t target, uint128 value)
{
    mpz_import(target, 1, 1, sizeof value, 0, 0, &value);
}
