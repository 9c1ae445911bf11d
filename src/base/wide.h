/* Floating point with an exponent that never overflows, for numbers that are not negative. */
#pragma once

#include <gmp.h>
#include <math.h>

/* mantissa * 2^exponent, with a mantissa from 1/2 to 1. The zero value is 0. */
struct wide {
    double mantissa;
    long exponent;
};

/* number * 2^exponent */
static inline struct wide wide_of(double number, long exponent)
{
    int own;
    const double mantissa = frexp(number, &own);
    return (struct wide){mantissa, exponent + own};
}

static inline struct wide wide_of_count(const mpz_t count)
{
    struct wide wide;
    wide.mantissa = mpz_get_d_2exp(&wide.exponent, count);
    return wide;
}

static inline struct wide wide_exp2(double power)
{
    return wide_of(exp2(power - floor(power)), (long)floor(power));
}

static inline double wide_to_double(struct wide a)
{
    return scalbln(a.mantissa, a.exponent);
}

static inline double wide_log(struct wide a)
{
    return log(a.mantissa) + (double)a.exponent * M_LN2;
}

static inline struct wide wide_times(struct wide a, struct wide b)
{
    return wide_of(a.mantissa * b.mantissa, a.exponent + b.exponent);
}

static inline struct wide wide_over(struct wide a, struct wide b)
{
    return wide_of(a.mantissa / b.mantissa, a.exponent - b.exponent);
}

static inline struct wide wide_plus(struct wide a, struct wide b)
{
    if (a.mantissa == 0 || b.mantissa == 0)
        return a.mantissa == 0 ? b : a;
    const long top = a.exponent > b.exponent ? a.exponent : b.exponent;
    return wide_of(scalbln(a.mantissa, a.exponent - top) + scalbln(b.mantissa, b.exponent - top),
                   top);
}
