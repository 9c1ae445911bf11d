/* Small pieces of arithmetic that the solvers share. */
#pragma once

#include <gmp.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/util.h"

#if __SIZEOF_LONG__ != 8 || GMP_NUMB_BITS != 64
#error "gridsolve needs a 64-bit system: counts would be cut where a long or a limb is shorter"
#endif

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

/* The natural logarithm of a positive number of any length. */
static inline double log_of(const mpz_t number)
{
    long exponent;
    const double fraction = mpz_get_d_2exp(&exponent, number);
    return log(fraction) + (double)exponent * M_LN2;
}

/* a / b, for numbers of any length. */
static inline double ratio_of(const mpz_t a, const mpz_t b)
{
    long above, below;
    const double fraction = mpz_get_d_2exp(&above, a) / mpz_get_d_2exp(&below, b);
    return scalbln(fraction, above - below);
}

/* As mpz_limbs_finish(), for the `size` limbs from mpz_limbs_write() in two's complement. */
static inline void finish_signed(mpz_t number, mp_limb_t *limbs, size_t size)
{
    const bool is_negative = (mp_limb_signed_t)limbs[size - 1] < 0;
    if (is_negative)
        mpn_neg(limbs, limbs, (mp_size_t)size);
    mpz_limbs_finish(number, is_negative ? -(mp_size_t)size : (mp_size_t)size);
}
