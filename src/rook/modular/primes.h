/* The primes that fill the lanes, batch after batch, and the way back to a whole number. */
#pragma once

#include "rook/modular/rns.h"
#include "rook/moduli.h"

/* The most bits that a result may have. Their primes are all above 2^24.8. */
#define PRIMES_MAX_BITS 4e6

/* The largest primes below 2^PRIME_BITS, downwards. Start from the zero value, and extend it. */
struct primes {
    size_t batches;
    struct moduli moduli;
    struct prime_batch *batch;
};

/* About how many batches hold so many bits. */
size_t primes_batches_for(double bits);

void primes_extend(struct primes *primes, size_t batches);
void primes_free(struct primes *primes);

/* Finds the number below 2^bits in size that has these residues in the first `batches`. Only lanes
 * that are not 0 in `live` count. Returns how many bits they fall short by: 0 on success. */
double primes_recover(mpz_t number, double bits, const struct primes *primes, size_t batches,
                      const rns *remainders, const rns *live);
