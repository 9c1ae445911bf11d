/* Finds the sets of columns whose product in Ryser's formula is not 0, and lays out their factors.
 * A block is all sets of the low columns with one set of the others. A batch is all sets of the low
 * and middle columns with one set of the rest. */
#pragma once

#include "rook/bits.h"
#include "rook/dense/permanent.h"
#include "rook/kernel.h"

enum {
    LOW_COLS = SQUARE_MIN_SIDE,
    MIDDLE_COLS = 5,
    BATCH_COLS = LOW_COLS + MIDDLE_COLS,
    SIEVE_BLOCK = 1 << LOW_COLS,
    BLOCKS = 1 << MIDDLE_COLS,
    TAKE = 3, /* sets listed from a word at a time; 2 and 4 were each slower on some boards */

    /* Factors lie in slots, of which each WORD_SLOTS multiply to a word below 2^PRODUCT_BITS. */
    SLOTS = 32, /* in a vector */
    WORD_SLOTS = 16,
    PRODUCT_BITS = 56,
    MAX_WORDS = 8, /* as any eight factors fit one */
    MAX_VECTORS = MAX_WORDS * WORD_SLOTS / SLOTS,
};

/* Parts of factors, modulo 256. A whole factor is an int8_t. */
typedef uint8_t factors __attribute__((vector_size(SLOTS)));

struct sieve {
    size_t side, rows, batches;
    size_t words;                /* at least two */
    factors (*low)[SIEVE_BLOCK]; /* [vector]: what each set of the low columns gives */

    /* The rest is the sieve's own. */
    union block_bits *equal;       /* [row][value <= span]: where low[] has that value */
    size_t span;                   /* a row's part in low[] is below it */
    uint8_t slot[SQUARE_MAX_SIDE]; /* of each row */
    factors column[MAX_VECTORS][SQUARE_MAX_SIDE], start[MAX_VECTORS];
};

/* The signed product of set i is that of all slots of low[][i % SIEVE_BLOCK] + high[][i /
 * SIEVE_BLOCK]. */
struct sieve_batch {
    factors high[MAX_VECTORS][BLOCKS];
    uint16_t sets[BLOCKS * SIEVE_BLOCK + TAKE]; /* whose product is not 0, in no order */
    size_t count;
};

static inline size_t sieve_vectors(size_t words)
{
    return (words * WORD_SLOTS + SLOTS - 1) / SLOTS;
}

/* For the product over the first `rows` rows. */
struct sieve *sieve_new(const struct square *square, size_t rows);
void sieve_free(struct sieve *sieve);

/* The bits of `index`, which is below sieve->batches, are the columns from BATCH_COLS on. */
void sieve_sift(const struct sieve *sieve, size_t index, struct sieve_batch *batch);

/* The most that the sizes of a row's entries may add up to. */
enum { OFFSETS_MAX_ROW = 2 * INT8_MAX };

/* Gives each of the first `rows` rows an offset, such that for most sets of columns some row's sum
 * plus its offset is 0. No such sum plus offset is above INT8_MAX in size. */
void offsets_choose(const struct square *square, size_t rows, int64_t *offsets);
