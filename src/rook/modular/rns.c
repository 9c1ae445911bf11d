#include "rook/modular/rns.h"

#include <assert.h>
#include <stdlib.h>

#include "base/util.h"
#include "rook/kernel.h"

enum { EXACT_PRODUCTS = 64, TILE = 3, TILE_AREA = TILE * TILE };

/* Adding this to a number below 2^51 in size rounds it to a whole one. */
#define ROUNDER 0x1.8p52

/* Defines the export `name` as the version of `name`_kernel that its parameter `mod` calls for. */
#define DISPATCH(name, parameters, arguments)   \
    CPU_AVX2 static void name##_avx2 parameters \
    {                                           \
        name##_kernel arguments;                \
    }                                           \
    static void name##_portable parameters      \
    {                                           \
        name##_kernel arguments;                \
    }                                           \
    void name parameters                        \
    {                                           \
        if (mod->has_avx2)                      \
            name##_avx2 arguments;              \
        else                                    \
            name##_portable arguments;          \
    }

void rns_prepare(struct prime_batch *mod, const uint32_t *primes)
{
    for (int i = 0; i < RNS_LANES; i++) {
        assert(primes[i] >> PRIME_BITS == 0);
        mod->primes.at[i] = primes[i];
        mod->reciprocals.at[i] = 1.0 / primes[i];
        for (int bit = 0; bit < PRIME_BITS; bit++)
            mod->exponent[bit].at[i] = (primes[i] - 2) >> bit & 1;
    }
    mod->has_avx2 = cpu_has_avx2();
}

void rns_set(rns *x, int64_t value, const struct prime_batch *mod)
{
    for (int i = 0; i < RNS_LANES; i++)
        x->at[i] = (double)value;
    for (int i = 0; i < RNS_LANES && llabs(value) >> (PRIME_BITS - 1); i++) {
        const int64_t prime = (int64_t)mod->primes.at[i], rest = value % prime;
        const int64_t reduced = rest - 2 * rest / prime * prime;
        x->at[i] = (double)reduced;
    }
}

KERNEL void reduce(half_rns *x, size_t half, const struct prime_batch *mod)
{
    *x -= (*x * mod->reciprocals.half[half] + ROUNDER - ROUNDER) * mod->primes.half[half];
}

KERNEL void rns_multiply_kernel(rns *x, const rns *factor, const struct prime_batch *mod)
{
    for (size_t half = 0; half < 2; half++) {
        x->half[half] *= factor->half[half];
        reduce(&x->half[half], half, mod);
    }
}
DISPATCH(rns_multiply, (rns * x, const rns *factor, const struct prime_batch *mod),
         (x, factor, mod))

/* By Fermat, the power p - 2. */
KERNEL void rns_invert_kernel(rns *x, const struct prime_batch *mod)
{
    half_rns square[2] = {x->half[0], x->half[1]}, power[2] = {x->half[0], x->half[1]};
    for (int bit = 1; bit < PRIME_BITS; bit++)
        for (size_t half = 0; half < 2; half++) {
            square[half] *= square[half];
            reduce(&square[half], half, mod);
            power[half] *= (square[half] - 1) * mod->exponent[bit].half[half] + 1;
            reduce(&power[half], half, mod);
        }
    x->half[0] = power[0];
    x->half[1] = power[1];
}
DISPATCH(rns_invert, (rns * x, const struct prime_batch *mod), (x, mod))

KERNEL void view_scale_kernel(const struct view *view, const rns *factor,
                              const struct prime_batch *mod)
{
    for (size_t i = 0; i < view->rows; i++)
        for (size_t j = 0; j < view->cols; j++)
            rns_multiply_kernel(view_at(view, i, j), factor, mod);
}
DISPATCH(view_scale, (const struct view *view, const rns *factor, const struct prime_batch *mod),
         (view, factor, mod))

/* The tile of c at (row, col). Its sides are constants, so that the loops over its sums unroll and
 * keep them in registers. A square tile has room for one half of each rns at a time. */
KERNEL void subtract_tile(const struct view *c, const struct view *a, const struct view *b,
                          size_t row, size_t col, size_t height, size_t width,
                          const struct prime_batch *mod)
{
    const size_t area = height * width, halves = area == TILE_AREA ? 1 : 2;
    for (size_t first = 0; first < 2; first += halves) {
        half_rns sums[TILE_AREA];
#pragma GCC unroll 9
        for (size_t s = 0; s < halves * area; s++)
            sums[s] = view_at(c, row + s % height, col + s % area / height)->half[first + s / area];
        for (size_t k = 0; k < a->cols; k++) {
#pragma GCC unroll 9
            for (size_t s = 0; s < halves * area; s++)
                sums[s] -= view_at(a, row + s % height, k)->half[first + s / area] *
                           view_at(b, k, col + s % area / height)->half[first + s / area];
        }
#pragma GCC unroll 9
        for (size_t s = 0; s < halves * area; s++)
            reduce(&sums[s], first + s / area, mod);
#pragma GCC unroll 9
        for (size_t s = 0; s < halves * area; s++)
            view_at(c, row + s % height, col + s % area / height)->half[first + s / area] = sums[s];
    }
}

KERNEL void subtract_strip(const struct view *c, const struct view *a, const struct view *b,
                           size_t row, size_t height, const struct prime_batch *mod)
{
    size_t col = 0;
    for (; col + TILE <= c->cols; col += TILE)
        subtract_tile(c, a, b, row, col, height, TILE, mod);
    for (; col < c->cols; col++)
        subtract_tile(c, a, b, row, col, height, 1, mod);
}

KERNEL void view_subtract_product_kernel(const struct view *c, const struct view *a,
                                         const struct view *b, const struct prime_batch *mod)
{
    size_t done = 0;
    do {
        const size_t end = min_size(a->cols, done + EXACT_PRODUCTS);
        const struct view left = view_part(a, 0, c->rows, done, end);
        const struct view right = view_part(b, done, end, 0, c->cols);
        size_t row = 0;
        for (; row + TILE <= c->rows; row += TILE)
            subtract_strip(c, &left, &right, row, TILE, mod);
        for (; row < c->rows; row++)
            subtract_strip(c, &left, &right, row, 1, mod);
        done = end;
    } while (done < a->cols);
}
DISPATCH(view_subtract_product,
         (const struct view *c, const struct view *a, const struct view *b,
          const struct prime_batch *mod),
         (c, a, b, mod))
