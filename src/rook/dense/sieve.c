#include "rook/dense/sieve.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"

enum {
    BLOCK_BYTES = BLOCK_SETS / 8,
    BLOCK_VECTORS = BLOCK_BYTES / VECTOR_BYTES,
    BLOCK_TAILS = BLOCK_SETS / HEADS,
};

typedef uint64_t bit_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t byte_row __attribute__((vector_size(BLOCK_BYTES / 8)));

/* A bit for each set of a block. */
union block_bits {
    uint8_t bytes[BLOCK_BYTES];
    byte_row rows[8];
    bit_vector vectors[BLOCK_VECTORS];
};

/* Puts each row into the first word that has room for its largest factor. */
static void assign_slots(struct sieve *sieve)
{
    double sizes[MAX_WORDS] = {0};
    memset(sieve->used, 1, sieve->words = SIGN_WORDS);
    for (size_t row = 0; row < sieve->side; row++) {
        const struct extremes sums = square_extremes(&sieve->arranged.square, row, sieve->side);
        const int64_t offset = sieve->arranged.offsets[row];
        const double size = fmax(1, (double)max_size((size_t)llabs(sums.most + offset),
                                                     (size_t)llabs(sums.least + offset)));
        assert(size <= INT8_MAX);
        size_t word = 0;
        /* The margin of a hundredth covers the rounding of these products. */
        while (sieve->used[word] == WORD_SLOTS || sizes[word] * size > ldexp(0.99, PRODUCT_BITS))
            word++;
        sizes[word] = fmax(sizes[word], 1) * size;
        sieve->slot[row] = (uint8_t)(word * WORD_SLOTS + sieve->used[word]++);
        sieve->words = max_size(sieve->words, word + 1);
        sieve->largest_word = fmax(sieve->largest_word, sizes[word]);
    }
}

KERNEL uint8_t *slots_of(factors *words)
{
    return (uint8_t *)words;
}

/* Returns the words for each set of `count` columns, and in the first slot of a word its sign. */
static factors *sum_sets(const struct sieve *sieve, size_t first_col, size_t count,
                         size_t sign_word)
{
    const size_t words = sieve->words;
    factors *sums = alloc_aligned((words << count) + 1, sizeof *sums);
    for (size_t set = 1; set < (size_t)1 << count; set++)
        for (size_t word = 0; word < words; word++)
            sums[set * words + word] = sums[(set & (set - 1)) * words + word] +
                                       sieve->columns[first_col + bits_lowest(set)][word];
    for (size_t set = 0; set < (size_t)1 << count; set++)
        sums[set * words + sign_word][0] = __builtin_parityll(set) ? UINT8_MAX : 1;
    return sums;
}

/* A row's value on the low columns starts from 0, and its offset goes with the high ones. Returns
 * the entries that equal[] needs. */
static size_t fill_factors(struct sieve *sieve)
{
    const struct square *square = &sieve->arranged.square;
    for (size_t row = 0; row < sieve->side; row++)
        for (size_t col = 0; col < sieve->side; col++)
            slots_of(sieve->columns[col])[sieve->slot[row]] = (uint8_t)square->at[row][col];
    sieve->heads = sum_sets(sieve, 0, HEAD_COLS, 0);
    sieve->tails = sum_sets(sieve, HEAD_COLS, SIEVE_BATCH_COLS - HEAD_COLS, 1);
    memset(sieve->start, 1, sizeof sieve->start);
    sieve->start[0][0] = sieve->start[1][0] = 0;
    size_t entries = 0;
    for (size_t row = 0; row < sieve->side; row++) {
        const size_t slot = sieve->slot[row];
        const struct extremes low = square_extremes(square, row, LOW_COLS);
        for (size_t set = 0; set < HEADS; set++)
            slots_of(sieve->heads + set * sieve->words)[slot] -= (uint8_t)low.least;
        slots_of(sieve->start)[slot] = (uint8_t)(sieve->arranged.offsets[row] + low.least);
        sieve->span[slot] = (uint8_t)(low.most - low.least + 1);
        sieve->entry[slot] = (uint32_t)entries;
        entries += sieve->span[slot] + 1U;
    }
    return entries;
}

/* What a set of a batch's columns gives to a slot. */
static uint8_t value_of(const struct sieve *sieve, size_t set, size_t slot)
{
    return slots_of(sieve->heads + set % HEADS * sieve->words)[slot] +
           slots_of(sieve->tails + set / HEADS * sieve->words)[slot];
}

static void fill_bits(struct sieve *sieve)
{
    for (size_t set = 0; set < BLOCK_SETS; set++)
        for (const uint8_t *slot = sieve->slot; slot < sieve->slot + sieve->side; slot++)
            sieve->equal[sieve->entry[*slot] + value_of(sieve, set, *slot)].bytes[set / 8] |=
                (uint8_t)(1 << set % 8);
    for (size_t row = 0; row < sieve->arranged.constant_rows; row++)
        for (size_t block = 0; block < BATCH_BLOCKS; block++)
            sieve->zero_blocks[row][(uint8_t)-value_of(sieve, block * BLOCK_SETS,
                                                       sieve->slot[row])] |= 1U << block;
    for (uint64_t byte = 0; byte < COUNT_OF(sieve->count_of); byte++)
        for (struct bits_walk bit = bits_walk(&byte, 1); bits_next(&bit); sieve->count_of[byte]++) {
            sieve->bits_of[0][byte][sieve->count_of[byte]] = (uint16_t)bit.index;
            sieve->bits_of[1][byte][sieve->count_of[byte]] =
                (uint16_t)(bit.index * sizeof(byte_row));
        }
}

struct sieve *sieve_new(const struct square *square)
{
    assert(SQUARE_MIN_SIDE <= square->side && square->side <= SQUARE_MAX_SIDE);
    struct sieve *sieve = alloc_aligned(1, sizeof *sieve);
    arrange(&sieve->arranged, square);
    sieve->side = square->side;
    sieve->batches = (uint64_t)1 << excess(square->side, SIEVE_BATCH_COLS);
    assign_slots(sieve);
    sieve->equal = alloc_aligned(fill_factors(sieve), sizeof *sieve->equal);
    sieve->zero_blocks = alloc_zeroed(sieve->arranged.constant_rows, sizeof *sieve->zero_blocks);
    fill_bits(sieve);
    return sieve;
}

void sieve_free(struct sieve *sieve)
{
    free(sieve->heads);
    free(sieve->tails);
    free(sieve->equal);
    free(sieve->zero_blocks);
    free(sieve);
}

/* Appends first + step * i for each bit i of a byte, without a branch. The step is 1 or 16. Needs
 * room for eight. */
KERNEL uint16_t *append_bits(const struct sieve *sieve, uint16_t *end, uint8_t byte,
                             positions first, uint16_t step)
{
    const positions eight = sieve->bits_of[step > 1][byte] + first;
    const size_t count = sieve->count_of[byte];
    memcpy(end, &eight, sizeof eight);
    return end + count;
}

/* Sets of a batch as bits, and a list of the bytes among those that are not 0. */
struct survivors {
    union block_bits blocks[BATCH_BLOCKS];
    uint16_t occupied[BATCH_BLOCKS * BLOCK_BYTES + 8];
};

/* Appends the block's bytes that are not 0. Bit r of occupied[i] stands for byte 16 r + i. */
KERNEL uint16_t *append_occupied(const struct sieve *sieve, uint16_t *end,
                                 const union block_bits *bits, size_t block)
{
    byte_row occupied = {0};
    for (size_t row = 0; row < COUNT_OF(bits->rows); row++)
        occupied |= (byte_row)(bits->rows[row] != 0) & (uint8_t)(1 << row);
    positions first = (positions){0} + (uint16_t)(block * BLOCK_BYTES);
    for (size_t i = 0; i < sizeof occupied; i++, first += 1)
        end = append_bits(sieve, end, occupied[i], first, sizeof occupied);
    return end;
}

/* Finds the block's sets that have no zero and, if asked, those that have one. A row's factor is 0
 * where its value on the low columns is minus that in `high`. */
KERNEL void sift_block(const struct sieve *sieve, const uint8_t *high, size_t words, size_t block,
                       size_t most_zeros, struct survivors *alive)
{
    uint32_t entries[MAX_SLOTS];
    for (size_t word = 0; word < words; word++)
        for (size_t slot = word * WORD_SLOTS; slot < (word + 1) * WORD_SLOTS; slot++) {
            const uint8_t value = (uint8_t)-high[slot], span = sieve->span[slot];
            entries[slot] = (sieve->entry[slot] + (value < span ? value : span)) * BLOCK_BYTES;
        }
    bit_vector once[BLOCK_VECTORS] = {0}, twice[BLOCK_VECTORS] = {0};
    const uint8_t *slot = sieve->slot + (most_zeros ? 0 : sieve->arranged.constant_rows);
#pragma GCC unroll 4
    for (; slot < sieve->slot + sieve->side; slot++) {
        const bit_vector *zero =
            (const bit_vector *)((const uint8_t *)sieve->equal + entries[*slot]);
        for (size_t v = 0; v < BLOCK_VECTORS; v++) {
            twice[v] |= once[v] & zero[v];
            once[v] |= zero[v];
        }
    }
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        alive[0].blocks[block].vectors[v] = ~once[v];
        if (most_zeros)
            alive[1].blocks[block].vectors[v] = once[v] & ~twice[v];
    }
}

/* The blocks of a batch that the constant rows do not rule out, as bits. */
KERNEL uint64_t find_blocks(const struct sieve *sieve, const uint8_t *high, size_t most_zeros)
{
    const size_t blocks = (size_t)1 << min_size(sieve->side - LOW_COLS, MIDDLE_COLS);
    uint64_t once = 0, twice = 0;
    for (size_t row = 0; row < sieve->arranged.constant_rows; row++) {
        const uint64_t zero = sieve->zero_blocks[row][high[sieve->slot[row]]];
        twice |= once & zero;
        once |= zero;
    }
    return ~(most_zeros ? twice : once) & (((uint64_t)1 << blocks) - 1);
}

/* Fills in the factors of the blocks that are left, and returns those. */
KERNEL uint64_t start_batch(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                            factors *tails, size_t words)
{
    factors high[MAX_WORDS], negate[MAX_WORDS] = {0};
    memcpy(high, sieve->start, words * sizeof *high);
    for (uint64_t cols = high_set; cols; cols &= cols - 1)
        for (size_t word = 0; word < words; word++)
            high[word] += sieve->columns[SIEVE_BATCH_COLS + bits_lowest(cols)][word];
    /* The tail's sign slot also takes the high columns' sign, and the formula's (-1)^side. */
    negate[1][0] = __builtin_parityll(high_set ^ sieve->side % 2) ? 1 ^ UINT8_MAX : 0;
    const uint64_t blocks = find_blocks(sieve, slots_of(high), most_zeros);
    const factors *const own = sieve->tails;
    for (uint64_t left = blocks; left; left &= left - 1)
        for (size_t i = 0; i < BLOCK_TAILS; i++)
            for (size_t word = 0; word < words; word++) {
                const size_t at = (bits_lowest(left) * BLOCK_TAILS + i) * words + word;
                tails[at] = (own[at] ^ negate[word]) + high[word];
            }
    return blocks;
}

KERNEL void sift(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                 struct batch *batch, size_t words)
{
    const uint64_t blocks = start_batch(sieve, high_set, most_zeros, batch->tails, words);
    struct survivors alive[2];
    for (uint64_t rest = blocks; rest; rest &= rest - 1)
        sift_block(sieve, slots_of(batch->tails + bits_lowest(rest) * BLOCK_TAILS * words), words,
                   bits_lowest(rest), most_zeros, alive);
    for (size_t zeros = 0; zeros <= most_zeros; zeros++) {
        const uint8_t *bytes = (const uint8_t *)alive[zeros].blocks;
        uint16_t *end = alive[zeros].occupied, *sets = batch->with_zeros[zeros].sets;
        for (uint64_t rest = blocks; rest; rest &= rest - 1)
            end = append_occupied(sieve, end, &alive[zeros].blocks[bits_lowest(rest)],
                                  bits_lowest(rest));
#pragma GCC unroll 4
        for (const uint16_t *at = alive[zeros].occupied; at < end; at++)
            sets = append_bits(sieve, sets, bytes[*at], ((positions){0} + *at) * 8, 1);
        batch->with_zeros[zeros].count = (size_t)(sets - batch->with_zeros[zeros].sets);
    }
}

/* With constant arguments, the loops unroll and the sets with one zero cost a count nothing. */
KERNEL void sift_as_asked(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                          struct batch *batch)
{
    if (most_zeros)
        sift(sieve, high_set, 1, batch, sieve->words);
    else if (sieve->words == 2)
        sift(sieve, high_set, 0, batch, 2);
    else
        sift(sieve, high_set, 0, batch, sieve->words);
}

KERNEL_VERSIONS(sift, (const struct sieve *sieve, uint64_t set, size_t zeros, struct batch *batch),
                sift_as_asked(sieve, set, zeros, batch))

void sieve_sift(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                struct batch *batch)
{
    KERNEL_PICK(sift)(sieve, high_set, most_zeros, batch);
}
