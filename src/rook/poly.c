#include "rook/poly.h"

#include "base/alloc.h"
#include "base/util.h"
#include "rook/numbers.h"

/* With fewer terms than this in a factor or in the result, the schoolbook product is quicker. */
enum { KRONECKER_TERMS = 16 };

mpz_t *poly_new(size_t size)
{
    mpz_t *poly = alloc_array(size, sizeof *poly);
    for (size_t k = 0; k < size; k++)
        mpz_init(poly[k]);
    return poly;
}

void poly_free(mpz_t *poly, size_t size)
{
    for (size_t k = 0; k < size; k++)
        mpz_clear(poly[k]);
    free(poly);
}

static size_t most_limbs(mpz_t *poly, size_t size)
{
    size_t most = 0;
    for (size_t k = 0; k < size; k++)
        most = max_size(most, mpz_size(poly[k]));
    return most;
}

/* The coefficients side by side, `slot` limbs each. */
static mp_limb_t *pack(mpz_t *poly, size_t size, size_t slot)
{
    mp_limb_t *limbs = alloc_zeroed(size * slot, sizeof *limbs);
    for (size_t k = 0; k < size; k++)
        mpn_copyi(limbs + k * slot, mpz_limbs_read(poly[k]), (mp_size_t)mpz_size(poly[k]));
    return limbs;
}

/* Kronecker substitution: one product of two long integers, for a_size >= b_size. */
static void multiply_packed(mpz_t *product, size_t lo, size_t hi, mpz_t *a, size_t a_size, mpz_t *b,
                            size_t b_size)
{
    const size_t slot = most_limbs(a, a_size) + most_limbs(b, b_size) + 1;
    mp_limb_t *x = pack(a, a_size, slot), *y = pack(b, b_size, slot);
    mp_limb_t *z = alloc_array((a_size + b_size) * slot, sizeof *z);
    mpn_mul(z, x, (mp_size_t)(a_size * slot), y, (mp_size_t)(b_size * slot));
    free(x);
    free(y);
    for (size_t k = lo; k <= hi && k < a_size + b_size; k++) {
        mpz_t view;
        mpz_set(product[k], mpz_roinit_n(view, z + k * slot, (mp_size_t)slot));
    }
    free(z);
}

void poly_multiply(mpz_t *product, size_t lo, size_t hi, mpz_t *a, size_t a_size, mpz_t *b,
                   size_t b_size)
{
    if (a_size < b_size)
        poly_multiply(product, lo, hi, b, b_size, a, a_size);
    else if (min_size(b_size, hi - lo + 1) >= KRONECKER_TERMS)
        multiply_packed(product, lo, hi, a, a_size, b, b_size);
    else
        for (size_t k = lo; k <= hi; k++)
            for (size_t j = excess(k + 1, a_size); j <= k && j < b_size; j++)
                mpz_addmul(product[k], a[k - j], b[j]);
}
