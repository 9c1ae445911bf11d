#include "rook/modular/rns.h"

#include <assert.h>
#include <stdlib.h>

#include "base/util.h"

enum { EXACT_PRODUCTS = 30, TILE = 3, TILE_AREA = TILE * TILE };

void rns_prepare(struct prime_batch *mod, const uint64_t *primes)
{
    for (int i = 0; i < RNS_LANES; i++) {
        assert(primes[i] >> PRIME_BITS == 0);
        mod->primes.at[i] = (double)primes[i];
        mod->reciprocals.at[i] = 1 / (double)primes[i];
        for (int bit = 0; bit < PRIME_BITS; bit++)
            mod->exponent[bit].at[i] = (double)((primes[i] - 2) >> bit & 1);
    }
}

void rns_set(rns *x, int64_t value, const struct prime_batch *mod)
{
    for (int i = 0; i < RNS_LANES; i++)
        x->at[i] = (double)value;
    for (int i = 0; i < RNS_LANES && llabs(value) >> (PRIME_BITS - 2); i++)
        x->at[i] = exact_remainder(value, (uint64_t)mod->primes.at[i]);
}

/* Reduces the v-th vector of a number. */
KERNEL void reduce(exact *x, size_t v, const struct prime_batch *mod)
{
    *x = EXACT_REDUCE_BY(*x, mod->primes.vectors[v], mod->reciprocals.vectors[v]);
}

/* By Fermat, the power p - 2. */
KERNEL void invert(rns *x, const struct prime_batch *mod)
{
    exact square[RNS_VECTORS], power[RNS_VECTORS];
    for (size_t v = 0; v < RNS_VECTORS; v++)
        square[v] = power[v] = x->vectors[v];
    for (int bit = 1; bit < PRIME_BITS; bit++)
        for (size_t v = 0; v < RNS_VECTORS; v++) {
            square[v] *= square[v];
            reduce(&square[v], v, mod);
            power[v] *= (square[v] - 1) * mod->exponent[bit].vectors[v] + 1;
            reduce(&power[v], v, mod);
        }
    for (size_t v = 0; v < RNS_VECTORS; v++)
        x->vectors[v] = power[v];
}

KERNEL_VERSIONS(invert, (rns * x, const struct prime_batch *mod), invert(x, mod))

void rns_invert(rns *x, const struct prime_batch *mod)
{
    KERNEL_PICK(invert)(x, mod);
}

KERNEL void scale(struct view view, const rns *factor, const struct prime_batch *mod)
{
    for (size_t i = 0; i < view.rows; i++)
        for (size_t j = 0; j < view.cols; j++)
            for (size_t v = 0; v < RNS_VECTORS; v++) {
                exact product = view_at(&view, i, j)->vectors[v] * factor->vectors[v];
                reduce(&product, v, mod);
                view_at(&view, i, j)->vectors[v] = product;
            }
}

KERNEL_VERSIONS(scale, (const struct view *view, const rns *factor, const struct prime_batch *mod),
                scale(*view, factor, mod))

void view_scale(const struct view *view, const rns *factor, const struct prime_batch *mod)
{
    KERNEL_PICK(scale)(view, factor, mod);
}

void rns_multiply(rns *x, const rns *factor, const struct prime_batch *mod)
{
    view_scale(&(struct view){x, 1, 1}, factor, mod);
}

KERNEL void extend_add(struct view sum, struct view terms, const uint32_t *rows,
                       const uint32_t *cols, const uint32_t *place)
{
    for (size_t i = 0; i < terms.rows; i++) {
        rns *restrict to = view_at(&sum, place[rows[i]], 0);
        const rns *from = view_at(&terms, i, 0);
        for (size_t j = 0; j < terms.cols; j++)
            for (size_t v = 0; v < RNS_VECTORS; v++)
                to[place[cols[j]]].vectors[v] += from[j].vectors[v];
    }
}

KERNEL_VERSIONS(extend_add,
                (const struct view *sum, const struct view *terms, const uint32_t *rows,
                 const uint32_t *cols, const uint32_t *place),
                extend_add(*sum, *terms, rows, cols, place))

void view_extend_add(const struct view *sum, const struct view *terms, const uint32_t *rows,
                     const uint32_t *cols, const uint32_t *place)
{
    KERNEL_PICK(extend_add)(sum, terms, rows, cols, place);
}

/* The tile of c at (row, col). Its sides are constants, so that the loops over its sums unroll and
 * keep them in registers. A square tile has room for one vector of each number at a time. */
KERNEL void subtract_tile(const struct view *c, const struct view *a, const struct view *b,
                          size_t row, size_t col, size_t height, size_t width,
                          const struct prime_batch *mod)
{
    const size_t area = height * width, vectors = area == TILE_AREA ? 1 : RNS_VECTORS;
    for (size_t first = 0; first < RNS_VECTORS; first += vectors) {
        exact sums[TILE * (TILE + 1)]; /* enough for a strip of whole numbers too */
#pragma GCC unroll 12
        for (size_t s = 0; s < vectors * area; s++)
            sums[s] =
                view_at(c, row + s % height, col + s % area / height)->vectors[first + s / area];
        for (size_t k = 0; k < a->cols; k++) {
#pragma GCC unroll 12
            for (size_t s = 0; s < vectors * area; s++)
                sums[s] -= view_at(a, row + s % height, k)->vectors[first + s / area] *
                           view_at(b, k, col + s % area / height)->vectors[first + s / area];
        }
#pragma GCC unroll 12
        for (size_t s = 0; s < vectors * area; s++)
            reduce(&sums[s], first + s / area, mod);
#pragma GCC unroll 12
        for (size_t s = 0; s < vectors * area; s++)
            view_at(c, row + s % height, col + s % area / height)->vectors[first + s / area] =
                sums[s];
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

KERNEL void subtract_product(struct view c, const struct view *a, const struct view *b,
                             const struct prime_batch *mod)
{
    size_t done = 0;
    do {
        const size_t end = min_size(a->cols, done + EXACT_PRODUCTS);
        const struct view left = view_part(a, 0, c.rows, done, end);
        const struct view right = view_part(b, done, end, 0, c.cols);
        size_t row = 0;
        for (; row + TILE <= c.rows; row += TILE)
            subtract_strip(&c, &left, &right, row, TILE, mod);
        for (; row < c.rows; row++)
            subtract_strip(&c, &left, &right, row, 1, mod);
        done = end;
    } while (done < a->cols);
}

KERNEL_VERSIONS(subtract_product,
                (const struct view *c, const struct view *a, const struct view *b,
                 const struct prime_batch *mod),
                subtract_product(*c, a, b, mod))

void view_subtract_product(const struct view *c, const struct view *a, const struct view *b,
                           const struct prime_batch *mod)
{
    KERNEL_PICK(subtract_product)(c, a, b, mod);
}
