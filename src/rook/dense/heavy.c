/* Ryser's formula with minus half its sum as each row's offset, for which a set of columns and its
 * complement give the same term (Nijenhuis and Wilf). Doubled, a factor is the row's sum with a
 * sign on each column, and the last column stays plus. Words are multiplied modulo several numbers.
 *
 * The minor of the cell (i, j) is the same sum with the sign of column j in place of factor i. */
#include "rook/dense/permanent.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/dense/words.h"

#if CPU_X86
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

enum {
    MAX_MODULI = SQUARE_MAX_SIDE * 64 / HEAVY_BITS,
    UNIT_STEPS = 1 << (HEAVY_UNIT_COLS - LANE_COLS), /* even, as each step flips the sign */
    TASK_UNITS = 32,
    MAX_TASKS = 256, /* each adds less than 2^(HEAVY_BITS + LANE_COLS - 1) to a total */
};

/* One pass over all signs, for some of the moduli. */
struct heavy {
    struct words words;
    struct exact_modulus moduli[MAX_MODULI];
    size_t modulus_count, side, tasks;
    struct range units;
    bool has_minors;              /* and then there is one modulus */
    atomic_int_least64_t *totals; /* [modulus], or [row][column] */
    struct effort effort;
};

#if CPU_X86
CPU_AVX2 static inline void fuse_avx2(exact *x, const exact *y, const exact *rounded,
                                      const exact *quotient, double modulus)
{
    *x = _mm256_fnmadd_pd(*quotient, _mm256_set1_pd(modulus), *rounded) +
         _mm256_fmsub_pd(*x, *y, *rounded);
}
#endif

/* Sets x to a remainder of x * y, which is below 7/8 of the modulus in size. A fused multiplication
 * gives back what the plain one rounded away. Without one, the low bits of the products do. */
KERNEL void multiply(exact *x, const exact *y, struct exact_modulus modulus, bool has_avx2)
{
    const exact rounded = *x * *y, quotient = EXACT_ROUND(rounded * modulus.inverse);
#if CPU_X86
    if (has_avx2) {
        fuse_avx2(x, y, &rounded, &quotient, modulus.value);
        return;
    }
#elif defined(__aarch64__)
    *x = vfmsq_n_f64(rounded, quotient, modulus.value) - vfmsq_f64(rounded, *x, *y);
    return;
#endif
    for (size_t i = 0; !has_avx2 && i < EXACT_LANES; i++)
        (*x)[i] = (double)(int64_t)((__int128)(int64_t)(*x)[i] * (int64_t)(*y)[i] -
                                    (__int128)(int64_t)quotient[i] * (int64_t)modulus.value);
}

/* The signs of the other columns, in a Gray code: one changes at each step. */
struct gray {
    union by_row high; /* the factors, if the lane columns are plus */
    size_t minus;
};

KERNEL double gray_sign(const struct gray *gray, size_t col)
{
    return gray->minus >> (col - LANE_COLS) & 1 ? -1 : 1;
}

/* Goes to any step of the code. From the step before, that changes one column, which it returns. */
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
                      bool has_avx2)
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
                multiply(&x[v], &words[word][v], modulus, has_avx2);
        exact sum = totals[i];
        for (size_t v = 0; v < VECTORS; v++)
            sum += x[v] * heavy->words.signs[v];
        totals[i] = -EXACT_REDUCE(sum, modulus);
    }
}

/* Both ends are even. */
KERNEL void add_permanent(const struct heavy *heavy, size_t step, size_t end, bool has_avx2)
{
    exact totals[MAX_MODULI];
    memset(totals, 0, heavy->modulus_count * sizeof *totals);
    for (struct gray gray = {heavy->words.plus, 0}; step < end; step++) {
        go_to(heavy, &gray, step);
        add_terms(heavy, &gray.high, totals, has_avx2);
    }
    for (size_t i = 0; i < heavy->modulus_count; i++)
        heavy->totals[i] += (int64_t)exact_total(&totals[i]);
}

/* Adds to sums[i] the terms without factor i, for all signs of the lane columns, times `sign`. */
KERNEL void add_others(const struct heavy *heavy, const union by_row *high, double sign,
                       exact (*sums)[VECTORS], bool has_avx2)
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
            multiply(&x[v], &before[word][v], modulus, has_avx2);
            before[word + 1][v] = x[v];
        }
    }
    for (size_t word = words->count; word--;) {
        for (size_t v = 0; v < VECTORS; v++) {
            multiply(&before[word][v], &after[v], modulus, has_avx2);
            x[v] = (exact){0} + 1;
        }
        for (size_t row = words->starts[word + 1]; row-- > words->starts[word];)
            for (size_t v = 0; v < VECTORS; v++) {
                exact term = within[row][v] * x[v];
                multiply(&term, &before[word][v], modulus, has_avx2);
                term += sums[row][v];
                sums[row][v] = EXACT_REDUCE(term, modulus);
                x[v] *= words->low[row][v] + high->at[row];
            }
        for (size_t v = 0; v < VECTORS; v++)
            multiply(&after[v], &x[v], modulus, has_avx2);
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

/* Summation by parts: with s(t) a column's sign at step t and S(t) the sum of the terms before, the
 * sum of s(t) term(t) is s(last) S(end), less (s(t) - s(t - 1)) S(t) wherever the sign changes. */
KERNEL void add_minors(const struct heavy *heavy, size_t step, size_t end, bool has_avx2)
{
    const size_t side = heavy->side;
    exact sums[SQUARE_MAX_SIDE][VECTORS] = {0};
    union by_row totals[SQUARE_MAX_SIDE] = {0};
    struct gray gray = {heavy->words.plus, 0};
    for (; step < end; step++) {
        const size_t col = go_to(heavy, &gray, step);
        add_sums(heavy, &totals[col], sums, -2 * gray_sign(&gray, col));
        add_others(heavy, &gray.high, step % 2 ? -1 : 1, sums, has_avx2);
    }
    for (size_t col = LANE_COLS; col < side; col++)
        add_sums(heavy, &totals[col], sums, gray_sign(&gray, col));
    for (size_t row = 0; row < side; row++)
        for (size_t col = 0; col < side; col++) {
            int64_t total = (int64_t)totals[col].at[row];
            for (size_t set = 0; col < LANE_COLS && set < LANE_SETS; set++)
                total += (int64_t)sums[row][set / EXACT_LANES][set % EXACT_LANES] *
                         (set >> col & 1 ? -1 : 1);
            heavy->totals[row * side + col] += total;
        }
}

KERNEL void add_task(const struct heavy *heavy, size_t task, bool has_avx2)
{
    const struct range units = range_cut(heavy->units, task, heavy->tasks);
    if (heavy->has_minors)
        add_minors(heavy, units.first * UNIT_STEPS, units.end * UNIT_STEPS, has_avx2);
    else
        add_permanent(heavy, units.first * UNIT_STEPS, units.end * UNIT_STEPS, has_avx2);
    effort_report(&heavy->effort, heavy->tasks);
}

KERNEL_VERSIONS(add_task, (void *heavy, size_t task, unsigned thread __attribute__((unused))),
                add_task(heavy, task, has_avx2))

/* There is one result, or one minor for each cell. */
static void find(mpz_ptr results, size_t count, const struct square *square,
                 const struct moduli *moduli, struct range units, struct effort effort)
{
    assert(SQUARE_MIN_SIDE <= square->side && square->side <= SQUARE_MAX_SIDE);
    assert(moduli->count <= MAX_MODULI);
    atomic_int_least64_t *totals = alloc_zeroed(moduli->count * count, sizeof *totals);
    struct heavy *heavy = alloc_aligned(1, sizeof *heavy);
    const bool folds = words_must_fold(square);
    heavy->side = square->side;
    heavy->has_minors = count > 1;
    heavy->modulus_count = folds || heavy->has_minors ? 1 : moduli->count;
    heavy->units = units;
    heavy->tasks = min_size((units.end - units.first) / TASK_UNITS + 1, MAX_TASKS);
    heavy->effort = effort;
    heavy->effort.portion *= (double)heavy->modulus_count / (double)moduli->count;
    for (size_t first = 0; first < moduli->count; first += heavy->modulus_count) {
        for (size_t i = 0; i < heavy->modulus_count; i++)
            heavy->moduli[i] = exact_modulus(moduli->values[first + i]);
        heavy->totals = totals + first * count;
        words_fill(&heavy->words, square, folds ? moduli->values[first] : 0);
        parallel_for(effort.threads, heavy->tasks, KERNEL_PICK(add_task), heavy);
    }
    for (size_t result = 0; result < count; result++) {
        uint64_t remainders[MAX_MODULI];
        for (size_t i = 0; i < moduli->count; i++) {
            const int64_t modulus = (int64_t)moduli->values[i];
            remainders[i] = (uint64_t)(totals[i * count + result] % modulus + modulus);
        }
        moduli_recover(results + result, moduli, remainders);
    }
    free(totals);
    free(heavy);
}

/* A unit's signs on the later columns are the Gray code of its number, however many lanes there
 * are. */
static struct range all_units(const struct square *square)
{
    return (struct range){0, (uint64_t)1 << (square->side - 1 - HEAVY_UNIT_COLS)};
}

uint64_t heavy_permanent(mpz_t sum, const struct square *square, const struct moduli *moduli,
                         struct part part, struct effort effort)
{
    find(sum, 1, square, moduli, range_cut(all_units(square), part.index, part.count), effort);
    return plan_hash(all_units(square).end, HEAVY_UNIT_COLS);
}

void heavy_minors(mpz_t *minors, const struct square *square, const struct moduli *moduli,
                  struct effort effort)
{
    find(*minors, square->side * square->side, square, moduli, all_units(square), effort);
}
