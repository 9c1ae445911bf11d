/* Ryser's formula sums, over all sets S of columns and with alternating signs, the product over the
 * rows of their entries in S. The sum is the same if an offset is added to each row's factor (Bax
 * and Franklin), and with zeros and ones good offsets put a zero into some 99% of the products. A
 * sieve of bits finds the others.
 *
 * The permanent is linear in each row. So with one row's factor left out, the sum over the
 * sets that hold column j is the minor of that column. */
#include "rook/dense/permanent.h"

#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "rook/dense/sieve.h"

#if CPU_X86
#include <immintrin.h>
#endif

enum {
    MAX_TASKS = 1024,
    RUN = 64, /* sets whose factors are multiplied in vectors before any of their words are */
};

/* A long number is the sum of digit[i] << i * PRODUCT_BITS, for digits of any sign and size. */
typedef __int128 digit;

/* A batch adds up products of two words without carrying. */
_Static_assert(2 * PRODUCT_BITS + BATCH_COLS < 128, "a digit holds the sum of a batch");

/* One thread's work in hand, and its sums of products as long numbers laid end to end. */
struct product_sums {
    _Alignas(64) int64_t halves[RUN * 2 * MAX_WORDS]; /* of a run's words */
    struct sieve_batch batch;
    digit total[MAX_WORDS];
    digit by_column[SQUARE_MAX_SIDE * MAX_WORDS];
    digit by_middle[BLOCKS * MAX_WORDS], *by_low; /* by the set of those columns */
};

struct permanent {
    const struct sieve *sieve;
    size_t tasks;
    struct product_sums *sums;
    struct effort effort;
};

/* Multiplies each eight neighbours of a + b. */
typedef void multiplier(int64_t *products, const factors *a, const factors *b);

KERNEL void multiply_portable(int64_t *products, const factors *a, const factors *b)
{
    const factors sum = *a + *b;
    for (size_t i = 0; i < SLOTS / 8; i++) {
        products[i] = 1;
        for (size_t slot = 8 * i; slot < 8 * i + 8; slot++)
            products[i] *= (int8_t)sum[slot];
    }
}

#if CPU_X86
/* Multiplies neighbours three times over, into lanes of 16, 32 and 64 bits. */
CPU_AVX2 KERNEL void multiply_avx2(int64_t *products, const factors *a, const factors *b)
{
    __m256i x = (__m256i)(*a + *b);
    x = _mm256_mullo_epi16(_mm256_srai_epi16(x, 8), _mm256_srai_epi16(_mm256_slli_epi16(x, 8), 8));
    x = _mm256_madd_epi16(x, _mm256_srli_epi32(x, 16));
    x = _mm256_mul_epi32(x, _mm256_srli_epi64(x, 32));
    _mm256_storeu_si256((void *)products, x);
}
#else
#define multiply_avx2 multiply_portable
#endif

/* Makes `count` digits small, and returns what they carry into the next. */
KERNEL digit carry(int64_t *small, const digit *number, size_t count)
{
    digit rest = 0;
    for (size_t i = 0; i < count; i++, rest >>= PRODUCT_BITS)
        small[i] = (int64_t)(rest += number[i]) & (((int64_t)1 << PRODUCT_BITS) - 1);
    return rest;
}

/* The product of `words` words, each given as two halves, in words - 1 digits. */
KERNEL void multiply_words(digit *product, const int64_t *halves, size_t words)
{
    int64_t small[MAX_WORDS] = {halves[0] * halves[1]};
    for (size_t word = 1; word < words; word++) {
        if (word > 1)
            small[word - 1] = (int64_t)carry(small, product, word - 1);
        for (size_t i = 0; i < word; i++)
            product[i] = (digit)small[i] * (halves[2 * word] * halves[2 * word + 1]);
    }
}

KERNEL void add_digits(digit *sum, const digit *term, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += term[i];
}

/* Carries first, so that no number of terms can overflow `sum`, which has count + 1 digits. */
KERNEL void add_carried(digit *sum, const digit *term, size_t count)
{
    int64_t small[MAX_WORDS];
    sum[count] += carry(small, term, count);
    for (size_t i = 0; i < count; i++)
        sum[i] += small[i];
}

/* What the innermost loops are compiled for. */
struct variant {
    multiplier *multiply;
    size_t words;
    bool has_minors;
};

KERNEL void add_batch(const struct sieve *sieve, struct product_sums *own, size_t index,
                      struct variant variant)
{
    const size_t words = variant.words, vectors = sieve_vectors(words);
    factors(*const low)[SIEVE_BLOCK] = sieve->low;
    int64_t *const halves = own->halves;
    struct sieve_batch *const batch = &own->batch;
    sieve_sift(sieve, index, batch);
    digit sum[MAX_WORDS] = {0}, product[MAX_WORDS];
    for (size_t first = 0; first < batch->count; first += RUN) {
        const size_t count = min_size(RUN, batch->count - first);
        const uint16_t *sets = batch->sets + first;
        for (size_t i = 0; i < count; i++)
            for (size_t v = 0; v < vectors; v++)
                variant.multiply(halves + 4 * (i * vectors + v),
                                 &batch->high[v][sets[i] / SIEVE_BLOCK],
                                 &low[v][sets[i] % SIEVE_BLOCK]);
        for (size_t i = 0; i < count; i++) {
            multiply_words(product, halves + 4 * i * vectors, words);
            add_digits(sum, product, words - 1);
            if (variant.has_minors) {
                add_carried(own->by_low + sets[i] % SIEVE_BLOCK * words, product, words - 1);
                add_carried(own->by_middle + sets[i] / SIEVE_BLOCK * words, product, words - 1);
            }
        }
    }
    /* A copy, so that the compiler keeps the sum in registers. */
    memcpy(product, sum, (words - 1) * sizeof *sum);
    add_carried(own->total, product, words - 1);
    for (size_t rest = variant.has_minors ? index : 0; rest; rest &= rest - 1)
        add_carried(own->by_column + (BATCH_COLS + bits_lowest(rest)) * words, product, words - 1);
}

KERNEL void add_batches(const struct permanent *p, size_t task, unsigned thread,
                        multiplier *multiply, bool has_minors)
{
    const size_t words = p->sieve->words;
    struct product_sums *own = &p->sums[thread];
    for (size_t index = task; index < p->sieve->batches; index += p->tasks)
        if (words == 2)
            add_batch(p->sieve, own, index, (struct variant){multiply, 2, has_minors});
        else if (words == 3)
            add_batch(p->sieve, own, index, (struct variant){multiply, 3, has_minors});
        else if (words == 4 && !has_minors)
            add_batch(p->sieve, own, index, (struct variant){multiply, 4, has_minors});
        else
            add_batch(p->sieve, own, index, (struct variant){multiply, words, has_minors});
    progress_add(p->effort.progress, p->effort.portion / (double)p->tasks);
}

CPU_AVX2 static void add_avx2(void *context, size_t task, unsigned thread)
{
    const struct permanent *p = context;
    if (p->sieve->rows < p->sieve->side)
        add_batches(p, task, thread, multiply_avx2, true);
    else
        add_batches(p, task, thread, multiply_avx2, false);
}

static void add_portable(void *context, size_t task, unsigned thread)
{
    const struct permanent *p = context;
    add_batches(p, task, thread, multiply_portable, p->sieve->rows < p->sieve->side);
}

static void add_number(mpz_t sum, const digit *number, size_t count)
{
    mpz_t term;
    mpz_init(term);
    for (size_t i = 0; i < count; i++) {
        set_uint128(term, (uint128)(number[i] < 0 ? -number[i] : number[i]));
        mpz_mul_2exp(term, term, i * PRODUCT_BITS);
        (number[i] < 0 ? mpz_sub : mpz_add)(sum, sum, term);
    }
    mpz_clear(term);
}

/* Adds the sum for each of the sets of `count` columns to the sums for its columns. */
static void spread(digit *by_column, const digit *by_set, size_t count, size_t words)
{
    for (size_t set = 0; set < (size_t)1 << count; set++)
        for (size_t rest = set; rest; rest &= rest - 1)
            add_digits(by_column + bits_lowest(rest) * words, by_set + set * words, words);
}

/* Returns each thread's sums, to be freed, and the digits in each of their numbers. */
static struct product_sums *sum_products(const struct square *square, size_t rows,
                                         struct effort effort, size_t *words)
{
    struct sieve *sieve = sieve_new(square, rows);
    struct permanent p = {sieve, min_size(sieve->batches, MAX_TASKS),
                          alloc_aligned(effort.threads, sizeof *p.sums), effort};
    for (size_t thread = 0; rows < square->side && thread < effort.threads; thread++)
        p.sums[thread].by_low = alloc_aligned(SIEVE_BLOCK * sieve->words, sizeof(digit));
    parallel_for(effort.threads, p.tasks, cpu_has_avx2() ? add_avx2 : add_portable, &p);
    *words = sieve->words;
    sieve_free(sieve);
    return p.sums;
}

void permanent_of(mpz_t result, const struct square *square, struct effort effort)
{
    size_t words;
    struct product_sums *sums = sum_products(square, square->side, effort, &words);
    mpz_set_ui(result, 0);
    for (const struct product_sums *own = sums; own < sums + effort.threads; own++)
        add_number(result, own->total, words);
    free(sums);
}

void permanent_minors(mpz_t *minors, const struct square *square, size_t row, struct effort effort)
{
    struct square others = *square;
    memcpy(others.at[row], square->at[square->side - 1], sizeof others.at[row]);
    size_t words;
    struct product_sums *sums = sum_products(&others, square->side - 1, effort, &words);
    for (size_t col = 0; col < square->side; col++)
        mpz_set_ui(minors[col], 0);
    for (struct product_sums *own = sums; own < sums + effort.threads; own++) {
        spread(own->by_column, own->by_low, LOW_COLS, words);
        spread(own->by_column + LOW_COLS * words, own->by_middle, MIDDLE_COLS, words);
        for (size_t col = 0; col < square->side; col++)
            add_number(minors[col], own->by_column + col * words, words);
        free(own->by_low);
    }
    free(sums);
}
