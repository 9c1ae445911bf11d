/* Arithmetic modulo a batch of eight primes at once, each in its lane: on numbers of residues, and
 * on dense views of those.
 *
 * A residue is a whole number in a double. The primes are below 2^24, and a reduced residue is at
 * most 2^23 in size, so that 64 products add up exactly, with or without fused multiplication. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RNS_LANES = 8, PRIME_BITS = 24 };

typedef double half_rns __attribute__((vector_size(4 * RNS_LANES)));
typedef union {
    double at[RNS_LANES];
    half_rns half[2];
} rns;

/* The primes of the lanes. Needs the alignment of alloc_aligned(), as numbers do. */
struct prime_batch {
    rns primes, reciprocals;
    rns exponent[PRIME_BITS]; /* the bits of each prime less 2 */
    bool has_avx2;
};

/* A view of a matrix, whose entry (i, j) is at[i * down + j * across]. */
struct view {
    rns *at;
    size_t rows, cols, down, across;
};

void rns_prepare(struct prime_batch *mod, const uint32_t *primes);

/* Reduced. */
void rns_set(rns *x, int64_t value, const struct prime_batch *mod);

/* These take and give reduced residues. The inverse of 0 is 0. */
void rns_multiply(rns *x, const rns *factor, const struct prime_batch *mod);
void rns_invert(rns *x, const struct prime_batch *mod);
void view_scale(const struct view *view, const rns *factor, const struct prime_batch *mod);

/* c -= a b. An entry of c may be a sum of 2^28 reduced residues, and ends reduced even if `a` has
 * no column. */
void view_subtract_product(const struct view *c, const struct view *a, const struct view *b,
                           const struct prime_batch *mod);

static inline void rns_add(rns *sum, const rns *term)
{
    for (int i = 0; i < RNS_LANES; i++)
        sum->at[i] += term->at[i];
}

static inline struct view view_over(rns *at, size_t rows, size_t cols)
{
    return (struct view){at, rows, cols, cols, 1};
}

static inline rns *view_at(const struct view *view, size_t row, size_t col)
{
    return view->at + row * view->down + col * view->across;
}

/* The rows from `top` up to `bottom`, in the columns from `left` up to `right`. */
static inline struct view view_part(const struct view *view, size_t top, size_t bottom, size_t left,
                                    size_t right)
{
    return (struct view){view_at(view, top, left), bottom - top, right - left, view->down,
                         view->across};
}

static inline struct view view_transposed(const struct view *view)
{
    return (struct view){view->at, view->cols, view->rows, view->across, view->down};
}

/* Fills `to` from the upper left corner of `from`. */
static inline void view_copy(const struct view *to, const struct view *from)
{
    for (size_t i = 0; i < to->rows; i++)
        for (size_t j = 0; j < to->cols; j++)
            *view_at(to, i, j) = *view_at(from, i, j);
}
