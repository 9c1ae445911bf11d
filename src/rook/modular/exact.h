/* Whole numbers and their residues in vectors of doubles, which never round while they stay below
 * 2^EXACT_BITS. Every result is right with or without fused multiplication. */
#pragma once

#include <float.h>

#include "rook/kernel.h"

_Static_assert(FLT_EVAL_METHOD == 0, "doubles must be rounded as doubles");
#ifdef __FAST_MATH__
#error "EXACT_ROUND depends on the order of its operations"
#endif

enum {
    EXACT_BITS = DBL_MANT_DIG - 1, /* one is spare, for the step that reduces */
    EXACT_LANES = VECTOR_BYTES / sizeof(double),
};

typedef double exact __attribute__((vector_size(VECTOR_BYTES)));

struct exact_modulus {
    double value, inverse;
};

KERNEL struct exact_modulus exact_modulus(uint64_t value)
{
    return (struct exact_modulus){(double)value, value ? 1 / (double)value : 0};
}

/* These are macros, as they serve vectors and single doubles alike. The first needs |x| < 2^51. The
 * others give a remainder of at most half the modulus plus 2, or x itself for the modulus 0. */
#define EXACT_ROUND(x) ((x) + 0x1.8p52 - 0x1.8p52)
#define EXACT_REDUCE_BY(x, value, inverse) ((x)-EXACT_ROUND((x) * (inverse)) * (value))
#define EXACT_REDUCE(x, modulus) EXACT_REDUCE_BY(x, (modulus).value, (modulus).inverse)

/* As EXACT_REDUCE, for any 64-bit number. */
static inline double exact_remainder(int64_t x, uint64_t modulus)
{
    const int64_t whole = (int64_t)modulus, half = whole / 2;
    if (modulus && (x > half || x < -half)) {
        x %= whole;
        x -= x > half ? whole : x < -half ? -whole : 0;
    }
    return (double)x;
}

/* The sum of the lanes. */
KERNEL double exact_total(const exact *x)
{
    double total = (*x)[0] + (*x)[1];
    for (size_t i = 2; i < EXACT_LANES; i += 2)
        total += (*x)[i] + (*x)[i + 1];
    return total;
}
