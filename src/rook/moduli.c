#include "rook/moduli.h"

#include <assert.h>

#include "base/alloc.h"
#include "base/numbers.h"

enum { LEAST_FACTOR = 64 };

/* Euclid's extended algorithm. */
uint64_t inverse_modulo(const mpz_t number, uint64_t modulus)
{
    int64_t a = (int64_t)modulus, b = (int64_t)mpz_fdiv_ui(number, modulus), x = 0, y = 1;
    while (b > 1) {
        const int64_t rest = a % b, next = x - a / b * y;
        a = b, b = rest, x = y, y = next;
    }
    assert(b == 1);
    return (uint64_t)(y < 0 ? y + (int64_t)modulus : y);
}

void moduli_add(struct moduli *moduli, uint64_t value)
{
    size_t room = moduli->room;
    moduli->values = alloc_grow(moduli->values, &room, moduli->count + 1, sizeof value);
    moduli->inverses = alloc_grow(moduli->inverses, &moduli->room, moduli->count + 1, sizeof value);
    moduli->values[moduli->count] = value;
    moduli->inverses[moduli->count++] = inverse_modulo(moduli->product, value);
    mpz_mul_ui(moduli->product, moduli->product, value);
}

struct moduli moduli_new(double bits, unsigned width, size_t batch)
{
    struct moduli moduli = {0};
    mpz_t small_primes;
    mpz_init(small_primes);
    mpz_primorial_ui(small_primes, LEAST_FACTOR);
    mpz_init_set_ui(moduli.product, 1);
    for (uint64_t odd = ((uint64_t)1 << width) - 1; bits > 0 || moduli.count % batch; odd -= 2)
        if (mpz_gcd_ui(NULL, small_primes, odd) == 1 &&
            mpz_gcd_ui(NULL, moduli.product, odd) == 1) {
            moduli_add(&moduli, odd);
            bits -= log2((double)odd);
        }
    mpz_clear(small_primes);
    return moduli;
}

void moduli_free(struct moduli *moduli)
{
    free(moduli->values);
    free(moduli->inverses);
    mpz_clear(moduli->product);
}

void garner_step(mpz_t number, mpz_t product, uint64_t modulus, uint64_t inverse, uint64_t residue)
{
    const uint128 gap = (uint128)residue + modulus - mpz_fdiv_ui(number, modulus);
    const uint64_t digit = (uint64_t)(gap * inverse % modulus);
    if (digit > modulus / 2)
        mpz_submul_ui(number, product, modulus - digit);
    else
        mpz_addmul_ui(number, product, digit);
    mpz_mul_ui(product, product, modulus);
}

void moduli_recover(mpz_t number, const struct moduli *moduli, const uint64_t *residues)
{
    mpz_t product;
    mpz_init2(product, (mpz_size(moduli->product) + 1) * GMP_NUMB_BITS);
    mpz_set_ui(product, 1);
    mpz_set_ui(number, 0);
    for (size_t i = 0; i < moduli->count; i++)
        garner_step(number, product, moduli->values[i], moduli->inverses[i], residues[i]);
    if (mpz_sgn(number) < 0)
        mpz_add(number, number, product);
    mpz_clear(product);
}

void moduli_divide(mpz_t *numbers, size_t count, const mpz_t divisor, const struct moduli *moduli)
{
    mpz_t inverse;
    mpz_init(inverse);
    mpz_invert(inverse, divisor, moduli->product);
    for (size_t i = 0; i < count; i++) {
        mpz_mul(numbers[i], numbers[i], inverse);
        mpz_mod(numbers[i], numbers[i], moduli->product);
    }
    mpz_clear(inverse);
}
