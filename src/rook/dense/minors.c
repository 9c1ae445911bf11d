/* All minors in one pass of the sieve. The permanent is linear in each row, so the minor of the
 * cell (i, j) is Ryser's sum over the sets that hold column j, with the factor of row i left out. A
 * term with one zero then counts for that row alone. One without counts for every row, divided by
 * its factor.
 *
 * A term is added to two sums, one for its set of low columns and one for its set of middle ones.
 * Those are later folded into the sums for single columns. */
#include "base/alloc.h"
#include "base/poly.h"
#include "rook/dense/terms.h"

/* The places of a row's sums. Each slot has PLACES long numbers. */
enum {
    BY_LOW = 0,
    BY_MIDDLE = BY_LOW + BLOCK_SETS,
    BY_COLUMN = BY_MIDDLE + BATCH_BLOCKS,
    PLACES = BY_COLUMN + SQUARE_MAX_SIDE,
};

/* Most terms are short: below this in size. A thread adds those up in 64 bits while it has room. */
#define SHORT_LIMIT 0x1p51
#define SHORT_ROOM 0x1.fp62

/* One thread's sums over its last `terms` terms, and its results before those. */
struct minor_sums {
    struct batch batch;
    digit *longs; /* [slot][place]; a set counts only the columns in which the row has an entry */
    int64_t *shorts; /* [place][slot], for the short terms without a zero */
    size_t terms;
    double short_sizes; /* added up */
    mpz_t *earlier;     /* [row][column] */
};

struct minors {
    const struct sieve *sieve;
    uint64_t entries[MAX_SLOTS]; /* the columns in which each slot's row has one */

    /* To divide by a factor without remainder: shift, and multiply by an inverse modulo 2^64. */
    uint8_t shifts[256];
    uint64_t inverses[256];

    size_t tasks;
    struct minor_sums *sums;
    struct effort effort;
};

static void fill_tables(struct minors *minors)
{
    const struct sieve *sieve = minors->sieve;
    for (size_t row = 0; row < sieve->side; row++)
        for (size_t col = 0; col < sieve->side; col++)
            minors->entries[sieve->slot[row]] |=
                (uint64_t)(sieve->arranged.square.at[row][col] != 0) << col;
    for (int factor = INT8_MIN; factor <= INT8_MAX; factor++) {
        const int shift = factor ? __builtin_ctz((unsigned)factor) : 0;
        const uint64_t odd = (uint64_t)(factor >> shift);
        uint64_t inverse = odd; /* right in 3 bits, which each of Newton's steps doubles */
        for (int bits = 3; bits < 64; bits *= 2)
            inverse *= 2 - odd * inverse;
        minors->shifts[(uint8_t)factor] = (uint8_t)shift;
        minors->inverses[(uint8_t)factor] = inverse;
    }
}

KERNEL digit *long_at(digit *longs, size_t slot, size_t place, size_t words)
{
    return longs + (slot * PLACES + place) * (words - 1);
}

/* Adds `others` times `word` to a row's two sums for a set. */
KERNEL void add_long(const struct minors *minors, digit *longs, size_t slot, size_t set,
                     const int64_t *others, int64_t word, size_t words)
{
    set &= minors->entries[slot];
    digit *low = long_at(longs, slot, BY_LOW + set % BLOCK_SETS, words);
    digit *middle = long_at(longs, slot, BY_MIDDLE + set / BLOCK_SETS, words);
    for (size_t i = 0; i + 1 < words; i++) {
        const digit product = (digit)others[i] * word;
        low[i] += product;
        middle[i] += product;
    }
}

/* A term's factors, by word and by slot. */
union term_factors {
    factors words[MAX_WORDS];
    int8_t slots[MAX_SLOTS];
};

/* Divides by all factors at once. Adding 1.5 * 2^52 puts a quotient in its double's low bits. */
KERNEL void add_short(int64_t *restrict low, int64_t *restrict middle,
                      const union term_factors *term, double product, size_t words)
{
    for (size_t slot = 0; slot < words * WORD_SLOTS; slot++) {
        const union {
            double value;
            int64_t bits;
        } zero = {0x1.8p52}, quotient = {product / term->slots[slot] + 0x1.8p52};
        low[slot] += quotient.bits - zero.bits;
        middle[slot] += quotient.bits - zero.bits;
    }
}

KERNEL void add_to_every_row(const struct minors *minors, struct minor_sums *own, size_t set,
                             const int64_t *halves, size_t words)
{
    const struct term term = term_of(minors->sieve->heads, &own->batch, set, words);
    union term_factors all;
    double product = 1;
    for (size_t word = 0; word < words; word++) {
        all.words[word] = term.head[word] + term.tail[word];
        product *= (double)word_of(halves, word);
    }
    if (fabs(product) < SHORT_LIMIT && own->short_sizes < SHORT_ROOM) {
        own->short_sizes += fabs(product);
        add_short(own->shorts + (BY_LOW + set % BLOCK_SETS) * words * WORD_SLOTS,
                  own->shorts + (BY_MIDDLE + set / BLOCK_SETS) * words * WORD_SLOTS, &all, product,
                  words);
        return;
    }
    for (size_t word = 0; word < words; word++) {
        const size_t first = word * WORD_SLOTS, end = first + minors->sieve->used[word];
        const int64_t whole = word_of(halves, word);
        int64_t others[MAX_WORDS];
        multiply_others(others, halves, words, word);
        for (size_t slot = first + (word < SIGN_WORDS); slot < end; slot++) {
            const uint8_t factor = (uint8_t)all.slots[slot];
            const uint64_t quotient =
                (uint64_t)(whole >> minors->shifts[factor]) * minors->inverses[factor];
            add_long(minors, own->longs, slot, set, others, (int64_t)quotient, words);
        }
    }
}

KERNEL void add_terms(const struct minors *minors, struct minor_sums *own, size_t zeros,
                      struct variant variant)
{
    const size_t words = variant.words, total = own->batch.with_zeros[zeros].count;
    const factors *const heads = minors->sieve->heads;
    _Alignas(64) int64_t halves[RUN * 2 * MAX_WORDS];
    uint8_t zero_at[RUN];
    for (size_t first = 0; first < total; first += RUN) {
        const size_t count = min_size(RUN, total - first);
        const uint16_t *sets = own->batch.with_zeros[zeros].sets + first;
#pragma GCC unroll 2
        for (size_t i = 0; i < count; i++)
            zero_at[i] = (uint8_t)multiply_factors(halves + 2 * words * i,
                                                   term_of(heads, &own->batch, sets[i], words),
                                                   zeros, variant);
        for (size_t i = 0; !zeros && i < count; i++)
            add_to_every_row(minors, own, sets[i], halves + 2 * words * i, words);
        for (size_t i = 0; zeros && i < count; i++) {
            int64_t others[MAX_WORDS];
            multiply_others(others, halves + 2 * words * i, words, words - 1);
            add_long(minors, own->longs, zero_at[i], sets[i], others,
                     word_of(halves + 2 * words * i, words - 1), words);
        }
    }
}

KERNEL void add_digits(digit *sum, const digit *term, size_t words)
{
    for (size_t i = 0; i + 1 < words; i++)
        sum[i] += term[i];
}

/* Adds the short sums for the sets of `count` columns, which start at `place`, to the long ones for
 * those columns and for the empty set, and clears them. */
KERNEL void fold_shorts(struct minor_sums *own, size_t place, size_t first_col, size_t count,
                        size_t words)
{
    const size_t slots = words * WORD_SLOTS;
    int64_t *const without = own->shorts + place * slots;
    for (size_t col = count; col-- > 0;) {
        int64_t *const with = without + (slots << col);
        for (size_t i = 0; i < slots << col; i++)
            without[i] += with[i];
        for (size_t half = (slots << col) / 2; half >= slots; half /= 2)
            for (size_t i = 0; i < half; i++)
                with[i] += with[half + i];
        for (size_t slot = 0; slot < slots; slot++)
            *long_at(own->longs, slot, BY_COLUMN + first_col + col, words) += with[slot];
    }
    for (size_t slot = 0; slot < slots; slot++)
        *long_at(own->longs, slot, place, words) += without[slot];
    memset(without, 0, (slots << count) * sizeof *without);
}

/* The same for one row's long sums for the subsets of `cols`. Their total ends at the empty set. */
KERNEL void fold_longs(digit *by_set, digit *by_column, size_t cols, size_t words)
{
    while (cols) {
        const size_t col = bits_lowest(cols), digits = words - 1;
        cols &= cols - 1;
        size_t set = 0;
        do {
            digit *with = by_set + (set | (size_t)1 << col) * digits;
            add_digits(by_column + col * digits, with, words);
            add_digits(by_set + set * digits, with, words);
            memset(with, 0, digits * sizeof *with);
        } while ((set = (set - cols) & cols));
    }
}

KERNEL void add_batch(const struct minors *minors, struct minor_sums *own, uint64_t high_set,
                      struct variant variant)
{
    const size_t words = variant.words;
    add_terms(minors, own, 0, variant);
    add_terms(minors, own, 1, variant);
    fold_shorts(own, BY_MIDDLE, LOW_COLS, MIDDLE_COLS, words);
    for (size_t slot = 0; slot < words * WORD_SLOTS; slot++) {
        const uint64_t entries = minors->entries[slot];
        digit *total = long_at(own->longs, slot, BY_MIDDLE, words);
        fold_longs(total, long_at(own->longs, slot, BY_COLUMN + LOW_COLS, words),
                   entries % BATCH_SETS / BLOCK_SETS, words);
        for (uint64_t cols = high_set << SIEVE_BATCH_COLS & entries; cols; cols &= cols - 1)
            add_digits(long_at(own->longs, slot, BY_COLUMN + bits_lowest(cols), words), total,
                       words);
        memset(total, 0, (words - 1) * sizeof *total);
    }
}

/* Moves all sums into `results`, in the order of the lines as they were given. */
static void flush(const struct minors *minors, struct minor_sums *own, mpz_t *results)
{
    const struct sieve *sieve = minors->sieve;
    const size_t words = sieve->words;
    fold_shorts(own, BY_LOW, 0, LOW_COLS, words);
    for (size_t row = 0; row < sieve->side; row++) {
        const size_t slot = sieve->slot[row];
        digit *total = long_at(own->longs, slot, BY_LOW, words);
        digit *by_column = long_at(own->longs, slot, BY_COLUMN, words);
        fold_longs(total, by_column, minors->entries[slot] % BLOCK_SETS, words);
        mpz_t *of_row = results + sieve->arranged.row_of[row] * sieve->side;
        for (struct bits_walk col = bits_walk(&minors->entries[slot], 1); bits_next(&col);)
            flush_digits(of_row[sieve->arranged.col_of[col.index]],
                         by_column + col.index * (words - 1), words - 1);
        memset(total, 0, (words - 1) * sizeof *total);
    }
}

KERNEL void add_batches(const struct minors *minors, size_t task, unsigned thread, bool has_avx2)
{
    const struct sieve *sieve = minors->sieve;
    const struct range batches = range_cut((struct range){0, sieve->batches}, task, minors->tasks);
    struct minor_sums *own = &minors->sums[thread];
    for (uint64_t high_set = batches.first; high_set < batches.end; high_set++) {
        sieve_sift(sieve, high_set, 1, &own->batch);
        const size_t terms = own->batch.with_zeros[0].count + own->batch.with_zeros[1].count;
        own->terms += terms;
        if (own->terms > most_terms(sieve) || own->short_sizes > SHORT_ROOM / 2) {
            flush(minors, own, own->earlier);
            own->terms = terms;
            own->short_sizes = 0;
        }
        if (sieve->words == 2)
            add_batch(minors, own, high_set, (struct variant){2, has_avx2});
        else if (sieve->words == 3)
            add_batch(minors, own, high_set, (struct variant){3, has_avx2});
        else
            add_batch(minors, own, high_set, (struct variant){sieve->words, has_avx2});
    }
    effort_report(&minors->effort, minors->tasks);
}

KERNEL_VERSIONS(add_batches, (void *context, size_t task, unsigned thread),
                add_batches(context, task, thread, has_avx2))

void sieve_minors(mpz_t *results, const struct square *square, struct effort effort)
{
    struct sieve *sieve = sieve_new(square);
    const size_t cells = sieve->side * sieve->side, slots = sieve->words * WORD_SLOTS;
    struct minors minors = {sieve, .tasks = count_tasks(sieve->batches),
                            alloc_aligned(effort.threads, sizeof *minors.sums), effort};
    fill_tables(&minors);
    for (struct minor_sums *own = minors.sums; own < minors.sums + effort.threads; own++) {
        own->longs = alloc_zeroed(slots * PLACES * (sieve->words - 1), sizeof *own->longs);
        own->shorts = alloc_aligned(BY_COLUMN * slots, sizeof *own->shorts);
        own->earlier = poly_new(cells);
    }
    parallel_for(effort.threads, minors.tasks, KERNEL_PICK(add_batches), &minors);
    for (struct minor_sums *own = minors.sums; own < minors.sums + effort.threads; own++) {
        flush(&minors, own, results);
        for (size_t cell = 0; cell < cells; cell++)
            mpz_add(results[cell], results[cell], own->earlier[cell]);
        poly_free(own->earlier, cells);
        free(own->longs);
        free(own->shorts);
    }
    free(minors.sums);
    sieve_free(sieve);
}
