#include "rook/dense/sieve.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"

enum { BLOCK_BYTES = BLOCK_SETS / 8, BLOCK_VECTORS = BLOCK_BYTES / VECTOR_BYTES };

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
    }
}

KERNEL uint8_t *slots_of(factors *words)
{
    return (uint8_t *)words;
}

/* Sets the words of each set of `count` columns to those of the empty set plus these columns. */
KERNEL void sum_sets(factors *sums, const factors (*columns)[MAX_WORDS], size_t count, size_t words)
{
    for (size_t col = 0, half = words; col < count; col++, half *= 2)
        for (size_t word = 0; word < words; word++)
            for (size_t i = word; i < half; i += words)
                sums[half + i] = sums[i] + columns[col][word];
}

KERNEL uint8_t sign_of(uint64_t set)
{
    return __builtin_parityll(set) ? UINT8_MAX : 1;
}

/* A row's value in low[] starts from 0, and its offset goes with the other columns. Returns the
 * entries that equal[] needs. */
static size_t fill_factors(struct sieve *sieve)
{
    const struct square *square = &sieve->arranged.square;
    size_t entries = 0;
    memset(sieve->start, 1, sizeof sieve->start);
    for (size_t row = 0; row < sieve->side; row++) {
        const size_t slot = sieve->slot[row];
        const struct extremes low = square_extremes(square, row, LOW_COLS);
        for (size_t col = 0; col < sieve->side; col++)
            slots_of(sieve->columns[col])[slot] = (uint8_t)square->at[row][col];
        slots_of(sieve->low)[slot] = (uint8_t)-low.least;
        slots_of(sieve->start)[slot] = (uint8_t)(sieve->arranged.offsets[row] + low.least);
        sieve->span[slot] = (uint8_t)(low.most - low.least + 1);
        sieve->first[slot] = (uint16_t)entries;
        entries += sieve->span[slot] + 1U;
    }
    sum_sets(sieve->low, sieve->columns, LOW_COLS, sieve->words);
    sieve->start[0][0] = 0;
    for (size_t set = 0; set < BLOCK_SETS; set++)
        sieve->low[set * sieve->words][0] = sign_of(set);
    return entries;
}

struct sieve *sieve_new(const struct square *square)
{
    assert(SQUARE_MIN_SIDE <= square->side && square->side <= SQUARE_MAX_SIDE);
    struct sieve *sieve = alloc_aligned(1, sizeof *sieve);
    arrange(&sieve->arranged, square);
    sieve->side = square->side;
    sieve->batches = (uint64_t)1 << excess(square->side, SIEVE_BATCH_COLS);
    assign_slots(sieve);
    sieve->low = alloc_aligned(BLOCK_SETS * sieve->words, sizeof *sieve->low);
    sieve->equal = alloc_aligned(fill_factors(sieve), sizeof *sieve->equal);
    for (size_t set = 0; set < BLOCK_SETS; set++) {
        const uint8_t *values = slots_of(sieve->low + set * sieve->words);
        for (const uint8_t *slot = sieve->slot; slot < sieve->slot + sieve->side; slot++)
            sieve->equal[sieve->first[*slot] + values[*slot]].bytes[set / 8] |=
                (uint8_t)(1 << set % 8);
    }
    for (uint64_t byte = 0; byte < COUNT_OF(sieve->bits_of); byte++)
        for (struct bits_walk bit = bits_walk(&byte, 1); bits_next(&bit);)
            sieve->bits_of[byte][sieve->count_of[byte]++] = (uint16_t)bit.index;
    return sieve;
}

void sieve_free(struct sieve *sieve)
{
    free(sieve->low);
    free(sieve->equal);
    free(sieve);
}

/* Appends first + step * i for each bit i of a byte, without a branch. Needs room for eight. */
KERNEL uint16_t *append_bits(const struct sieve *sieve, uint16_t *end, uint8_t byte, size_t first,
                             uint16_t step)
{
    const positions eight = sieve->bits_of[byte] * step + (uint16_t)first;
    memcpy(end, &eight, sizeof eight);
    return end + sieve->count_of[byte];
}

/* Sets of a batch as bits, and a list of the bytes among those that are not 0. */
struct survivors {
    union block_bits blocks[BATCH_BLOCKS];
    uint16_t occupied[BATCH_BLOCKS * BLOCK_BYTES + 8];
};

/* Seen as eight rows of bytes, each column of the block gives a byte with a bit for each row. */
KERNEL uint16_t *append_occupied(const struct sieve *sieve, uint16_t *end,
                                 const union block_bits *bits, size_t block)
{
    byte_row occupied = {0};
    for (size_t row = 0; row < COUNT_OF(bits->rows); row++)
        occupied |= (byte_row)(bits->rows[row] != 0) & (uint8_t)(1 << row);
    for (size_t i = 0; i < sizeof occupied; i++)
        end = append_bits(sieve, end, occupied[i], block * BLOCK_BYTES + i, sizeof occupied);
    return end;
}

/* Finds the block's sets that have no zero and, if asked, those that have one. A row's factor is 0
 * where its value in low[] is minus that in `high`. */
KERNEL void sift_block(const struct sieve *sieve, const uint8_t *high, size_t words, size_t block,
                       size_t most_zeros, struct survivors *alive)
{
    uint16_t entries[MAX_SLOTS];
    for (size_t word = 0; word < words; word++)
        for (size_t slot = word * WORD_SLOTS; slot < (word + 1) * WORD_SLOTS; slot++) {
            const uint8_t value = (uint8_t)-high[slot], span = sieve->span[slot];
            entries[slot] = sieve->first[slot] + (value < span ? value : span);
        }
    bit_vector once[BLOCK_VECTORS] = {0}, twice[BLOCK_VECTORS] = {0};
    for (size_t row = most_zeros ? 0 : sieve->arranged.constant_rows; row < sieve->side; row++) {
        const bit_vector *zero = sieve->equal[entries[sieve->slot[row]]].vectors;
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

/* Fills in the high factors. Returns the blocks that the constant rows do not rule out, as bits. */
KERNEL uint64_t start_batch(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                            factors *high)
{
    const size_t words = sieve->words, middle = min_size(sieve->side - LOW_COLS, MIDDLE_COLS);
    for (size_t word = 0; word < words; word++) {
        factors sum = sieve->start[word];
        for (uint64_t rest = high_set; rest; rest &= rest - 1)
            sum += sieve->columns[SIEVE_BATCH_COLS + bits_lowest(rest)][word];
        high[word] = sum;
    }
    sum_sets(high, sieve->columns + LOW_COLS, middle, words);
    uint64_t blocks = 0;
    for (size_t block = 0; block < (size_t)1 << middle; block++, high += words) {
        size_t zeros = 0;
        for (size_t row = 0; row < sieve->arranged.constant_rows; row++)
            zeros += !slots_of(high)[sieve->slot[row]];
        blocks |= (uint64_t)(zeros <= most_zeros) << block;
        high[1][0] = sign_of(high_set ^ block ^ sieve->side % 2);
    }
    return blocks;
}

KERNEL void sift(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                 struct batch *batch)
{
    const uint64_t blocks = start_batch(sieve, high_set, most_zeros, batch->high);
    struct survivors alive[2];
    for (uint64_t rest = blocks; rest; rest &= rest - 1)
        sift_block(sieve, slots_of(batch->high + bits_lowest(rest) * sieve->words), sieve->words,
                   bits_lowest(rest), most_zeros, alive);
    for (size_t zeros = 0; zeros <= most_zeros; zeros++) {
        const uint8_t *bytes = (const uint8_t *)alive[zeros].blocks;
        uint16_t *end = alive[zeros].occupied, *sets = batch->with_zeros[zeros].sets;
        for (uint64_t rest = blocks; rest; rest &= rest - 1)
            end = append_occupied(sieve, end, &alive[zeros].blocks[bits_lowest(rest)],
                                  bits_lowest(rest));
        for (const uint16_t *at = alive[zeros].occupied; at < end; at++)
            sets = append_bits(sieve, sets, bytes[*at], 8U * *at, 1);
        batch->with_zeros[zeros].count = (size_t)(sets - batch->with_zeros[zeros].sets);
    }
}

KERNEL_VERSIONS(sift,
                (const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                 struct batch *batch),
                most_zeros ? sift(sieve, high_set, 1, batch) : sift(sieve, high_set, 0, batch))

void sieve_sift(const struct sieve *sieve, uint64_t high_set, size_t most_zeros,
                struct batch *batch)
{
    KERNEL_PICK(sift)(sieve, high_set, most_zeros, batch);
}
