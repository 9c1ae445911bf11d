/* Few rows and any number of columns. Let N(B) count the columns in which all rows of the set B
 * have a cell. By Moebius inversion, the placements on exactly the rows R number
 *
 *     the sum, over all partitions of R, of the product of f(B) = (-1)^(|B| - 1) (|B| - 1)! N(B)
 *
 * over its blocks B. That is the exponential of f under subset convolution, and so (as Bjorklund,
 * Husfeldt, Kaski and Koivisto showed), for n rows,
 *
 *     r_k = the sum, over all sets S of rows, of (-1)^(k - |S|) C(n - |S|, k - |S|) E_S(k),
 *
 * where E_S(k) is the coefficient of t^k in exp(the sum of f(B) t^|B| over all B within S). */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/poly.h"
#include "rook/moduli.h"
#include "rook/plan.h"

/* A task takes all sets of the low rows, with one set of the high ones. */
enum { MAX_ROWS = 24, HIGH_ROWS = 10, MODULUS_BITS = 50 };

/* What the work takes on one core. */
#define PRODUCT_SECONDS 12e-9  /* for each set and each pair of degrees, */
#define SET_SECONDS 0.3e-6     /* and more for each set, */
#define GRADIENT_SECONDS 3e-6  /* and for its derivatives */
#define CELL_SECONDS 5e-9      /* reading a cell, */
#define MARGINAL_SECONDS 50e-9 /* and working out its marginal */

static size_t count_low_rows(const struct board *board)
{
    return excess(board->rows, HIGH_ROWS);
}

static double sum_seconds(const struct question *question)
{
    const double hi = (double)question->hi;
    return ldexp(SET_SECONDS + PRODUCT_SECONDS * hi * hi / 2, (int)question->board.rows);
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const bool wants_marginals = question->goal == ASK_MARGINALS;
    if (board->rows > MAX_ROWS || (wants_marginals && question->lo < question->hi))
        return false;
    const double sets = exp2((double)board->rows), cells = (double)board->cells;
    const double seconds = sum_seconds(question);
    plan->seconds = CELL_SECONDS * cells +
                    (wants_marginals ? seconds + GRADIENT_SECONDS * sets + MARGINAL_SECONDS * cells
                                     : seconds / plan_threads(plan->effort.threads, seconds));
    plan->bytes = sets * (double)(sizeof(uint32_t) + (wants_marginals ? sizeof(mpz_t) + 96 : 1));
    plan->pieces = fmin(sets, 1 << HIGH_ROWS);
    return true;
}

/* All its numbers are n! times as large as they should be, which makes them whole. */
struct set_sum {
    const struct question *question;
    const uint32_t *shared; /* N(B) */
    struct range turns;
    struct effort effort;
    mpz_t *totals;   /* [thread][k] */
    mpz_t *gradient; /* [B]: the derivative of r_hi by f(B); or NULL. It needs one thread. */
};

static uint32_t *count_shared_columns(const struct board *board)
{
    const size_t sets = (size_t)1 << board->rows;
    uint32_t *shared = alloc_zeroed(sets, sizeof *shared);
    for (size_t col = 0; col < board->cols; col++)
        shared[board_column(board, col, board->rows)]++;
    for (size_t bit = 1; bit < sets; bit *= 2)
        for (size_t set = bit; set < sets; set = (set + 1) | bit)
            shared[set - bit] += shared[set];
    return shared;
}

/* For each set of low rows joined to `high`, the sums of N(B) over its subsets of each size. */
typedef uint64_t by_size[MAX_ROWS + 1];
static by_size *sum_subsets(const struct set_sum *sum, size_t high, size_t lows)
{
    by_size *sums = alloc_zeroed(lows, sizeof *sums);
    size_t subset = 0;
    do
        for (size_t low = 0; low < lows; low++)
            sums[low][bits_count(subset | low)] += sum->shared[subset | low];
    while ((subset = (subset - high) & high));
    for (size_t bit = 1; bit < lows; bit *= 2)
        for (size_t low = bit; low < lows; low = (low + 1) | bit)
            for (size_t size = 0; size <= MAX_ROWS; size++)
                sums[low][size] += sums[low - bit][size];
    return sums;
}

/* Sets series[k] to n! E_S(k) for a set of `size` rows, by Newton's identities. */
static void exponentiate(mpz_t *series, mpz_t *scratch, const by_size sums, size_t size,
                         const struct question *question)
{
    mpz_fac_ui(series[0], question->board.rows);
    for (size_t k = 1; k <= question->hi; k++) {
        mpz_fac_ui(scratch[k], k);
        mpz_mul_si(scratch[k], scratch[k], k % 2 ? (long)sums[k] : -(long)sums[k]);
        mpz_set_ui(series[k], 0);
        for (size_t m = 1; m <= min_size(k, size); m++)
            mpz_addmul(series[k], scratch[m], series[k - m]);
        mpz_divexact_ui(series[k], series[k], k);
    }
}

/* The transpose of sum_subsets(). `terms` has `stride` numbers for each set of low rows. */
static void spread(mpz_t *gradient, mpz_t *terms, size_t high, size_t lows, size_t stride)
{
    for (size_t bit = 1; bit < lows; bit *= 2)
        for (size_t low = bit; low < lows; low = (low + 1) | bit)
            for (size_t i = low * stride; i < (low + 1) * stride; i++)
                mpz_add(terms[i - bit * stride], terms[i - bit * stride], terms[i]);
    size_t subset = 0;
    do
        for (size_t low = 0; low < lows; low++)
            if (bits_count(subset | low) < stride)
                mpz_add(gradient[subset | low], gradient[subset | low],
                        terms[low * stride + bits_count(subset | low)]);
    while ((subset = (subset - high) & high));
}

static void add_sets(void *context, size_t task, unsigned thread)
{
    const struct set_sum *sum = context;
    const struct question *question = sum->question;
    const size_t rows = question->board.rows, hi = question->hi, stride = hi + 1;
    const size_t lows = (size_t)1 << count_low_rows(&question->board);
    const size_t high = scramble(sum->turns.first + task, ((size_t)1 << rows) / lows) * lows;
    const size_t numbers = (2 + (sum->gradient ? lows : 0)) * stride;
    mpz_t *series = poly_new(numbers), *scratch = series + stride, *terms = scratch + stride;
    by_size *sums = sum_subsets(sum, high, lows);
    for (size_t low = 0; low < lows; low++) {
        const size_t size = bits_count(high | low);
        if (size > hi)
            continue;
        exponentiate(series, scratch, sums[low], size, question);
        long factor = 1;
        for (size_t k = size; k <= hi; k++) {
            factor = k > size ? -factor * (long)(rows + 1 - k) / (long)(k - size) : 1;
            mpz_set_si(*scratch, factor);
            mpz_addmul(sum->totals[thread * stride + k], series[k], *scratch);
        }
        for (size_t m = 1; sum->gradient && m <= size; m++)
            mpz_mul_si(terms[low * stride + m], series[hi - m], factor);
    }
    if (sum->gradient)
        spread(sum->gradient, terms, high, lows, stride);
    free(sums);
    poly_free(series, numbers);
    effort_report(&sum->effort, sum->turns.end - sum->turns.first);
}

/* Adds a part of n! r_k to counts[k], for each k up to hi. */
static void sum_sets(const struct plan *plan, struct part part, mpz_t *counts, mpz_t *gradient)
{
    const struct question *question = &plan->question;
    const size_t highs = (size_t)1 << min_size(question->board.rows, HIGH_ROWS),
                 size = question->hi + 1;
    const double seconds = sum_seconds(question) / (double)part.count;
    const unsigned threads = gradient ? 1 : plan_threads(plan->effort.threads, seconds);
    uint32_t *shared = count_shared_columns(&question->board);
    struct set_sum sum = {question,
                          shared,
                          range_cut((struct range){0, highs}, part.index, part.count),
                          plan->effort,
                          poly_new(threads * size),
                          gradient};
    parallel_for(threads, sum.turns.end - sum.turns.first, add_sets, &sum);
    for (size_t i = 0; i < threads * size; i++)
        mpz_add(counts[i % size], counts[i % size], sum.totals[i]);
    poly_free(sum.totals, threads * size);
    free(shared);
}

static void count_part(const struct plan *plan, struct part part, struct share *share)
{
    const struct question *question = &plan->question;
    struct moduli moduli =
        moduli_new(bound_bits(&question->board, question->lo, question->hi) + 1, MODULUS_BITS, 1);
    sum_sets(plan, part, share->counts, NULL);
    mpz_fac_ui(share->modulus, question->board.rows);
    moduli_divide(share->counts, question->hi + 1, share->modulus, &moduli);
    mpz_set(share->modulus, moduli.product);
    share->fingerprint = plan_hash(HIGH_ROWS, scramble(1, 1 << HIGH_ROWS));
    moduli_free(&moduli);
}

/* A column with cells in the rows T adds 1 to N(B) for each B within T. So the placements that hold
 * its cell in row i number the sum of the derivatives by N(B), over those B that hold i. */
static void marginals(const struct plan *plan, const double *mix, double *out)
{
    const struct board *board = &plan->question.board;
    const size_t sets = (size_t)1 << board->rows, k = plan->question.hi;
    mpz_t *counts = poly_new(k + 1), *owed = poly_new(sets);
    sum_sets(plan, (struct part){0, 1}, counts, owed);
    for (size_t block = 1; block < sets; block++)
        for (long i = 1; i < (long)bits_count(block); i++)
            mpz_mul_si(owed[block], owed[block], -i);
    for (size_t bit = 1; bit < sets; bit *= 2)
        for (size_t set = bit; set < sets; set = (set + 1) | bit)
            mpz_add(owed[set], owed[set], owed[set - bit]);
    mpz_ptr with_cell = counts[0]; /* no longer needed */
    for (size_t col = 0; col < board->cols; col++) {
        const uint64_t set = board_column(board, col, board->rows);
        for (struct bits_walk row = bits_walk(&set, 1); bits_next(&row);) {
            mpz_sub(with_cell, owed[set], owed[set - ((size_t)1 << row.index)]);
            out[board_find(board, row.index, col)] = mix[k] * ratio_of(with_cell, counts[k]);
        }
    }
    poly_free(counts, k + 1);
    poly_free(owed, sets);
}

const struct method method_partitions = {.name = "partitions",
                                         .price = price,
                                         .count = plan_count_by_parts,
                                         .marginals = marginals,
                                         .count_part = count_part};
