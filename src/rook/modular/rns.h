/* A residue number system: arithmetic modulo a batch of eight primes at once, each in its lane, on
 * single numbers and on views of dense matrices.
 *
 * A residue is a whole number in a double, as in modular/exact.h. A reduced one is at most about
 * 2^24 in size, so that 30 products add up exactly. */
#pragma once

#include "rook/modular/exact.h"

enum { RNS_LANES = 8, RNS_VECTORS = RNS_LANES / EXACT_LANES, PRIME_BITS = 25 };

/* A number, as its residues. Needs the alignment of alloc_aligned(). */
typedef union {
    double at[RNS_LANES];
    exact vectors[RNS_VECTORS];
} rns;

struct prime_batch {
    rns primes, reciprocals;
    rns exponent[PRIME_BITS]; /* the bits of each prime less 2 */
};

/* A view of a matrix, whose entry (i, j) is at[i * down + j * across]. */
struct view {
    rns *at;
    size_t rows, cols, down, across;
};

void rns_prepare(struct prime_batch *mod, const uint64_t *primes);

/* Reduced. */
void rns_set(rns *x, int64_t value, const struct prime_batch *mod);

/* These take and give reduced residues. The inverse of 0 is 0. */
void rns_multiply(rns *x, const rns *factor, const struct prime_batch *mod);
void rns_invert(rns *x, const struct prime_batch *mod);
void view_scale(const struct view *view, const rns *factor, const struct prime_batch *mod);

/* c -= a b. An entry of c may be a sum of 2^24 reduced residues, and ends reduced even if `a` has
 * no column. */
void view_subtract_product(const struct view *c, const struct view *a, const struct view *b,
                           const struct prime_batch *mod);

/* Adds entry (i, j) of `terms` to entry (place[rows[i]], place[cols[j]]) of `sum`, unreduced. This
 * is the extend-add of a multifrontal method. Both views have their rows in one piece. */
void view_extend_add(const struct view *sum, const struct view *terms, const uint32_t *rows,
                     const uint32_t *cols, const uint32_t *place);

KERNEL void rns_add(rns *sum, const rns *term)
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
