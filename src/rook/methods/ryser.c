/* One k near the board's side, as a permanent. With n - k full columns and m - k full rows added,
 * which do not meet, an n by m board becomes a square whose permanent is r_k (n - k)! (m - k)!.
 *
 * Ryser's formula sums, over all sets S of columns and with alternating signs, the product over
 * the rows of (cells in S). The sum is the same if each row's factor is lowered by any constant
 * (Bax and Franklin), and good constants put a zero into some 99% of the products. A sieve of bits
 * finds the others. Nothing is divided, so arithmetic modulo 2^128 is exact for a result that fits.
 */
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/bound.h"
#include "rook/kernel.h"
#include "rook/numbers.h"
#include "rook/plan.h"

#if CPU_X86
#include <immintrin.h>
#endif

enum {
    MAX_SIDE = 64,
    HALF = MAX_SIDE / 2,
    LOW_COLS = 10, /* a block is all subsets of these columns, beside one subset of the others */
    BLOCK = 1 << LOW_COLS,
    BLOCK_WORDS = BLOCK / WORD_BITS,
    MAX_SAMPLES = 1 << 14,
    MAX_TASK_BITS = 8,
};

/* One small number for each row. */
typedef int8_t factors[MAX_SIDE];

struct permanent {
    factors low[BLOCK];       /* each row's cells in a subset of the low columns */
    factors column[MAX_SIDE]; /* each row's cells in one column */
    factors start;            /* the factors for the empty set; 1 past the last row */
    /* [row][j]: the subsets of the low columns in which the row does not have j cells */
    uint64_t sieve[MAX_SIDE][LOW_COLS + 2][BLOCK_WORDS];
    uint128 sums[1 << MAX_TASK_BITS];
    size_t side, blocks_per_task;
};

static size_t padded_side(const struct job *job)
{
    return job->board.rows + job->board.cols - job->hi;
}

static double serial_seconds(size_t side)
{
    return 60e-6 + ldexp(0.1e-9, (int)side);
}

static bool price(struct plan *plan)
{
    const struct job *job = &plan->job;
    const size_t side = padded_side(job), k = job->hi;
    if (job->lo != k || side < LOW_COLS || side >= MAX_SIDE)
        return false;
    plan->seconds =
        serial_seconds(side) / plan_threads(plan->job.budget.threads, serial_seconds(side));
    plan->bytes = sizeof(struct permanent);
    return bound_bits(&job->board, k, k) + log2_factorial((double)(job->board.rows - k)) +
               log2_factorial((double)(job->board.cols - k)) <=
           128;
}

/* Row by row, takes the constant that gives a zero in most of the sampled sets that have none. */
static void choose_constants(struct permanent *permanent, const uint64_t *rows)
{
    size_t left = min_size(MAX_SAMPLES, (size_t)1 << (permanent->side - 8));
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

KERNEL void add_column(int8_t *restrict sums, const int8_t *restrict column, int sign)
{
    for (size_t row = 0; row < MAX_SIDE; row++)
        sums[row] = (int8_t)(sign > 0 ? sums[row] + column[row] : sums[row] - column[row]);
}

static void fill_tables(struct permanent *permanent, const uint64_t *rows)
{
    for (size_t col = 0; col < permanent->side; col++)
        for (size_t row = 0; row < permanent->side; row++)
            permanent->column[col][row] = (int8_t)bits_has(&rows[row], col);
    for (size_t set = 1; set < BLOCK; set++) {
        memcpy(permanent->low[set], permanent->low[set & (set - 1)], sizeof(factors));
        add_column(permanent->low[set], permanent->column[bits_lowest(set)], 1);
    }
    memset(permanent->sieve, 0xff, permanent->side * sizeof permanent->sieve[0]);
    for (size_t set = 0; set < BLOCK; set++)
        for (size_t row = 0; row < permanent->side; row++)
            permanent->sieve[row][permanent->low[set][row]][set / WORD_BITS] ^= (uint64_t)1
                                                                                << set % WORD_BITS;
}

/* The product of a[i] + b[i] over HALF rows. Eight factors below 64 fit a word. */
typedef uint128 half_product(const int8_t *a, const int8_t *b);

KERNEL uint128 multiply_words(const int64_t words[4])
{
    return (uint128)((__int128)words[0] * words[1]) * (uint128)((__int128)words[2] * words[3]);
}

KERNEL uint128 product_portable(const int8_t *a, const int8_t *b)
{
    int64_t words[4] = {1, 1, 1, 1};
    for (size_t row = 0; row < HALF; row++)
        words[row % 4] *= a[row] + b[row];
    return multiply_words(words);
}

#if CPU_X86
CPU_AVX2 KERNEL uint128 product_avx2(const int8_t *a, const int8_t *b)
{
    __m256i x = _mm256_add_epi8(_mm256_loadu_si256((void *)a), _mm256_loadu_si256((void *)b));
    x = _mm256_mullo_epi16(_mm256_srai_epi16(x, 8), _mm256_srai_epi16(_mm256_slli_epi16(x, 8), 8));
    x = _mm256_madd_epi16(x, _mm256_srli_epi32(x, 16));
    x = _mm256_mul_epi32(x, _mm256_srli_epi64(x, 32));
    int64_t words[4];
    _mm256_storeu_si256((void *)words, x);
    return multiply_words(words);
}
#else
#define product_avx2 product_portable
#endif

/* The signed sum over one block, for which the other columns give the factors `high`. */
KERNEL uint128 sum_block(const struct permanent *permanent, const int8_t *high,
                         half_product *product)
{
    uint64_t alive[BLOCK_WORDS];
    memset(alive, 0xff, sizeof alive);
    for (size_t row = 0; row < permanent->side; row++) {
        const uint64_t *spared = permanent->sieve[row][min_size((size_t)-high[row], LOW_COLS + 1)];
        for (size_t word = 0; word < BLOCK_WORDS; word++)
            alive[word] &= spared[word];
    }
    uint128 sums[2] = {0, 0};
    for (struct bits_walk set = bits_walk(alive, BLOCK_WORDS); bits_next(&set);) {
        const int8_t *low = permanent->low[set.index];
        uint128 term = product(high, low);
        if (permanent->side > HALF)
            term *= product(high + HALF, low + HALF);
        sums[bits_count(set.index) % 2] += term;
    }
    return sums[0] - sums[1];
}

/* Takes its blocks in Gray order, so that one column changes from each to the next. */
KERNEL void sum_blocks(struct permanent *permanent, size_t task, half_product *product)
{
    const size_t first = task * permanent->blocks_per_task;
    factors high;
    memcpy(high, permanent->start, sizeof high);
    uint128 sum = 0;
    for (size_t block = first, set = 0; block < first + permanent->blocks_per_task; block++) {
        const size_t next = block ^ block / 2;
        for (size_t changed = set ^ next; changed; changed &= changed - 1)
            add_column(high, permanent->column[LOW_COLS + bits_lowest(changed)],
                       next & changed & -changed ? 1 : -1);
        set = next;
        const uint128 part = sum_block(permanent, high, product);
        sum += (block + permanent->side) % 2 ? -part : part;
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

static uint128 permanent_of(const uint64_t *rows, size_t side, unsigned threads)
{
    struct permanent *permanent = alloc_aligned(1, sizeof *permanent);
    const size_t blocks = (size_t)1 << (side - LOW_COLS);
    const size_t tasks = min_size(blocks, COUNT_OF(permanent->sums));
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

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct board *board = &plan->job.board;
    const size_t side = padded_side(&plan->job), k = plan->job.hi;
    const uint64_t old_cols = ((uint64_t)1 << board->cols) - 1;
    const uint64_t new_cols = ((uint64_t)1 << side) - 1 - old_cols;
    uint64_t rows[MAX_SIDE];
    for (size_t row = 0; row < side; row++)
        rows[row] = row < board->rows ? *board_row(board, row) | new_cols : old_cols;
    uint128 ways =
        permanent_of(rows, side, plan_threads(plan->job.budget.threads, serial_seconds(side)));
    for (size_t spare = 2; spare <= board->cols - k; spare++)
        ways /= spare <= board->rows - k ? spare * spare : spare;
    set_uint128(counts[k], ways);
}

const struct method method_ryser = {"ryser", price, count};
