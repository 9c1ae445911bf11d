/* Ryser's formula sums, over all sets S of columns and with alternating signs, a product that has a
 * factor for each row: the sum of its entries in S. The result is the same if an offset is added to
 * each row's factor (Bax and Franklin), and with zeros and ones good offsets put a zero into some
 * 99% of the products. A sieve of bits finds the others.
 *
 * A block is all sets of the low columns with one set of the others. A batch is all sets of the low
 * and middle columns with one set of the high ones. */
#pragma once

#include "rook/dense/permanent.h"
#include "rook/kernel.h"

enum {
    LOW_COLS = SQUARE_MIN_SIDE,
    MIDDLE_COLS = SIEVE_BATCH_COLS - LOW_COLS,
    BLOCK_SETS = 1 << LOW_COLS,
    BATCH_BLOCKS = 1 << MIDDLE_COLS,
    BATCH_SETS = 1 << SIEVE_BATCH_COLS,

    /* Within a batch, a set's head is the low byte of its number and its tail the rest. Its factors
     * are the sum of theirs, from two tables that stay in the fastest cache. */
    HEAD_COLS = 8,
    HEADS = 1 << HEAD_COLS,
    TAILS = BATCH_SETS / HEADS,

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

    /* Each line's place in the square as it was given. */
    uint8_t row_of[SQUARE_MAX_SIDE], col_of[SQUARE_MAX_SIDE];

    int64_t offsets[SQUARE_MAX_SIDE]; /* no row's factor is above INT8_MAX in size */

    /* These first rows have no entry in the low columns, so their zeros rule out whole blocks. */
    size_t constant_rows;
};

void arrange(struct arrangement *arranged, const struct square *square);

/* Positions of the bits of a byte. */
typedef uint16_t positions __attribute__((vector_size(8 * sizeof(uint16_t))));

struct sieve {
    struct arrangement arranged;
    size_t side, words;
    uint64_t batches;
    double largest_word;           /* in size, at most */
    uint8_t slot[SQUARE_MAX_SIDE]; /* of each row */
    uint8_t used[MAX_WORDS];       /* the slots of each word that hold a sign or a row */
    factors *heads;                /* [head][word], and a spare word */

    /* The rest is the sieve's own. A row's value on a set is the sum of its entries there. */
    factors *tails; /* [tail][word] */
    factors columns[SQUARE_MAX_SIDE][MAX_WORDS], start[MAX_WORDS];

    /* [constant row][its value on the high columns]: the blocks in which its factor is 0. */
    uint32_t (*zero_blocks)[256];

    /* equal[entry[slot] + value] marks the sets of low columns on which the slot's row has that
     * value. Each row's values start from 0, and its `span` is the first that no set gives. */
    union block_bits *equal;
    uint32_t entry[MAX_SLOTS];
    uint8_t span[MAX_SLOTS];

    /* For each byte, the positions of its bits, those times 16, and their number. */
    positions bits_of[2][256];
    uint8_t count_of[256];
};

/* Sets of the low and middle columns, in no order. */
struct set_list {
    uint16_t sets[BATCH_SETS + 8];
    size_t count;
};

struct batch {
    _Alignas(64) factors tails[TAILS * MAX_WORDS]; /* [tail][word], with the high columns added */
    struct set_list with_zeros[2];                 /* no factor is 0; exactly one is */
};

struct sieve *sieve_new(const struct square *square);
void sieve_free(struct sieve *sieve);

/* Fills in the batch whose high columns are the bits of `high_set`, and its lists of the sets with
 * up to `most_zeros` zeros, which is 0 or 1. */
void sieve_sift(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                struct batch *batch);
