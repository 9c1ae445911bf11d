/* All minors in one pass of the sieve. The permanent is linear in each row, so the minor of the
 * cell (i, j) is Ryser's sum over the sets that hold column j, with the factor of row i left out. A
 * term with one zero then counts for that row alone. One without counts for every row, divided by
 * its factor. */
#include "base/alloc.h"
#include "base/poly.h"
#include "rook/dense/terms.h"

/* Between the rows of by_low, so that they do not all start in one set of the cache. */
enum { LOW_STRIDE = BLOCK_SETS + 12 };

/* One thread's. Each table holds long numbers, which are sums over the last `terms` terms. */
struct minor_sums {
    struct batch batch;
    digit *by_low;   /* [slot][the term's low columns, among those in which the row has an entry] */
    digit *by_block; /* [block][slot], within a batch */
    digit *by_cell;  /* [slot][column] */
    size_t terms;
    mpz_t *earlier; /* [row][column] */
};

/* Division by a factor that leaves no remainder: a shift, and a product modulo 2^64. */
struct divisors {
    uint64_t inverse[256]; /* of the odd part */
    uint8_t shift[256];
};

struct minors {
    const struct sieve *sieve;
    uint64_t entries[MAX_SLOTS]; /* the columns in which each slot's row has one */
    uint16_t low_entries[MAX_SLOTS];
    struct divisors divisors;
    size_t tasks;
    struct minor_sums *sums;
    struct effort effort;
};

static void tabulate(struct divisors *divisors)
{
    for (int factor = INT8_MIN; factor <= INT8_MAX; factor++) {
        const int shift = factor ? __builtin_ctz((unsigned)factor) : 0;
        const uint64_t odd = (uint64_t)(factor >> shift);
        uint64_t inverse = odd; /* right in 3 bits, which each of Newton's steps doubles */
        for (int bits = 3; bits < 64; bits *= 2)
            inverse *= 2 - odd * inverse;
        divisors->inverse[(uint8_t)factor] = inverse;
        divisors->shift[(uint8_t)factor] = (uint8_t)shift;
    }
}

/* The tables, as values that no store can touch. */
struct tables {
    digit *by_low, *by_block;
    const uint16_t *low_entries;
};

/* Adds `others` times `word` to a row's sums for a set. */
KERNEL void add_product(struct tables tables, size_t slot, size_t set, const int64_t *others,
                        int64_t word, size_t words)
{
    const size_t digits = words - 1, slots = words * WORD_SLOTS;
    digit *low = tables.by_low + (slot * LOW_STRIDE + (set & tables.low_entries[slot])) * digits;
    digit *block = tables.by_block + (set / BLOCK_SETS * slots + slot) * digits;
    for (size_t i = 0; i < digits; i++) {
        const digit product = (digit)others[i] * word;
        low[i] += product;
        block[i] += product;
    }
}

/* The slot of a term's only zero. */
KERNEL size_t find_zero(struct term term, size_t words)
{
    const factors slots = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    factors found = {0};
    for (size_t word = 0; word < words; word++)
        found |= (factors)(term.low[word] + term.high[word] == 0) &
                 (slots + (uint8_t)(word * WORD_SLOTS));
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return (halves[0] | halves[1]) * (UINT64_MAX / UINT8_MAX) >> 56; /* adds up the bytes */
}

KERNEL void add_to_every_row(const struct minors *minors, struct tables tables, size_t set,
                             struct term term, const int64_t *halves, size_t words)
{
    for (size_t word = 0; word < words; word++) {
        const factors sum = term.low[word] + term.high[word];
        const int64_t whole = word_of(halves, word);
        int64_t others[MAX_WORDS];
        multiply_others(others, halves, words, word);
        for (size_t i = word < SIGN_WORDS, used = minors->sieve->used[word]; i < used; i++) {
            const uint64_t odd_part = (uint64_t)(whole >> minors->divisors.shift[sum[i]]);
            add_product(tables, word * WORD_SLOTS + i, set, others,
                        (int64_t)(odd_part * minors->divisors.inverse[sum[i]]), words);
        }
    }
}

KERNEL void add_terms(const struct minors *minors, struct minor_sums *own, size_t zeros,
                      struct variant variant)
{
    const size_t words = variant.words, total = own->batch.with_zeros[zeros].count;
    const struct tables tables = {own->by_low, own->by_block, minors->low_entries};
    const factors *const low = minors->sieve->low;
    _Alignas(64) int64_t halves[RUN * 2 * MAX_WORDS];
    uint8_t zero_at[RUN];
    for (size_t first = 0; first < total; first += RUN) {
        const size_t count = min_size(RUN, total - first);
        const uint16_t *sets = own->batch.with_zeros[zeros].sets + first;
        for (size_t i = 0; i < count; i++) {
            const struct term term = term_of(low, &own->batch, sets[i], words);
            multiply_factors(halves + 2 * words * i, term, zeros, variant);
            zero_at[i] = zeros ? (uint8_t)find_zero(term, words) : 0;
        }
        for (size_t i = 0; i < count; i++) {
            const int64_t *of_term = halves + 2 * words * i;
            int64_t others[MAX_WORDS];
            multiply_others(others, of_term, words, words - 1);
            if (zeros)
                add_product(tables, zero_at[i], sets[i], others, word_of(of_term, words - 1),
                            words);
            else
                add_to_every_row(minors, tables, sets[i], term_of(low, &own->batch, sets[i], words),
                                 of_term, words);
        }
    }
}

KERNEL void add_digits(digit *sum, const digit *term, size_t digits)
{
    for (size_t i = 0; i < digits; i++)
        sum[i] += term[i];
}

/* Takes the sums for all subsets of `cols`, which lie `stride` digits apart, and adds each to those
 * for its columns. Leaves their total at the empty set, and clears the others. */
KERNEL void fold(digit *by_column, digit *by_set, size_t stride, size_t cols, size_t digits)
{
    while (cols) {
        const size_t col = bits_lowest(cols);
        cols &= cols - 1;
        size_t set = 0;
        do {
            digit *with = by_set + (set | (size_t)1 << col) * stride;
            add_digits(by_column + col * digits, with, digits);
            add_digits(by_set + set * stride, with, digits);
            memset(with, 0, digits * sizeof *with);
        } while ((set = (set - cols) & cols));
    }
}

KERNEL void add_batch(const struct minors *minors, struct minor_sums *own, uint64_t high_set,
                      struct variant variant)
{
    const size_t digits = variant.words - 1, slots = variant.words * WORD_SLOTS;
    add_terms(minors, own, 0, variant);
    add_terms(minors, own, 1, variant);
    for (size_t row = 0; row < minors->sieve->side; row++) {
        const size_t slot = minors->sieve->slot[row];
        digit *cells = own->by_cell + slot * SQUARE_MAX_SIDE * digits;
        digit *total = own->by_block + slot * digits;
        fold(cells + LOW_COLS * digits, total, slots * digits, BATCH_BLOCKS - 1, digits);
        for (uint64_t rest = high_set << SIEVE_BATCH_COLS & minors->entries[slot]; rest;
             rest &= rest - 1)
            add_digits(cells + bits_lowest(rest) * digits, total, digits);
        memset(total, 0, digits * sizeof *total);
    }
}

/* Moves all sums into `results`, in the order of the lines as they were given. */
static void flush(const struct minors *minors, struct minor_sums *own, mpz_t *results)
{
    const struct sieve *sieve = minors->sieve;
    const size_t digits = sieve->words - 1;
    for (size_t row = 0; row < sieve->side; row++) {
        const size_t slot = sieve->slot[row];
        digit *cells = own->by_cell + slot * SQUARE_MAX_SIDE * digits;
        digit *total = own->by_low + slot * LOW_STRIDE * digits;
        fold(cells, total, digits, minors->low_entries[slot], digits);
        memset(total, 0, digits * sizeof *total);
        mpz_t *of_row = results + sieve->arranged.row_of[row] * sieve->side;
        for (struct bits_walk col = bits_walk(&minors->entries[slot], 1); bits_next(&col);)
            flush_digits(of_row[sieve->arranged.col_of[col.index]], cells + col.index * digits,
                         digits);
        memset(cells, 0, SQUARE_MAX_SIDE * digits * sizeof *cells);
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
        if (own->terms > BATCH_SETS) {
            flush(minors, own, own->earlier);
            own->terms = terms;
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
    const size_t side = sieve->side, digits = sieve->words * WORD_SLOTS * (sieve->words - 1);
    struct minors minors = {sieve, .tasks = count_tasks(sieve->batches),
                            alloc_aligned(effort.threads, sizeof *minors.sums), effort};
    tabulate(&minors.divisors);
    for (size_t row = 0; row < side; row++) {
        uint64_t *entries = &minors.entries[sieve->slot[row]];
        for (size_t col = 0; col < side; col++)
            *entries |= (uint64_t)(sieve->arranged.square.at[row][col] != 0) << col;
        minors.low_entries[sieve->slot[row]] = *entries % BLOCK_SETS;
    }
    for (struct minor_sums *own = minors.sums; own < minors.sums + effort.threads; own++) {
        own->by_low =
            alloc_zeroed((LOW_STRIDE + BATCH_BLOCKS + SQUARE_MAX_SIDE) * digits, sizeof(digit));
        own->by_block = own->by_low + LOW_STRIDE * digits;
        own->by_cell = own->by_block + BATCH_BLOCKS * digits;
        own->earlier = poly_new(side * side);
    }
    parallel_for(effort.threads, minors.tasks, KERNEL_PICK(add_batches), &minors);
    for (struct minor_sums *own = minors.sums; own < minors.sums + effort.threads; own++) {
        flush(&minors, own, results);
        for (size_t cell = 0; cell < side * side; cell++)
            mpz_add(results[cell], results[cell], own->earlier[cell]);
        poly_free(own->earlier, side * side);
        free(own->by_low);
    }
    free(minors.sums);
    sieve_free(sieve);
}
