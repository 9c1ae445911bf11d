#include "rook/dense/sieve.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"

enum {
    BLOCK_WORDS = SIEVE_BLOCK / WORD_BITS,
    LOW_SIGN = 0, /* the slots for the signs that the low columns and the others give */
    HIGH_SIGN = WORD_SLOTS,
};

typedef uint64_t four_words __attribute__((vector_size(32)));

/* A bit for each set of a block. */
union block_bits {
    uint64_t words[BLOCK_WORDS];
    four_words vectors[BLOCK_WORDS / 4];
};

/* Puts each row into the first word that has room for its largest factor. */
static void assign_slots(struct sieve *sieve, const struct square *square, const int64_t *offsets)
{
    double sizes[MAX_WORDS] = {1, 1};
    size_t used[MAX_WORDS] = {1, 1};
    sieve->words = 2;
    for (size_t row = 0; row < sieve->rows; row++) {
        const struct extremes sums = square_extremes(square, row, sieve->side);
        const int64_t above = sums.most + offsets[row], below = -(sums.least + offsets[row]);
        const double size = fmax(1, (double)(above > below ? above : below));
        assert(size <= INT8_MAX);
        size_t word = 0;
        /* The margin of a hundredth covers the rounding of these products. */
        while (used[word] == WORD_SLOTS || sizes[word] * size > ldexp(0.99, PRODUCT_BITS))
            word++;
        sizes[word] = fmax(sizes[word], 1) * size;
        sieve->slot[row] = (uint8_t)(word * WORD_SLOTS + used[word]++);
        sieve->words = max_size(sieve->words, word + 1);
    }
}

/* Sets sums[set] to sums[0] plus that set of the `count` columns. */
KERNEL void sum_sets(factors *sums, const factors *columns, size_t count)
{
    for (size_t col = 0; col < count; col++)
        for (size_t set = 0; set < (size_t)1 << col; set++)
            sums[((size_t)1 << col) + set] = sums[set] + columns[col];
}

KERNEL uint8_t sign_of(size_t set)
{
    return __builtin_parityll(set) ? UINT8_MAX : 1;
}

static void fill_factors(struct sieve *sieve, const struct square *square, const int64_t *offsets)
{
    memset(sieve->start, 1, sizeof sieve->start);
    for (size_t row = 0; row < sieve->rows; row++) {
        const size_t v = sieve->slot[row] / SLOTS, slot = sieve->slot[row] % SLOTS;
        const struct extremes low = square_extremes(square, row, LOW_COLS);
        for (size_t col = 0; col < square->side; col++)
            sieve->column[v][col][slot] = (uint8_t)square->at[row][col];
        sieve->low[v][0][slot] = (uint8_t)-low.least;
        sieve->start[v][slot] = (uint8_t)(offsets[row] + low.least);
        sieve->span = max_size(sieve->span, (size_t)(low.most - low.least) + 1);
    }
    for (size_t v = 0; v < sieve_vectors(sieve->words); v++)
        sum_sets(sieve->low[v], sieve->column[v], LOW_COLS);
    sieve->start[0][LOW_SIGN] = 0;
    for (size_t set = 0; set < SIEVE_BLOCK; set++)
        sieve->low[0][set][LOW_SIGN] = sign_of(set);
}

struct sieve *sieve_new(const struct square *square, size_t rows)
{
    assert(SQUARE_MIN_SIDE <= square->side && square->side <= SQUARE_MAX_SIDE);
    struct sieve *sieve = alloc_aligned(1, sizeof *sieve);
    sieve->side = square->side;
    sieve->rows = rows;
    sieve->batches = (size_t)1 << excess(square->side, BATCH_COLS);
    int64_t offsets[SQUARE_MAX_SIDE];
    offsets_choose(square, rows, offsets);
    assign_slots(sieve, square, offsets);
    sieve->low = alloc_aligned(sieve_vectors(sieve->words), sizeof *sieve->low);
    fill_factors(sieve, square, offsets);
    sieve->equal = alloc_aligned(rows * (sieve->span + 1), sizeof *sieve->equal);
    for (size_t set = 0; set < SIEVE_BLOCK; set++)
        for (size_t row = 0; row < rows; row++) {
            const size_t value =
                sieve->low[sieve->slot[row] / SLOTS][set][sieve->slot[row] % SLOTS];
            bits_set(sieve->equal[row * (sieve->span + 1) + value].words, set);
        }
    return sieve;
}

void sieve_free(struct sieve *sieve)
{
    free(sieve->low);
    free(sieve->equal);
    free(sieve);
}

/* Sets that are alive: bit i of words[j] stands for the set firsts[j] + i. No word is 0. */
struct survivors {
    uint64_t words[BLOCKS * BLOCK_WORDS];
    uint32_t firsts[BLOCKS * BLOCK_WORDS];
};

/* Appends the survivors of a block to the `count` so far, and returns the new count. */
KERNEL size_t sift_block(const struct sieve *sieve, const struct sieve_batch *batch, size_t block,
                         struct survivors *alive, size_t count)
{
    uint8_t cancelling[MAX_VECTORS * SLOTS];
    const uint8_t none = (uint8_t)sieve->span;
    for (size_t v = 0; v < sieve_vectors(sieve->words); v++) {
        const factors negated = -batch->high[v][block];
        const factors is_near = (factors)(negated < none);
        const factors values = (negated & is_near) | (none & ~is_near);
        memcpy(cancelling + v * SLOTS, &values, SLOTS);
    }
    four_words dead[BLOCK_WORDS / 4] = {0};
    const union block_bits *equal = sieve->equal;
    for (size_t row = 0; row < sieve->rows; row++, equal += sieve->span + 1)
        for (size_t i = 0; i < COUNT_OF(dead); i++)
            dead[i] |= equal[cancelling[sieve->slot[row]]].vectors[i];
    uint64_t *words = alive->words + count;
    for (size_t i = 0; i < COUNT_OF(dead); i++)
        dead[i] = ~dead[i];
    memcpy(words, dead, sizeof dead);
    for (size_t word = 0; word < BLOCK_WORDS; word++) {
        alive->firsts[count] = (uint32_t)(block * SIEVE_BLOCK + word * WORD_BITS);
        count += (alive->words[count] = words[word]) != 0;
    }
    return count;
}

KERNEL void sift(const struct sieve *sieve, size_t index, struct sieve_batch *batch)
{
    const size_t middle_cols = min_size(sieve->side - LOW_COLS, MIDDLE_COLS);
    for (size_t v = 0; v < sieve_vectors(sieve->words); v++) {
        batch->high[v][0] = sieve->start[v];
        for (size_t rest = index; rest; rest &= rest - 1)
            batch->high[v][0] += sieve->column[v][BATCH_COLS + bits_lowest(rest)];
        sum_sets(batch->high[v], sieve->column[v] + LOW_COLS, middle_cols);
    }
    struct survivors alive;
    size_t words = 0;
    for (size_t block = 0; block < (size_t)1 << middle_cols; block++) {
        words = sift_block(sieve, batch, block, &alive, words);
        batch->high[0][block][HIGH_SIGN] = sign_of(index ^ block ^ sieve->side % 2);
    }
    /* Takes a few sets from each word in turn, so that no branch depends on how many a word has. */
    uint16_t *end = batch->sets;
    for (size_t kept = 0; words; words = kept, kept = 0)
        for (size_t i = 0; i < words; i++) {
            uint64_t bits = alive.words[i];
            const uint32_t first = alive.firsts[kept] = alive.firsts[i];
            uint16_t *next = end;
            end += min_size(bits_count(bits), TAKE);
            for (int j = 0; j < TAKE; j++, bits &= bits - 1)
                next[j] = (uint16_t)(first + bits_lowest(bits | (uint64_t)1 << 63));
            kept += (alive.words[kept] = bits) != 0;
        }
    batch->count = (size_t)(end - batch->sets);
}

CPU_AVX2 static void sift_avx2(const struct sieve *sieve, size_t index, struct sieve_batch *batch)
{
    sift(sieve, index, batch);
}

void sieve_sift(const struct sieve *sieve, size_t index, struct sieve_batch *batch)
{
    if (cpu_has_avx2())
        sift_avx2(sieve, index, batch);
    else
        sift(sieve, index, batch);
}
