/* Proved bounds on rook numbers, moduli that are enough for them, and the way back from residues by
 * the Chinese remainder theorem. */
#pragma once

#include <gmp.h>

#include "rook/board.h"

/* Every r_k from lo to hi is below 2 to this power in size, and on a signed board below half of it.
 * Needs lo <= hi <= both sides. O(hi - lo), but with weights it reads every cell. */
double bound_bits(const struct board *board, size_t lo, size_t hi);

/* Odd, pairwise coprime and below 2^53. */
struct moduli {
    size_t count, room;
    uint64_t *values;
    uint64_t *inverses; /* of the product of all earlier values, modulo each */
    mpz_t product;
};

/* The largest moduli below 2^width, in whole batches, until their product reaches 2^bits. They need
 * not be prime, but have no factor below 64, so that one can divide by 63! modulo them. There must
 * be enough of them: 20 <= width <= 53 and bits <= 2^width will do. */
struct moduli moduli_new(double bits, unsigned width, size_t batch);
void moduli_free(struct moduli *moduli);

/* Appends an odd modulus that is coprime to the others. */
void moduli_add(struct moduli *moduli, uint64_t value);

/* The number below the product that is residues[i] modulo values[i], for every i. */
void moduli_recover(mpz_t number, const struct moduli *moduli, const uint64_t *residues);

/* Divides each number, modulo the product, by a divisor that has only factors below 64. */
void moduli_divide(mpz_t *numbers, size_t count, const mpz_t divisor, const struct moduli *moduli);

/* One step of Garner's algorithm. `number` is the one nearest to 0 with its residue modulo
 * `product`, and stays so as that gains an odd factor `modulus`, modulo which the number is
 * `residue` and the old product has this inverse. */
void garner_step(mpz_t number, mpz_t product, uint64_t modulus, uint64_t inverse, uint64_t residue);

/* The inverse of a number that is coprime to the modulus. */
uint64_t inverse_modulo(const mpz_t number, uint64_t modulus);
