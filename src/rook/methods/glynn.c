/* Any board, in time that grows with the number of ways to choose k / 2 of its n rows.
 *
 * Give each row a sign, and let s_j be the signed number of cells in column j. Let E_k(w) be the
 * sum, over all choices of w minus signs, of the k-th elementary symmetric function of the s_j.
 * H. Lee's extension of Glynn's formula is then
 *
 *     2^k r_k = sum for w <= k / 2 of (-1)^w c(k / 2 - w) E_k(w),
 *
 * where c(j) is the coefficient of x^j in (k odd ? 2 : 1 + x) / (1 - x)^(n - k + 1). Most choices
 * have w near n / 2, and so serve only the top few k: all counts cost little more than one. */
#include <float.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/bound.h"
#include "rook/kernel.h"
#include "rook/moduli.h"
#include "rook/numbers.h"
#include "rook/plan.h"
#include "rook/poly.h"

enum {
    LANES = 4,      /* choices of signs in a vector */
    LOW_ROWS = 8,   /* whose signs differ within a batch of vectors */
    MAX_BATCH = 18, /* vectors for the 70 ways to choose 4 of 8 */
    GROUP = 4,      /* columns taken at a time, in registers */
    MIN_MODULUS_BITS = 10,
    TASKS_PER_THREAD = 8,
};

/* Whole numbers up to 2^EXACT_BITS, which doubles hold and multiply without rounding. */
enum { EXACT_BITS = DBL_MANT_DIG - 1 };
typedef double numbers __attribute__((vector_size(LANES * sizeof(double))));

/* All choices of one number of minus signs among the low rows. */
struct batch {
    size_t choices, vectors;
    numbers *sums; /* [column][vector]: what the low rows add to s_j */
};

struct formula {
    const struct job *job;
    size_t low_rows, most_minus, tasks;
    struct batch batches[LOW_ROWS + 1];
    struct moduli moduli;
    size_t first_reduction;  /* the columns before this one cannot leave the exact range */
    struct scratch *scratch; /* for each thread */
};

struct scratch {
    size_t *minus;    /* the high rows that have a minus sign, rising */
    double *sums;     /* [column]: s_j, if the low rows were all plus */
    numbers *product; /* [degree][vector] */
    uint64_t *totals; /* [modulus][w][k]: E_k(w) */
};

/* The bits by which the columns from `first` on, at most GROUP, can lengthen a coefficient. */
static double group_growth(const struct board *board, size_t first)
{
    double growth = 1;
    for (size_t col = first; col < min_size(first + GROUP, board->cols); col++)
        growth *= board->col_cells[col] + 1;
    return log2(growth);
}

static double modulus_bits(const struct board *board)
{
    double growth = 8; /* leaves room to add up a batch */
    for (size_t col = 0; col < board->cols; col += GROUP)
        growth = fmax(growth, group_growth(board, col));
    return floor(EXACT_BITS - growth);
}

/* A column leaves the degrees of y that can still end between cols - hi and cols - lo. */
static size_t least_k(const struct job *job, size_t minus)
{
    return max_size(job->lo, 2 * minus);
}

static double serial_seconds(const struct job *job)
{
    const struct board *board = &job->board;
    const double rows = (double)board->rows, cols = (double)board->cols;
    const double high_rows = (double)excess(board->rows, LOW_ROWS);
    double steps = 0;
    for (size_t minus = 0; minus <= job->hi / 2; minus++) {
        const double w = (double)minus, k = (double)least_k(job, minus);
        const double vectors = exp2(fmin(log2_binomial(rows, w), 900)) / LANES +
                               (w <= high_rows ? exp2(fmin(log2_binomial(high_rows, w), 900)) : 0);
        steps += vectors * cols * (2 + fmin(cols - k + 1, (double)job->hi + GROUP));
    }
    const double passes = ceil(bound_bits(board, job->lo, job->hi) / fmax(modulus_bits(board), 1));
    return 20e-6 + 0.25e-9 * steps * passes;
}

static bool price(struct plan *plan)
{
    const struct board *board = &plan->job.board;
    const double seconds = serial_seconds(&plan->job);
    const unsigned threads = plan_threads(plan->job.budget.threads, seconds);
    plan->seconds = seconds / threads;
    plan->bytes = (double)(board->cols * sizeof(numbers) * MAX_BATCH * (4 + threads));
    return modulus_bits(board) >= MIN_MODULUS_BITS;
}

static struct batch batch_new(const struct board *board, size_t low_rows, size_t minus)
{
    size_t sets[MAX_BATCH * LANES], choices = 0;
    for (size_t set = 0; set < (size_t)1 << low_rows; set++)
        if (bits_count(set) == minus)
            sets[choices++] = set;
    struct batch batch = {.choices = choices, .vectors = (choices + LANES - 1) / LANES};
    batch.sums = alloc_aligned(board->cols * batch.vectors, sizeof *batch.sums);
    for (size_t col = 0; col < board->cols; col++) {
        size_t cells = 0;
        for (size_t row = 0; row < low_rows; row++)
            cells |= (size_t)bits_has(board_row(board, row), col) << row;
        for (size_t i = 0; i < choices; i++)
            batch.sums[col * batch.vectors + i / LANES][i % LANES] =
                -2 * (double)bits_count(cells & sets[i]);
    }
    return batch;
}

/* Multiplies the batch's polynomials by (y + s_j) for `width` columns from `col` on, in the degrees
 * `from` to `to`. Unless `modulus` is 0, reduces them to about half of it. */
KERNEL void multiply(const struct batch *batch, const struct scratch *scratch, size_t col,
                     size_t width, size_t from, size_t to, double modulus)
{
    const double inverse = 1 / modulus, rounder = 0x1.8p52; /* adding it drops the fraction */
    const size_t vectors = batch->vectors;
    numbers *const product = scratch->product;
    const numbers *const low = batch->sums + col * vectors;
    double high[GROUP];
    memcpy(high, scratch->sums + col, width * sizeof *high);
    for (size_t vector = 0; vector < vectors; vector++) {
        numbers s[GROUP], below[GROUP] = {0};
        for (size_t j = 0; j < width; j++)
            s[j] = low[j * vectors + vector] + high[j];
        for (size_t degree = from; degree <= to; degree++) {
            numbers x = product[degree * vectors + vector];
            for (size_t j = 0; j < width; j++) {
                const numbers next = x * s[j] + below[j];
                below[j] = x;
                x = next;
            }
            if (modulus)
                x -= (x * inverse + rounder - rounder) * modulus;
            product[degree * vectors + vector] = x;
        }
    }
}

/* The product of all (y + s_j) has e_k at degree cols - k. Keeps only the degrees that lead to a
 * k from `lo` to the job's hi, and adds those to totals[k]. */
KERNEL void add_batch(const struct formula *formula, const struct batch *batch,
                      const struct scratch *scratch, size_t lo, uint64_t modulus, uint64_t *totals)
{
    const size_t cols = formula->job->board.cols, hi = formula->job->hi, top = cols - lo;
    memset(scratch->product, 0, (top + 1) * batch->vectors * sizeof(numbers));
    for (size_t i = 0; i < batch->choices; i++)
        scratch->product[i / LANES][i % LANES] = 1;
    size_t col = 0;
    for (; col < formula->first_reduction; col += GROUP)
        multiply(batch, scratch, col, GROUP, excess(col, hi), min_size(col + GROUP, top), 0);
    for (; col + GROUP <= cols; col += GROUP)
        multiply(batch, scratch, col, GROUP, excess(col, hi), min_size(col + GROUP, top),
                 (double)modulus);
    for (; col < cols; col++)
        multiply(batch, scratch, col, 1, excess(col, hi), min_size(col + 1, top), (double)modulus);
    for (size_t k = lo; k <= hi; k++) {
        numbers sum = {0};
        for (size_t vector = 0; vector < batch->vectors; vector++)
            sum += scratch->product[(cols - k) * batch->vectors + vector];
        const int64_t whole = (int64_t)(sum[0] + sum[1] + sum[2] + sum[3]);
        totals[k] = (totals[k] + (uint64_t)whole + MAX_BATCH * LANES * modulus) % modulus;
    }
}

static size_t totals_per_modulus(const struct formula *formula)
{
    return (formula->most_minus + 1) * (formula->job->hi + 1);
}

/* Adds every choice in which, of the high rows, just the `count` in scratch->minus are minus. */
KERNEL void add_choices(const struct formula *formula, const struct scratch *scratch, size_t count)
{
    const struct job *job = formula->job;
    for (size_t col = 0; col < job->board.cols; col++)
        scratch->sums[col] = job->board.col_cells[col];
    for (size_t i = 0; i < count; i++)
        for (struct bits_walk col = board_walk(&job->board, scratch->minus[i]); bits_next(&col);)
            scratch->sums[col.index] -= 2;
    for (size_t w = count; w <= min_size(count + formula->low_rows, formula->most_minus); w++)
        for (size_t i = 0; i < formula->moduli.count; i++)
            add_batch(formula, &formula->batches[w - count], scratch, least_k(job, w),
                      formula->moduli.values[i],
                      scratch->totals + i * totals_per_modulus(formula) + w * (job->hi + 1));
}

/* Every task walks all sets of high rows depth first, and takes its turn among them. */
KERNEL void add_share(const struct formula *formula, size_t task, unsigned lane)
{
    const struct scratch *scratch = &formula->scratch[lane];
    const size_t rows = formula->job->board.rows;
    for (size_t count = 0, next = formula->low_rows, wait = task;; wait--) {
        if (!wait) {
            add_choices(formula, scratch, count);
            wait = formula->tasks;
        }
        while (next == rows || count == formula->most_minus) {
            if (!count)
                return;
            next = scratch->minus[--count] + 1;
        }
        scratch->minus[count++] = next++;
    }
}

KERNEL_TASK(add_share)

/* Adds (-1)^w c(k / 2 - w) * value to `sum`. */
static void add_term(mpz_t sum, size_t rows, size_t k, size_t w, const mpz_t value)
{
    const size_t j = k / 2 - w;
    mpz_t c, other;
    mpz_inits(c, other, NULL);
    mpz_bin_uiui(c, rows - k + j, j);
    if (k % 2 == 0 && j)
        mpz_bin_uiui(other, rows - k + j - 1, j - 1);
    mpz_add(c, c, k % 2 ? c : other);
    (w % 2 ? mpz_submul : mpz_addmul)(sum, c, value);
    mpz_clears(c, other, NULL);
}

static void combine(const struct formula *formula, const uint64_t *totals, mpz_t *counts)
{
    const struct job *job = formula->job;
    const struct moduli *moduli = &formula->moduli;
    mpz_t total;
    mpz_init(total);
    for (size_t k = job->lo; k <= job->hi; k++) {
        for (size_t w = 0; w <= k / 2; w++) {
            moduli_recover(total, moduli, totals + w * (job->hi + 1) + k,
                           totals_per_modulus(formula));
            add_term(counts[k], job->board.rows, k, w, total);
        }
        mpz_ui_pow_ui(total, 2, k);
        mpz_invert(total, total, moduli->product);
        mpz_mul(counts[k], counts[k], total);
        mpz_mod(counts[k], counts[k], moduli->product);
    }
    mpz_clear(total);
}

static size_t first_reduction(const struct board *board)
{
    size_t col = 0;
    for (double bits = 0; col + GROUP < board->cols; col += GROUP) {
        bits += group_growth(board, col);
        if (bits + group_growth(board, col + GROUP) > EXACT_BITS)
            break;
    }
    return col;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct job *job = &plan->job;
    const struct board *board = &job->board;
    const unsigned threads = plan_threads(plan->job.budget.threads, serial_seconds(job));
    struct formula formula = {
        .job = job,
        .low_rows = min_size(board->rows, LOW_ROWS),
        .most_minus = job->hi / 2,
        .tasks = threads * TASKS_PER_THREAD,
        .moduli = moduli_new(bound_bits(board, job->lo, job->hi), (unsigned)modulus_bits(board), 1),
        .first_reduction = first_reduction(board),
        .scratch = alloc_array(threads, sizeof *formula.scratch),
    };
    const size_t totals = formula.moduli.count * totals_per_modulus(&formula);
    for (size_t minus = 0; minus <= formula.low_rows; minus++)
        formula.batches[minus] = batch_new(board, formula.low_rows, minus);
    for (size_t lane = 0; lane < threads; lane++)
        formula.scratch[lane] = (struct scratch){
            .minus = alloc_aligned(formula.most_minus, sizeof(size_t)),
            .sums = alloc_aligned(board->cols, sizeof(double)),
            .product = alloc_aligned((board->cols + 1) * MAX_BATCH, sizeof(numbers)),
            .totals = alloc_aligned(totals, sizeof(uint64_t)),
        };
    parallel_for(threads, formula.tasks, add_share_task(), &formula);
    for (size_t lane = 1; lane < threads; lane++)
        for (size_t i = 0; i < totals; i++)
            formula.scratch[0].totals[i] += formula.scratch[lane].totals[i];
    combine(&formula, formula.scratch[0].totals, counts);
    for (size_t lane = 0; lane < threads; lane++) {
        free(formula.scratch[lane].minus);
        free(formula.scratch[lane].sums);
        free(formula.scratch[lane].product);
        free(formula.scratch[lane].totals);
    }
    for (size_t minus = 0; minus <= formula.low_rows; minus++)
        free(formula.batches[minus].sums);
    free(formula.scratch);
    moduli_free(&formula.moduli);
}

const struct method method_glynn = {"glynn", price, count};
