#include "rook/modular/primes.h"

#include <assert.h>
#include <math.h>

#include "base/alloc.h"

enum { WINDOW = 1024, LARGEST_DIVISOR = 1 << PRIME_BITS / 2 };

size_t primes_batches_for(double bits)
{
    return (size_t)ceil((bits + 2) / (RNS_LANES * (PRIME_BITS - 0.01)));
}

uint32_t primes_inverse(uint64_t number, uint32_t prime)
{
    int32_t a = (int32_t)prime, b = (int32_t)(number % prime), x = 0, y = 1;
    assert(b);
    while (b > 1) {
        const int32_t rest = a % b, next = x - a / b * y;
        a = b, b = rest, x = y, y = next;
    }
    return (uint32_t)(y < 0 ? y + (int32_t)prime : y);
}

/* Sieves the odd numbers below the last of the `count` values, until there are `wanted`. */
static void find_primes(uint32_t *values, size_t count, size_t wanted)
{
    uint32_t top = count ? values[count - 1] - 2 : (1 << PRIME_BITS) - 1;
    for (; count < wanted; top -= 2 * WINDOW) {
        bool composite[WINDOW] = {false}; /* of top - 2 i */
        for (uint32_t divisor = 3; divisor < LARGEST_DIVISOR; divisor += 2) {
            const uint32_t rest = top % divisor;
            for (uint32_t i = (rest % 2 ? rest + divisor : rest) / 2; i < WINDOW; i += divisor)
                composite[i] = true;
        }
        for (uint32_t i = 0; i < WINDOW && count < wanted; i++)
            if (!composite[i])
                values[count++] = top - 2 * i;
    }
}

void primes_extend(struct primes *primes, size_t batches)
{
    if (batches <= primes->batches)
        return;
    const size_t known = primes->batches * RNS_LANES, count = batches * RNS_LANES;
    primes->values = alloc_resize(primes->values, count, sizeof *primes->values);
    primes->inverses = alloc_resize(primes->inverses, count, sizeof *primes->inverses);
    find_primes(primes->values, known, count);
    mpz_t product;
    mpz_init_set_ui(product, 1);
    for (size_t i = 0; i < count; i++) {
        const uint32_t prime = primes->values[i];
        if (i >= known)
            primes->inverses[i] = primes_inverse(mpz_fdiv_ui(product, prime), prime);
        mpz_mul_ui(product, product, prime);
    }
    mpz_clear(product);
    free(primes->batch);
    primes->batch = alloc_aligned(batches, sizeof *primes->batch);
    for (size_t i = 0; i < batches; i++)
        rns_prepare(&primes->batch[i], primes->values + i * RNS_LANES);
    primes->batches = batches;
}

void primes_free(struct primes *primes)
{
    free(primes->values);
    free(primes->inverses);
    free(primes->batch);
}

/* Garner's method, with digits of either sign. */
double primes_recover(mpz_t number, double bits, const struct primes *primes, size_t batches,
                      const rns *residues, const rns *live)
{
    mpz_t product;
    mpz_init_set_ui(product, 1);
    mpz_set_ui(number, 0);
    double missing = bits + 1;
    bool skipped = false;
    for (size_t i = 0; i < batches * RNS_LANES && missing > 0; i++) {
        if (live[i / RNS_LANES].at[i % RNS_LANES] == 0) {
            skipped = true;
            continue;
        }
        const uint32_t prime = primes->values[i];
        const int64_t inverse =
            skipped ? primes_inverse(mpz_fdiv_ui(product, prime), prime) : primes->inverses[i];
        const int64_t gap = (int64_t)residues[i / RNS_LANES].at[i % RNS_LANES] -
                            (int64_t)mpz_fdiv_ui(number, prime);
        int64_t digit = gap * inverse % prime;
        digit -= 2 * digit / prime * prime;
        (digit < 0 ? mpz_submul_ui : mpz_addmul_ui)(number, product, (unsigned long)llabs(digit));
        mpz_mul_ui(product, product, prime);
        missing = bits + 2 - (double)mpz_sizeinbase(product, 2);
    }
    mpz_clear(product);
    return fmax(missing, 0);
}
