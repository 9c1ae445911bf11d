/* The choices that make most terms of Ryser's formula 0. They use whole numbers alone, as they
 * decide what each part of a count adds up. */
#include <assert.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/dense/sieve.h"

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
static void choose_offsets(const struct square *square, int64_t *offsets)
{
    const size_t sets = (size_t)1 << square->side;
    size_t left = min_size(MAX_SAMPLES, sets >> SETS_PER_SAMPLE_BITS);
    uint64_t *samples = alloc_array(left, sizeof *samples), seed = 1;
    uint8_t *values = alloc_array(left, sizeof *values);
    for (size_t i = 0; i < left; i++)
        samples[i] = random_next(&seed) % sets;
    for (size_t row = 0; row < square->side; row++) {
        const struct extremes range = square_extremes(square, row, square->side);
        const size_t span = (size_t)(range.most - range.least);
        assert(span <= SIEVE_MAX_ROW);
        struct row_sums sums;
        tabulate(&sums, square->at[row], square->side, range.least);
        uint32_t tally[SIEVE_MAX_ROW + 1] = {0};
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

static bool contains(uint64_t set, uint64_t subset)
{
    return (set & subset) == subset;
}

/* Narrows a set of columns to those that are empty in one more row, losing as few as it can, while
 * LOW_COLS are left. Returns the number of rows in which they are all empty. */
static size_t narrow(uint64_t *cols, const uint64_t *empty, size_t side)
{
    for (;;) {
        uint64_t best = 0;
        size_t rows = 0;
        for (size_t row = 0; row < side; row++)
            if (contains(empty[row], *cols))
                rows++;
            else if (bits_count(empty[row] & *cols) > bits_count(best))
                best = empty[row] & *cols;
        if (bits_count(best) < LOW_COLS)
            return rows;
        *cols = best;
    }
}

/* At least LOW_COLS columns that are empty in many rows, found greedily from each pair of rows. */
static uint64_t choose_low_columns(const uint64_t *empty, size_t side)
{
    uint64_t best = ((uint64_t)1 << side) - 1;
    size_t most = 0;
    for (size_t a = 0; a < side; a++)
        for (size_t b = a; b < side; b++) {
            uint64_t cols = empty[a] & empty[b];
            const size_t rows = bits_count(cols) >= LOW_COLS ? narrow(&cols, empty, side) : 0;
            best = rows > most ? cols : best;
            most = max_size(most, rows);
        }
    return best;
}

/* Lists the numbers below `count` by rising key, keeping the order of equal ones. */
static void sort_by(uint8_t *order, const size_t *keys, size_t count)
{
    for (size_t i = 0, at = 0; i < count; at = ++i) {
        for (; at > 0 && keys[order[at - 1]] > keys[i]; at--)
            order[at] = order[at - 1];
        order[at] = (uint8_t)i;
    }
}

/* Short lines come first. A short row is the likeliest to be 0, so it chooses its offset early. */
void arrange(struct arrangement *arranged, const struct square *square)
{
    const size_t side = arranged->square.side = square->side;
    uint64_t empty[SQUARE_MAX_SIDE] = {0};
    size_t row_keys[SQUARE_MAX_SIDE] = {0}, col_keys[SQUARE_MAX_SIDE] = {0};
    for (size_t row = 0; row < side; row++)
        for (size_t col = 0; col < side; col++) {
            empty[row] |= (uint64_t)!square->at[row][col] << col;
            row_keys[row] += square->at[row][col] != 0;
            col_keys[col] += square->at[row][col] != 0;
        }
    const uint64_t low = choose_low_columns(empty, side);
    arranged->constant_rows = 0;
    for (size_t line = 0; line < side; line++) {
        arranged->constant_rows += contains(empty[line], low);
        row_keys[line] += contains(empty[line], low) ? 0 : side + 1;
        col_keys[line] += low >> line & 1 ? 0 : side + 1;
    }
    sort_by(arranged->row_of, row_keys, side);
    sort_by(arranged->col_of, col_keys, side);
    for (size_t row = 0; row < side; row++)
        for (size_t col = 0; col < side; col++)
            arranged->square.at[row][col] =
                square->at[arranged->row_of[row]][arranged->col_of[col]];
    choose_offsets(&arranged->square, arranged->offsets);
}
