/* Any board, in time that grows with the number of ways to choose k / 2 of its n rows. With E_k(w)
 * as in dense/signs.h, H. Lee's extension of Glynn's formula for the permanent is
 *
 *     2^k r_k = sum for w <= k / 2 of (-1)^w c(k / 2 - w) E_k(w),
 *
 * where c(j) is the coefficient of x^j in (k odd ? 2 : 1 + x) / (1 - x)^(n - k + 1). Most choices
 * of signs have w near n / 2, and serve only the top few k: all counts cost a few times one. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "rook/dense/choices.h"
#include "rook/dense/grouping.h"
#include "rook/dense/marginals.h"
#include "rook/dense/signs.h"
#include "rook/moduli.h"

/* What the work takes for each modulus, on one core. A step is one degree of one column, for
 * STEP_CHOICES choices of signs. */
#define SETUP_SECONDS 20e-6
#define CELL_SECONDS 10e-9           /* reading a cell */
#define GROUPED_STEP_SECONDS 0.17e-9 /* a step where columns go in groups, */
#define SINGLE_STEP_SECONDS 0.5e-9   /* or one by one, */
#define GRADIENT_STEP_SECONDS 1.5e-9 /* or forth and back, for the marginals */
#define MINOR_SECONDS 60e-9          /* recovering a cell's minor */
enum { STEP_CHOICES = 4 };

/* C(n, k), as an estimate that stays finite. */
static double binomial(size_t n, size_t k)
{
    return k <= n ? exp2(fmin(log2_binomial((double)n, (double)k), DBL_MAX_EXP / 2.0)) : 0;
}

/* Choices of w minus signs serve no k below 2 w, and the more k, the more degrees. */
static double count_steps(const struct board *board, size_t lo, size_t hi)
{
    double steps = 0;
    for (size_t w = 0; w <= hi / 2; w++) {
        const double vectors =
            binomial(board->rows, w) / STEP_CHOICES + binomial(excess(board->rows, LOW_ROWS), w);
        const size_t degrees = min_size(board->cols - max_size(lo, 2 * w) + 1, hi + GROUP);
        steps += vectors * (double)(board->cols * (2 + degrees));
    }
    return steps;
}

static double count_seconds(const struct question *question)
{
    const struct board *board = &question->board;
    const struct grouping grouping = grouping_of(board);
    const double moduli =
        ceil(bound_bits(board, question->lo, question->hi) / grouping.modulus_bits);
    const double setup = SETUP_SECONDS + CELL_SECONDS * (double)board->cells;
    const double step = grouping.singles < GROUP ? GROUPED_STEP_SECONDS : SINGLE_STEP_SECONDS;
    return (grouping.folds ? moduli : 1) * setup +
           moduli * step * count_steps(board, question->lo, question->hi);
}

static double minors_seconds(const struct question *question, size_t k)
{
    const struct board *board = &question->board;
    return ceil(bound_bits(board, k, k) / GRADIENT_MODULUS_BITS) *
           (SETUP_SECONDS + MINOR_SECONDS * (double)board->cells +
            GRADIENT_STEP_SECONDS * count_steps(board, k, k));
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    double seconds = question->goal == ASK_COUNT ? count_seconds(question) : 0;
    /* Past the largest k, the time for that one is enough to rule the plan out. */
    const size_t hi = min_size(question->hi, GRADIENT_MAX_K);
    for (size_t k = min_size(question->lo, hi); question->goal == ASK_MARGINALS && k <= hi; k++)
        seconds += minors_seconds(question, k);
    const unsigned threads = plan_threads(plan->effort.threads, seconds);
    plan->seconds = seconds / threads;
    plan->pieces = choices_high_sets(board, question->hi / 2);
    plan->bytes = question->goal == ASK_COUNT
                      ? signs_bytes(board, threads)
                      : gradient_bytes(board, hi, bound_bits(board, 0, hi), threads);
    return true;
}

/* Returns (-1)^w c(k / 2 - w) / 2^k for each w <= k / 2, modulo the moduli's product. */
static mpz_t *coefficients_new(size_t rows, size_t k, const struct moduli *moduli)
{
    mpz_t *coefficients = poly_new(k / 2 + 1), power, before;
    mpz_inits(power, before, NULL);
    for (size_t j = 0; j <= k / 2; j++) {
        mpz_ptr c = coefficients[k / 2 - j];
        mpz_bin_uiui(c, rows - k + j, j);
        if (j > 0)
            mpz_bin_uiui(before, rows - k + j - 1, j - 1);
        mpz_add(c, c, k % 2 ? c : before);
        if ((k / 2 - j) % 2)
            mpz_neg(c, c);
    }
    mpz_setbit(power, k);
    moduli_divide(coefficients, k / 2 + 1, power, moduli);
    mpz_clears(power, before, NULL);
    return coefficients;
}

static void count_part(const struct plan *plan, struct part part, struct share *share)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    struct moduli moduli =
        moduli_new(bound_bits(board, question->lo, question->hi) + !board->is_signed,
                   grouping_of(board).modulus_bits, 1);
    struct effort effort = plan->effort;
    effort.threads = plan_threads(effort.threads, count_seconds(question) / (double)part.count);
    uint64_t *sums = signs_sum(question, &moduli, part, effort);
    mpz_t value;
    mpz_init(value);
    for (size_t k = question->lo; k <= question->hi; k++) {
        mpz_t *coefficients = coefficients_new(board->rows, k, &moduli);
        for (size_t w = 0; w <= k / 2; w++) {
            moduli_recover(value, &moduli, sums + signs_index(question, &moduli, k, w));
            mpz_addmul(share->counts[k], coefficients[w], value);
        }
        poly_free(coefficients, k / 2 + 1);
    }
    mpz_set(share->modulus, moduli.product);
    share->fingerprint = LOW_ROWS;
    mpz_clear(value);
    free(sums);
    moduli_free(&moduli);
}

/* No weight is below 1, so no minor is above r_k. */
static void find_minors(mpz_t *minors, const struct plan *plan, size_t k, double portion)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const double bits = bound_bits(board, k, k);
    struct moduli moduli = moduli_new(bits, GRADIENT_MODULUS_BITS, 1);
    mpz_t *coefficients = coefficients_new(board->rows, k, &moduli);
    unsigned threads =
        plan_threads(plan->effort.threads, minors_seconds(question, k) / (double)moduli.count);
    while (threads > 1 &&
           gradient_bytes(board, k, bits, threads) > (double)plan->terms.budget.bytes)
        threads--;
    gradient_find(minors, board, k, coefficients, &moduli,
                  (struct effort){threads, plan->effort.progress, portion});
    poly_free(coefficients, k / 2 + 1);
    moduli_free(&moduli);
}

static void marginals(const struct plan *plan, const double *mix, double *marginals)
{
    marginals_by_minors(plan, mix, marginals, find_minors, minors_seconds);
}

const struct method method_glynn = {.name = "glynn",
                                    .takes_weights = true,
                                    .price = price,
                                    .count = plan_count_by_parts,
                                    .marginals = marginals,
                                    .count_part = count_part};
