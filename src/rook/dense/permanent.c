/* Ryser's formula sums, over all sets S of columns and with alternating signs, the product over the
 * rows of their ones in S. The sum is the same if each row's factor is lowered by any constant (Bax
 * and Franklin), and good constants put a zero into some 99% of the products. A sieve of bits finds
 * the others. Nothing is divided, so arithmetic may wrap around. */
#include "rook/dense/permanent.h"

#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/bits.h"
#include "rook/kernel.h"

#if CPU_X86
#include <immintrin.h>
#endif

enum {
    MAX_SIDE = PERMANENT_MAX_SIDE + 1,
    HALF = MAX_SIDE / 2,
    LOW_COLS = PERMANENT_MIN_SIDE,
    BLOCK = 1 << LOW_COLS, /* all sets of the low columns, the even ones first, with one high set */
    BLOCK_WORDS = BLOCK / WORD_BITS,
    MAX_SAMPLES = 4096, /* sixteen times as many spared only a tenth of the remaining products */
    MAX_TASKS = 256,
};

/* One small number for each row. */
typedef int8_t factors[MAX_SIDE];

typedef uint64_t words __attribute__((vector_size(32)));

/* A bit for each set of a block. */
union sieve {
    uint64_t bits[BLOCK_WORDS];
    words vectors[BLOCK_WORDS * sizeof(uint64_t) / sizeof(words)];
};

struct permanent {
    factors low[BLOCK];       /* each row's ones in a set of the low columns */
    factors column[MAX_SIDE]; /* and in a single column */
    factors start;            /* the factors for the empty set; 1 past the last row */
    union sieve other_than[MAX_SIDE][LOW_COLS + 2]; /* [row][j]: where low[][row] is not j */
    uint128 sums[MAX_TASKS];
    size_t side, blocks_per_task;
};

double permanent_seconds(size_t side)
{
    return 60e-6 + ldexp(0.15e-9, (int)side);
}

/* Row by row, takes the constant that gives a zero in most of the sampled sets that have none. */
static void choose_constants(struct permanent *permanent, const uint64_t *rows)
{
    size_t left = min_size(MAX_SAMPLES, (size_t)1 << (permanent->side - LOW_COLS));
    uint64_t *samples = alloc_array(left, sizeof *samples), seed = 1;
    for (size_t i = 0; i < left; i++)
        samples[i] = random_next(&seed);
    memset(permanent->start, 1, sizeof permanent->start);
    for (size_t row = 0; row < permanent->side; row++) {
        size_t tally[MAX_SIDE] = {0}, best = bits_count(rows[row]) / 2, kept = 0;
        for (size_t i = 0; i < left; i++)
            tally[bits_count(samples[i] & rows[row])]++;
        for (size_t cells = 0; cells < MAX_SIDE; cells++)
            best = tally[cells] > tally[best] ? cells : best;
        for (size_t i = 0; i < left; i++) {
            samples[kept] = samples[i];
            kept += bits_count(samples[i] & rows[row]) != best;
        }
        left = kept;
        permanent->start[row] = (int8_t)-best;
    }
    free(samples);
}

/* Sets in an order in which one member changes at each step, so that odd steps have odd sets. */
KERNEL size_t gray(size_t step)
{
    return step ^ step / 2;
}

/* Takes `sums` from one set of columns to another. */
KERNEL void change_columns(int8_t *restrict sums, factors *columns, size_t from, size_t to)
{
    for (size_t changed = from ^ to; changed; changed &= changed - 1) {
        const int8_t *column = columns[bits_lowest(changed)];
        const bool joins = to & changed & -changed;
        for (size_t row = 0; row < MAX_SIDE; row++)
            sums[row] = (int8_t)(joins ? sums[row] + column[row] : sums[row] - column[row]);
    }
}

static void fill_tables(struct permanent *permanent, const uint64_t *rows)
{
    const size_t side = permanent->side;
    for (size_t col = 0; col < side; col++)
        for (size_t row = 0; row < side; row++)
            permanent->column[col][row] = (int8_t)bits_has(&rows[row], col);
    memset(permanent->other_than, 0xff, side * sizeof permanent->other_than[0]);
    factors ones = {0};
    for (size_t step = 0; step < BLOCK; step++) {
        const size_t at = step / 2 + step % 2 * BLOCK / 2;
        if (step)
            change_columns(ones, permanent->column, gray(step - 1), gray(step));
        memcpy(permanent->low[at], ones, sizeof ones);
        for (size_t row = 0; row < side; row++)
            bits_clear(permanent->other_than[row][ones[row]].bits, at);
    }
}

/* The product of a[i] + b[i] over HALF rows. Eight factors below 64 fit a word. */
typedef uint128 half_product(const int8_t *a, const int8_t *b);

KERNEL uint128 multiply_words(const int64_t w[4])
{
    return (uint128)((__int128)w[0] * w[1]) * (uint128)((__int128)w[2] * w[3]);
}

KERNEL uint128 product_portable(const int8_t *a, const int8_t *b)
{
    int64_t parts[4] = {1, 1, 1, 1};
    for (size_t row = 0; row < HALF; row++)
        parts[row % 4] *= a[row] + b[row];
    return multiply_words(parts);
}

#if CPU_X86
/* Multiplies neighbours three times over, into lanes of 16, 32 and 64 bits. */
CPU_AVX2 KERNEL uint128 product_avx2(const int8_t *a, const int8_t *b)
{
    __m256i x = _mm256_add_epi8(_mm256_loadu_si256((void *)a), _mm256_loadu_si256((void *)b));
    x = _mm256_mullo_epi16(_mm256_srai_epi16(x, 8), _mm256_srai_epi16(_mm256_slli_epi16(x, 8), 8));
    x = _mm256_madd_epi16(x, _mm256_srli_epi32(x, 16));
    x = _mm256_mul_epi32(x, _mm256_srli_epi64(x, 32));
    int64_t parts[4];
    _mm256_storeu_si256((void *)parts, x);
    return multiply_words(parts);
}
#else
#define product_avx2 product_portable
#endif

/* The sum of the products that are alive in half a block. */
KERNEL uint128 sum_alive(const uint64_t *alive, factors *low, const int8_t *high, size_t side,
                         half_product *product)
{
    /* Most words have few bits. Listing three of them anyway saves a tenth, in mispredictions. */
    uint32_t sets[BLOCK / 2 + 3], *end = sets;
    for (size_t word = 0; word < BLOCK_WORDS / 2; word++) {
        uint64_t bits = alive[word];
        uint32_t *next = end;
        end += bits_count(bits);
        do {
            for (int i = 0; i < 3; i++, bits &= bits - 1)
                *next++ = (uint32_t)(word * WORD_BITS + bits_lowest(bits | (uint64_t)1 << 63));
        } while (bits);
    }
    uint128 sum = 0;
    for (const uint32_t *set = sets; set < end && side <= HALF; set++)
        sum += product(high, low[*set]);
    for (const uint32_t *set = sets; set < end && side > HALF; set++)
        sum += product(high, low[*set]) * product(high + HALF, low[*set] + HALF);
    return sum;
}

/* The signed sum over one block, for which the high columns give the factors `high`. */
KERNEL uint128 sum_block(struct permanent *permanent, const int8_t *high, half_product *product)
{
    const size_t side = permanent->side;
    words vectors[COUNT_OF((union sieve){0}.vectors)];
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        vectors[i] = ~(words){0};
    for (size_t row = 0; row < side; row++) {
        /* A positive factor wraps around, and so also gets the sieve that keeps every set. */
        const size_t cancelling = min_size((size_t)-high[row], LOW_COLS + 1);
        for (size_t i = 0; i < COUNT_OF(vectors); i++)
            vectors[i] &= permanent->other_than[row][cancelling].vectors[i];
    }
    uint64_t alive[BLOCK_WORDS];
    memcpy(alive, vectors, sizeof alive);
    return sum_alive(alive, permanent->low, high, side, product) -
           sum_alive(alive + BLOCK_WORDS / 2, permanent->low + BLOCK / 2, high, side, product);
}

KERNEL void sum_blocks(struct permanent *permanent, size_t task, half_product *product)
{
    const size_t first = task * permanent->blocks_per_task;
    factors high;
    memcpy(high, permanent->start, sizeof high);
    uint128 sum = 0;
    for (size_t step = first; step < first + permanent->blocks_per_task; step++) {
        change_columns(high, permanent->column + LOW_COLS, step > first ? gray(step - 1) : 0,
                       gray(step));
        const uint128 part = sum_block(permanent, high, product);
        sum += (step + permanent->side) % 2 ? -part : part;
    }
    permanent->sums[task] = sum;
}

CPU_AVX2 static void sum_blocks_avx2(void *permanent, size_t task, unsigned lane)
{
    (void)lane;
    sum_blocks(permanent, task, product_avx2);
}

static void sum_blocks_portable(void *permanent, size_t task, unsigned lane)
{
    (void)lane;
    sum_blocks(permanent, task, product_portable);
}

uint128 permanent_of(const uint64_t *rows, size_t side, unsigned threads)
{
    struct permanent *permanent = alloc_aligned(1, sizeof *permanent);
    const size_t blocks = (size_t)1 << (side - LOW_COLS);
    const size_t tasks = min_size(blocks, MAX_TASKS);
    permanent->side = side;
    permanent->blocks_per_task = blocks / tasks;
    choose_constants(permanent, rows);
    fill_tables(permanent, rows);
    parallel_for(threads, tasks, cpu_has_avx2() ? sum_blocks_avx2 : sum_blocks_portable, permanent);
    uint128 sum = 0;
    for (size_t task = 0; task < tasks; task++)
        sum += permanent->sums[task];
    free(permanent);
    return sum;
}
