#include "rook/dense/sieve.h"

#include <assert.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/bits.h"

enum {
    CHUNK = 8, /* columns whose sums are looked up at once */
    CHUNKS = WORD_BITS / CHUNK,
    SETS_PER_SAMPLE_BITS = 13, /* the samples then take 2% of the time */
    MAX_SAMPLES = 1 << 16,     /* more, or a second round, spared under a tenth of the products */
};

/* A row's sums over sets of columns, each less the least of them. */
struct row_sums {
    size_t chunks;
    uint8_t of_chunk[CHUNKS][1 << CHUNK];
};

static void tabulate(struct row_sums *sums, const int64_t *row, size_t side, int64_t least)
{
    sums->chunks = (side + CHUNK - 1) / CHUNK;
    for (size_t col = 0; col < side; col++) {
        uint8_t *table = sums->of_chunk[col / CHUNK];
        const size_t bit = (size_t)1 << col % CHUNK;
        table[0] = (uint8_t)(col < CHUNK ? -least : 0);
        for (size_t set = 0; set < bit; set++)
            table[bit + set] = (uint8_t)(table[set] + row[col]);
    }
}

static uint8_t sum_over(const struct row_sums *sums, uint64_t set)
{
    unsigned sum = 0;
    for (size_t chunk = 0; chunk < sums->chunks; chunk++, set >>= CHUNK)
        sum += sums->of_chunk[chunk][set % (1 << CHUNK)];
    return (uint8_t)sum;
}

/* Row by row, takes the offset that gives a zero in most of the sampled sets that have none. */
void offsets_choose(const struct square *square, size_t rows, int64_t *offsets)
{
    const size_t sets = (size_t)1 << square->side;
    size_t left = min_size(MAX_SAMPLES, sets >> SETS_PER_SAMPLE_BITS);
    uint64_t *samples = alloc_array(left, sizeof *samples), seed = 1;
    uint8_t *values = alloc_array(left, sizeof *values);
    for (size_t i = 0; i < left; i++)
        samples[i] = random_next(&seed) % sets;
    for (size_t row = 0; row < rows; row++) {
        const struct extremes range = square_extremes(square, row, square->side);
        const size_t span = (size_t)(range.most - range.least);
        assert(span <= OFFSETS_MAX_ROW);
        struct row_sums sums;
        tabulate(&sums, square->at[row], square->side, range.least);
        uint32_t tally[OFFSETS_MAX_ROW + 1] = {0};
        for (size_t i = 0; i < left; i++)
            tally[values[i] = sum_over(&sums, samples[i])]++;
        size_t best = span / 2, kept = 0;
        for (size_t value = excess(span, INT8_MAX); value <= min_size(span, INT8_MAX); value++)
            best = tally[value] > tally[best] ? value : best;
        for (size_t i = 0; i < left; i++) {
            samples[kept] = samples[i];
            kept += values[i] != best;
        }
        left = kept;
        offsets[row] = -((int64_t)best + range.least);
    }
    free(samples);
    free(values);
}
