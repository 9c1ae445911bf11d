/* Ryser's formula with minus half its sum as each row's offset, for which a set of columns and its
 * complement give the same term (Nijenhuis and Wilf). Doubled, a factor is the row's sum with a
 * sign on each column, and the last column stays plus. Words are multiplied modulo several numbers.
 *
 * The minor of the cell (i, j) is the same sum with the sign of column j in place of factor i. */
#include "rook/dense/permanent.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "rook/bits.h"
#include "rook/dense/words.h"
#include "rook/moduli.h"

#if CPU_X86
#include <immintrin.h>
#endif

enum {
    MAX_MODULI = SQUARE_MAX_SIDE * 64 / HEAVY_BITS,
    TASK_COLS = 12,  /* a task takes all signs of at least so many */
    MAX_TASKS = 256, /* each adds up to 2^(HEAVY_BITS + LANE_COLS - 1) to a total */
};

/* One pass over all signs, for some of the moduli. */
struct heavy {
    struct words words;
    struct exact_modulus moduli[MAX_MODULI];
    size_t modulus_count, side, tasks;
    bool has_minors;              /* and then there is one modulus */
    atomic_int_least64_t *totals; /* [modulus], or [row][column] */
    struct effort effort;
};

/* Sets x to a remainder of x * y. */
typedef void modular_product(exact *x, const exact *y, struct exact_modulus modulus);

KERNEL void product_portable(exact *x, const exact *y, struct exact_modulus modulus)
{
    const exact quotient = EXACT_ROUND(*x * *y * modulus.inverse);
    for (size_t i = 0; i < EXACT_LANES; i++)
        (*x)[i] = (double)(int64_t)((__int128)(int64_t)(*x)[i] * (int64_t)(*y)[i] -
                                    (__int128)(int64_t)quotient[i] * (int64_t)modulus.value);
}

#if CPU_X86
/* A fused multiplication gives back what the plain one rounded away. */
CPU_AVX2 KERNEL void product_avx2(exact *x, const exact *y, struct exact_modulus modulus)
{
    const exact rounded = *x * *y, quotient = EXACT_ROUND(rounded * modulus.inverse);
    *x = _mm256_fnmadd_pd(quotient, _mm256_set1_pd(modulus.value), rounded) +
         _mm256_fmsub_pd(*x, *y, rounded);
}
#else
#define product_avx2 product_portable
#endif

/* The signs of the other columns, in an order in which one changes at each step. */
struct gray {
    union by_row high; /* the factors, if the lane columns are plus */
    size_t minus;
};

KERNEL double gray_sign(const struct gray *gray, size_t col)
{
    return gray->minus >> (col - LANE_COLS) & 1 ? -1 : 1;
}

/* Returns the last column whose sign it changed, or else the first that it could have. */
KERNEL size_t go_to(const struct heavy *heavy, struct gray *gray, size_t step)
{
    size_t changed = gray->minus ^ step ^ step / 2, col = LANE_COLS;
    for (gray->minus ^= changed; changed; changed &= changed - 1) {
        col = LANE_COLS + bits_lowest(changed);
        for (size_t v = 0; v * EXACT_LANES < heavy->side; v++) {
            const exact sum =
                gray->high.vectors[v] + heavy->words.twice[col].vectors[v] * gray_sign(gray, col);
            gray->high.vectors[v] = EXACT_REDUCE(sum, heavy->words.fold);
        }
    }
    return col;
}

/* Adds the terms for all signs of the lane columns to the totals, and then negates those. */
KERNEL void add_terms(const struct heavy *heavy, const union by_row *high, exact *totals,
                      modular_product *multiply)
{
    exact words[SQUARE_MAX_SIDE][VECTORS], x[VECTORS];
    for (size_t word = 0, row = 0; word < heavy->words.count; word++) {
        for (size_t v = 0; v < VECTORS; v++)
            x[v] = heavy->words.low[row][v] + high->at[row];
        while (++row < heavy->words.starts[word + 1])
            for (size_t v = 0; v < VECTORS; v++)
                x[v] *= heavy->words.low[row][v] + high->at[row];
        for (size_t v = 0; v < VECTORS; v++)
            words[word][v] = x[v];
    }
    for (size_t i = 0; i < heavy->modulus_count; i++) {
        const struct exact_modulus modulus = heavy->moduli[i];
        for (size_t v = 0; v < VECTORS; v++)
            x[v] = words[0][v];
        for (size_t word = 1; word < heavy->words.count; word++)
            for (size_t v = 0; v < VECTORS; v++)
                multiply(&x[v], &words[word][v], modulus);
        exact sum = totals[i];
        for (size_t v = 0; v < VECTORS; v++)
            sum += x[v] * heavy->words.signs[v];
        totals[i] = -EXACT_REDUCE(sum, modulus);
    }
}

/* Both ends are even. */
KERNEL void add_permanent(const struct heavy *heavy, size_t step, size_t end,
                          modular_product *multiply)
{
    exact totals[MAX_MODULI];
    memset(totals, 0, heavy->modulus_count * sizeof *totals);
    for (struct gray gray = {heavy->words.plus, 0}; step < end; step++) {
        go_to(heavy, &gray, step);
        add_terms(heavy, &gray.high, totals, multiply);
    }
    for (size_t i = 0; i < heavy->modulus_count; i++)
        heavy->totals[i] += (int64_t)exact_total(&totals[i]);
}

/* Adds to sums[i] the terms without factor i, for all signs of the lane columns, times `sign`. */
KERNEL void add_others(const struct heavy *heavy, const union by_row *high, double sign,
                       exact (*sums)[VECTORS], modular_product *multiply)
{
    const struct words *words = &heavy->words;
    const struct exact_modulus modulus = heavy->moduli[0];
    /* The products of the words before each word, and of the factors before each in its word. */
    exact before[SQUARE_MAX_SIDE + 1][VECTORS], within[SQUARE_MAX_SIDE][VECTORS];
    exact x[VECTORS], after[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) {
        before[0][v] = words->signs[v];
        after[v] = (exact){0} + sign;
    }
    for (size_t word = 0; word < words->count; word++) {
        for (size_t v = 0; v < VECTORS; v++)
            x[v] = (exact){0} + 1;
        for (size_t row = words->starts[word]; row < words->starts[word + 1]; row++)
            for (size_t v = 0; v < VECTORS; v++)
                x[v] = (within[row][v] = x[v]) * (words->low[row][v] + high->at[row]);
        for (size_t v = 0; v < VECTORS; v++) {
            multiply(&x[v], &before[word][v], modulus);
            before[word + 1][v] = x[v];
        }
    }
    for (size_t word = words->count; word--;) {
        for (size_t v = 0; v < VECTORS; v++) {
            multiply(&before[word][v], &after[v], modulus);
            x[v] = (exact){0} + 1;
        }
        for (size_t row = words->starts[word + 1]; row-- > words->starts[word];)
            for (size_t v = 0; v < VECTORS; v++) {
                exact term = within[row][v] * x[v];
                multiply(&term, &before[word][v], modulus);
                term += sums[row][v];
                sums[row][v] = EXACT_REDUCE(term, modulus);
                x[v] *= words->low[row][v] + high->at[row];
            }
        for (size_t v = 0; v < VECTORS; v++)
            multiply(&after[v], &x[v], modulus);
    }
}

/* Adds each row's sum so far to its total, times a `factor` of size 1 or 2. */
KERNEL void add_sums(const struct heavy *heavy, union by_row *totals, exact (*sums)[VECTORS],
                     double factor)
{
    for (size_t row = 0; row < heavy->side; row++) {
        exact sum = {0};
        for (size_t v = 0; v < VECTORS; v++)
            sum += sums[row][v];
        sum = EXACT_REDUCE(sum, heavy->moduli[0]);
        const double total = totals->at[row] + factor * exact_total(&sum);
        totals->at[row] = EXACT_REDUCE(total, heavy->moduli[0]);
    }
}

/* A column's sign weighs the sums by parts: only when it changes, and at the end. */
KERNEL void add_minors(const struct heavy *heavy, size_t step, size_t end,
                       modular_product *multiply)
{
    const size_t side = heavy->side;
    exact sums[SQUARE_MAX_SIDE][VECTORS] = {0};
    union by_row totals[SQUARE_MAX_SIDE] = {0};
    struct gray gray = {heavy->words.plus, 0};
    for (; step < end; step++) {
        const size_t col = go_to(heavy, &gray, step);
        add_sums(heavy, &totals[col], sums, -2 * gray_sign(&gray, col));
        add_others(heavy, &gray.high, step % 2 ? -1 : 1, sums, multiply);
    }
    for (size_t col = LANE_COLS; col < side; col++)
        add_sums(heavy, &totals[col], sums, gray_sign(&gray, col));
    for (size_t row = 0; row < side; row++)
        for (size_t col = 0; col < side; col++) {
            int64_t total = (int64_t)totals[col].at[row];
            for (size_t set = 0; col < LANE_COLS && set < 1 << LANE_COLS; set++)
                total += (int64_t)sums[row][set / EXACT_LANES][set % EXACT_LANES] *
                         (set >> col & 1 ? -1 : 1);
            heavy->totals[row * side + col] += total;
        }
}

KERNEL void add_task(const struct heavy *heavy, size_t task, modular_product *multiply)
{
    const size_t steps = ((size_t)1 << (heavy->side - 1 - LANE_COLS)) / heavy->tasks;
    if (heavy->has_minors)
        add_minors(heavy, task * steps, (task + 1) * steps, multiply);
    else
        add_permanent(heavy, task * steps, (task + 1) * steps, multiply);
    progress_add(heavy->effort.progress, heavy->effort.portion / (double)heavy->tasks);
}

CPU_AVX2 static void add_avx2(void *heavy, size_t task, unsigned thread)
{
    (void)thread;
    add_task(heavy, task, product_avx2);
}

static void add_portable(void *heavy, size_t task, unsigned thread)
{
    (void)thread;
    add_task(heavy, task, product_portable);
}

/* Carlen, Lieb and Loss: a permanent is at most n! times the root mean square of each row. */
static double permanent_bits(const struct square *square)
{
    const double side = (double)square->side;
    double bits = log2_factorial(side);
    for (size_t row = 0; row < square->side; row++) {
        double squares = 0;
        for (size_t col = 0; col < square->side; col++)
            squares += (double)square->at[row][col] * (double)square->at[row][col];
        bits += log2(fmax(squares, 1) / side) / 2;
    }
    return fmax(bits, 0) + 1.01; /* for the sign, and the rounding */
}

double heavy_operations(size_t side, double size, bool has_minors)
{
    const double rows = (double)side, bits = log2(size + 1);
    const double words = ceil(rows / fmax(1, floor(HEAVY_BITS / bits)));
    const double moduli = ceil(rows * (bits - 1) / HEAVY_BITS);
    const double each =
        has_minors ? 18 * rows + 18 * words : (bits > HEAVY_BITS ? 8 : 6) * fmax(words - 1, 1);
    return (2 * rows + moduli * each) / 2 / EXACT_LANES;
}

/* Each of the totals, which lie `stride` apart, is 2^(side - 1) times the number. */
static void recover(mpz_t number, const struct moduli *moduli, atomic_int_least64_t *totals,
                    size_t stride, size_t side)
{
    uint64_t remainders[MAX_MODULI];
    for (size_t i = 0; i < moduli->count; i++) {
        const uint64_t modulus = moduli->values[i];
        remainders[i] = (uint64_t)(totals[i * stride] % (int64_t)modulus) + modulus;
        for (size_t halved = 1; halved < side; halved++)
            remainders[i] = (remainders[i] + remainders[i] % 2 * modulus) / 2;
    }
    moduli_recover(number, moduli, remainders);
    moduli_center(number, moduli);
}

/* There is one result, or one minor for each cell. */
static void find(mpz_ptr results, size_t count, const struct square *square, struct effort effort)
{
    assert(SQUARE_MIN_SIDE <= square->side && square->side <= SQUARE_MAX_SIDE);
    struct moduli moduli = moduli_new(permanent_bits(square), HEAVY_BITS, 1);
    assert(moduli.count <= MAX_MODULI);
    atomic_int_least64_t *totals = alloc_zeroed(moduli.count * count, sizeof *totals);
    struct heavy *heavy = alloc_aligned(1, sizeof *heavy);
    const bool folds = words_must_fold(square);
    heavy->side = square->side;
    heavy->has_minors = count > 1;
    heavy->modulus_count = folds || heavy->has_minors ? 1 : moduli.count;
    heavy->tasks = min_size((size_t)1 << excess(square->side, TASK_COLS), MAX_TASKS);
    heavy->effort = effort;
    heavy->effort.portion *= (double)heavy->modulus_count / (double)moduli.count;
    for (size_t first = 0; first < moduli.count; first += heavy->modulus_count) {
        for (size_t i = 0; i < heavy->modulus_count; i++)
            heavy->moduli[i] = exact_modulus(moduli.values[first + i]);
        heavy->totals = totals + first * count;
        words_fill(&heavy->words, square, folds ? moduli.values[first] : 0);
        parallel_for(effort.threads, heavy->tasks, cpu_has_avx2() ? add_avx2 : add_portable, heavy);
    }
    for (size_t i = 0; i < count; i++)
        recover(results + i, &moduli, totals + i, count, square->side);
    moduli_free(&moduli);
    free(totals);
    free(heavy);
}

void heavy_permanent(mpz_t result, const struct square *square, struct effort effort)
{
    find(result, 1, square, effort);
}

void heavy_minors(mpz_t *minors, const struct square *square, struct effort effort)
{
    find(*minors, square->side * square->side, square, effort);
}
