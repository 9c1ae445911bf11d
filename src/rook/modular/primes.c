#include "rook/modular/primes.h"

#include <math.h>

#include "base/alloc.h"

enum { WINDOW = 1024 };

size_t primes_batches_for(double bits)
{
    return (size_t)ceil((bits + 2) / (RNS_LANES * (PRIME_BITS - 0.01)));
}

/* Sieves the odd numbers below the last prime, until there are `wanted`. */
static void find_primes(struct moduli *primes, size_t wanted)
{
    uint32_t top =
        primes->count ? (uint32_t)primes->values[primes->count - 1] - 2 : (1 << PRIME_BITS) - 1;
    for (; primes->count < wanted; top -= 2 * WINDOW) {
        bool composite[WINDOW] = {false}; /* of top - 2 i */
        for (uint32_t divisor = 3; divisor * divisor <= top; divisor += 2) {
            const uint32_t rest = top % divisor;
            for (uint32_t i = (rest % 2 ? rest + divisor : rest) / 2; i < WINDOW; i += divisor)
                composite[i] = true;
        }
        for (uint32_t i = 0; i < WINDOW && primes->count < wanted; i++)
            if (!composite[i])
                moduli_add(primes, top - 2 * i);
    }
}

void primes_extend(struct primes *primes, size_t batches)
{
    if (batches <= primes->batches)
        return;
    if (!primes->batches)
        mpz_init_set_ui(primes->moduli.product, 1);
    find_primes(&primes->moduli, batches * RNS_LANES);
    free(primes->batch);
    primes->batch = alloc_aligned(batches, sizeof *primes->batch);
    for (size_t i = 0; i < batches; i++)
        rns_prepare(&primes->batch[i], primes->moduli.values + i * RNS_LANES);
    primes->batches = batches;
}

void primes_free(struct primes *primes)
{
    moduli_free(&primes->moduli);
    free(primes->batch);
}

double primes_recover(mpz_t number, double bits, const struct primes *primes, size_t batches,
                      const rns *remainders, const rns *live)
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
        const uint64_t prime = primes->moduli.values[i];
        const uint64_t inverse =
            skipped ? inverse_modulo(product, prime) : primes->moduli.inverses[i];
        const double residue = remainders[i / RNS_LANES].at[i % RNS_LANES] + (double)prime;
        garner_step(number, product, prime, inverse, (uint64_t)residue);
        missing = bits + 2 - (double)mpz_sizeinbase(product, 2);
    }
    mpz_clear(product);
    return fmax(missing, 0);
}
