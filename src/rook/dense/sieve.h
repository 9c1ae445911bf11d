/* Ryser's formula sums, over all sets S of columns and with alternating signs, a product that has a
 * factor for each row: the sum of its entries in S. The result is the same if an offset is added to
 * each row's factor (Bax and Franklin), and with zeros and ones good offsets put a zero into some
 * 99% of the products. A sieve of bits finds the others.
 *
 * A block is all sets of the low columns with one set of the others. A batch is all sets of the low
 * and middle columns with one set of the high ones. */
#pragma once

#include "base/numbers.h"
#include "rook/dense/permanent.h"
#include "rook/kernel.h"

enum {
    LOW_COLS = SQUARE_MIN_SIDE,
    MIDDLE_COLS = SIEVE_BATCH_COLS - LOW_COLS,
    BLOCK_SETS = 1 << LOW_COLS,
    BATCH_BLOCKS = 1 << MIDDLE_COLS,
    BATCH_SETS = 1 << SIEVE_BATCH_COLS,

    /* A set's factors are the sum of two entries of tables that stay in the fastest cache: one for
     * the columns in the first byte of its number, and one for all others. */
    FIRST_COLS = 8,
    FIRST_SETS = 1 << FIRST_COLS,
    SECOND_SETS = BATCH_SETS / FIRST_SETS,

    /* Factors lie in slots, of which each WORD_SLOTS multiply to a word below 2^PRODUCT_BITS. The
     * first slots of the first two words hold the term's sign, and slots without a row hold 1. */
    WORD_SLOTS = 16,
    SIGN_WORDS = 2,
    PRODUCT_BITS = 56,
    MAX_WORDS = 8, /* as any eight factors fit one */
    MAX_SLOTS = MAX_WORDS * WORD_SLOTS,
};

/* What some columns add to the factors of one word, modulo 256. A whole factor is an int8_t. */
typedef uint8_t factors __attribute__((vector_size(WORD_SLOTS)));

/* The order of the lines and the offsets, chosen so that many products have a zero. */
struct arrangement {
    struct square square; /* in this order */
    uint8_t row_of[SQUARE_MAX_SIDE],
        col_of[SQUARE_MAX_SIDE];      /* each line's place as it was given */
    int64_t offsets[SQUARE_MAX_SIDE]; /* no row's factor is above INT8_MAX in size */

    /* These first rows have no entry in the low columns, so a zero there rules out a whole block.
     */
    size_t constant_rows;
};

void arrange(struct arrangement *arrangement, const struct square *square);

/* Positions of the bits of a byte. */
typedef uint16_t positions __attribute__((vector_size(8 * sizeof(uint16_t))));

struct sieve {
    struct arrangement arranged;
    size_t side, words;
    uint64_t batches;
    double largest_word;           /* in size, at most */
    uint8_t slot[SQUARE_MAX_SIDE]; /* of each row */
    uint8_t used[MAX_WORDS];       /* the slots of each word that hold a sign or a row */
    factors *first;                /* [set of the first columns][word], and a spare word */

    /* The rest is the sieve's own. */
    factors *second; /* [set of a batch's other columns][word] */
    factors columns[SQUARE_MAX_SIDE][MAX_WORDS], start[MAX_WORDS];
    uint32_t (*zero_blocks)[256]; /* [constant row][its value before the middle columns] */
    union block_bits
        *equal; /* [entry[slot] + value]: the sets of low columns that give that value */
    uint32_t entry[MAX_SLOTS];
    uint8_t span[MAX_SLOTS];   /* the least value above all those */
    positions bits_of[2][256]; /* as they are, and times the bytes in an eighth of a block */
    uint8_t count_of[256];
};

/* Sets of the low and middle columns, in no order. */
struct set_list {
    uint16_t sets[BATCH_SETS + 8];
    size_t count;
};

/* The factors of set i are those of first[i % FIRST_SETS] plus those of rest[i / FIRST_SETS]. */
struct batch {
    _Alignas(64) factors rest[SECOND_SETS * MAX_WORDS]; /* [set][word] */
    struct set_list with_zeros[2];                      /* no factor is 0; exactly one is */
};

struct sieve *sieve_new(const struct square *square);
void sieve_free(struct sieve *sieve);

/* Fills in the batch whose high columns are the bits of `high_set`, and its lists of the sets with
 * up to `most_zeros` zeros, which is 0 or 1. */
void sieve_sift(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                struct batch *batch);
