/* Sums over choices of signs. With the s_j of dense/choices.h, E_k(w) is the sum, over all choices
 * of w minus signs, of the k-th elementary symmetric function of the s_j. */
#pragma once

#include "rook/moduli.h"
#include "rook/plan.h"

/* The memory for all threads. */
double signs_bytes(const struct board *board, unsigned threads);

/* Returns numbers congruent to a part of E_k(w), for the question's k and w <= k / 2, to be freed.
 * They start at signs_index(), one for each modulus. The moduli are as wide as grouping_of()
 * allows. */
uint64_t *signs_sum(const struct question *question, const struct moduli *moduli, struct part part,
                    struct effort effort);

static inline size_t signs_index(const struct question *question, const struct moduli *moduli,
                                 size_t k, size_t w)
{
    return (k * (question->hi / 2 + 1) + w) * moduli->count;
}

enum {
    GRADIENT_MODULUS_BITS = 24,
    GRADIENT_MAX_K = 63, /* a larger k would need more than 2^63 choices */
};

/* The memory for all threads, and for results of so many bits. */
double gradient_bytes(const struct board *board, size_t k, double bits, unsigned threads);

/* Sets results[cell] for the sum of coefficients[w] * E_k(w) over w <= k / 2, modulo the moduli's
 * product. Needs k > 0. */
void gradient_find(mpz_t *results, const struct board *board, size_t k, mpz_t *coefficients,
                   const struct moduli *moduli, struct effort effort);
