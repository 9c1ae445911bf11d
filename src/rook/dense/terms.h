/* Multiplies out the terms that pass the sieve: factors to half words in vectors, and those to long
 * numbers in scalar registers. */
#pragma once

#include <assert.h>
#include <string.h>

#include "base/numbers.h"
#include "rook/dense/sieve.h"

#if CPU_X86
#include <immintrin.h>
#endif

enum {
    RUN = 64, /* terms whose factors are multiplied in vectors before any of their words are */
    TASK_BATCHES = 8,
    MAX_TASKS = 4096,
};

/* A long number is the sum of digit[i] << i * PRODUCT_BITS. A product of so many words has one
 * digit fewer, each at most 2^PRODUCT_BITS times a word. */
typedef __int128 digit;
_Static_assert(2 * PRODUCT_BITS + SIEVE_BATCH_COLS < 128, "a digit holds the sum of a batch");

/* How many products add up in digits without carrying. At least a batch's. */
static inline uint64_t most_terms(const struct sieve *sieve)
{
    return (uint64_t)fmin(0x1p60, ldexp(0.995, 127 - PRODUCT_BITS) / sieve->largest_word);
}

/* What an inner loop is compiled for. */
struct variant {
    size_t words;
    bool has_avx2;
};

static inline size_t count_tasks(uint64_t batches)
{
    return min_size(batches / TASK_BATCHES + 1, MAX_TASKS);
}

/* Multiplies a word's factors in pairs, three times over: into lanes of 16, 32 and 64 bits. */
KERNEL void multiply_word(int64_t *halves, factors word)
{
    typedef int16_t shorts __attribute__((vector_size(WORD_SLOTS)));
    typedef uint16_t unsigned_shorts __attribute__((vector_size(WORD_SLOTS)));
    const shorts pairs = ((shorts)word >> 8) * ((shorts)((unsigned_shorts)word << 8) >> 8);
    int32_t fours[4];
    for (size_t i = 0; i < 4; i++)
        fours[i] = pairs[i] * pairs[i + 4];
    for (size_t i = 0; i < 2; i++)
        halves[i] = (int64_t)fours[i] * fours[i + 2];
}

#if CPU_X86
/* The same for two words. Returns their zeros as bits. It is no KERNEL, as the portable version
 * holds a dead call to it. */
CPU_AVX2 static inline uint32_t multiply_two_words(int64_t *halves, const factors *a,
                                                   const factors *b, bool has_zero)
{
    __m256i x =
        _mm256_add_epi8(_mm256_loadu_si256((const void *)a), _mm256_loadu_si256((const void *)b));
    const __m256i zeros = _mm256_cmpeq_epi8(x, _mm256_setzero_si256());
    x = has_zero ? _mm256_sub_epi8(x, zeros) : x;
    x = _mm256_mulhi_epi16(_mm256_slli_epi16(x, 8), _mm256_and_si256(x, _mm256_set1_epi16(-256)));
    x = _mm256_madd_epi16(x, _mm256_srli_epi32(x, 16));
    _mm256_storeu_si256((void *)halves, _mm256_mul_epi32(x, _mm256_srli_epi64(x, 32)));
    return (uint32_t)_mm256_movemask_epi8(zeros);
}
#endif

/* The two addends of a set's factors. */
struct term {
    const factors *head, *tail;
};

KERNEL struct term term_of(const factors *heads, const struct batch *batch, size_t set,
                           size_t words)
{
    return (struct term){heads + set % HEADS * words, batch->tails + set / HEADS * words};
}

/* Sets two halves for each word, whose product it is, and may spoil those of one more word. If one
 * factor is 0, leaves it out and returns its slot. */
KERNEL size_t multiply_factors(int64_t *halves, struct term term, bool has_zero,
                               struct variant variant)
{
    assert(variant.words >= SIGN_WORDS);
#if CPU_X86
    if (variant.has_avx2) {
        size_t slot = 0;
        for (size_t word = 0; word < variant.words; word += 2) {
            const uint32_t zeros =
                multiply_two_words(halves + 2 * word, term.head + word, term.tail + word, has_zero);
            slot +=
                slot == word * WORD_SLOTS ? bits_lowest(zeros | (uint64_t)1 << 2 * WORD_SLOTS) : 0;
        }
        return slot;
    }
#endif
    factors slots = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, found = {0};
    for (size_t word = 0; word < variant.words; word++, slots += WORD_SLOTS) {
        const factors x = term.head[word] + term.tail[word], zeros = (factors)(x == 0);
        multiply_word(halves + 2 * word, has_zero ? x - zeros : x);
        found |= zeros & slots;
    }
    uint64_t bytes[2];
    memcpy(bytes, &found, sizeof bytes);
    return (bytes[0] | bytes[1]) * (UINT64_MAX / UINT8_MAX) >> 56; /* the sum of the bytes */
}

KERNEL int64_t word_of(const int64_t *halves, size_t word)
{
    return halves[2 * word] * halves[2 * word + 1];
}

/* The product of all words but one, in words - 1 digits that are at most 2^PRODUCT_BITS in size. */
KERNEL void multiply_others(int64_t *product, const int64_t *halves, size_t words, size_t skipped)
{
    product[0] = word_of(halves, skipped == 0);
    for (size_t size = 1; size + 1 < words; size++) {
        const int64_t word = word_of(halves, size + (size >= skipped));
        digit rest = 0;
        for (size_t i = 0; i < size; i++, rest >>= PRODUCT_BITS) {
            rest += (digit)product[i] * word;
            product[i] = (int64_t)rest & (((int64_t)1 << PRODUCT_BITS) - 1);
        }
        product[size] = (int64_t)rest;
    }
}

/* Adds a long number to `sum`, and clears it. */
static inline void flush_digits(mpz_t sum, digit *number, size_t count)
{
    mpz_t term;
    mpz_init(term);
    for (size_t i = 0; i < count; number[i++] = 0) {
        set_uint128(term, (uint128)(number[i] < 0 ? -number[i] : number[i]));
        mpz_mul_2exp(term, term, i * PRODUCT_BITS);
        (number[i] < 0 ? mpz_sub : mpz_add)(sum, sum, term);
    }
    mpz_clear(term);
}
