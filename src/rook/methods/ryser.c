/* Counts for k near the board's side, as permanents. With n - k full columns and m - k full rows
 * added, which do not meet, an n by m board becomes a square of permanent r_k (n - k)! (m - k)!. */
#include <math.h>

#include "base/numbers.h"
#include "base/poly.h"
#include "rook/dense/marginals.h"
#include "rook/dense/permanent.h"
#include "rook/moduli.h"

/* What the work takes on one core. */
#define SETUP_SECONDS 40e-6
#define SIFT_SECONDS \
    0.3e-9 /* for each set of columns, times the root of the fraction that passes */
#define WORD_SECONDS 2.3e-9        /* for each set that passes, and each word but the first */
#define MINORS_FACTOR 0.45         /* for each row: the sieve's minors, against its permanent */
#define OPERATION_SECONDS 12.5e-12 /* in heavy_operations() */

static size_t padded_side(const struct board *board, size_t k)
{
    return board->rows + board->cols - k;
}

/* The sizes of a row's weights added up, at most; and their squares, on average. */
struct row_sizes {
    double most, mean_squares;
};

static struct row_sizes row_sizes(const struct board *board)
{
    struct row_sizes sizes = {0, 0};
    for (size_t row = 0; row < board->rows; row++) {
        double sum = board->weights ? 0 : board->row_cells[row], squares = sum;
        for (struct row_walk at = board_walk(board, row); board->weights && board_next(&at);) {
            sum += fabs((double)board->weights[at.cell]);
            squares += (double)board->weights[at.cell] * (double)board->weights[at.cell];
        }
        sizes.most = fmax(sizes.most, sum);
        sizes.mean_squares += squares / (double)board->rows;
    }
    return sizes;
}

/* The words of a term in dense/sieve.h, if the sizes of every row's entries add up to `size`. */
static double sieve_words(double side, double size)
{
    return fmax(2, ceil(fmax((side + 2) / 16, side * log2(size / 2) / 54)));
}

/* For each set of columns. A row's factor is about normal, and so is 0 with probability
 * 1 / sqrt(2 pi variance). As rows go together, side^0.75 * 1.65 of them count as independent: that
 * fits squares of side 26 to 62, from a quarter to four fifths full, and with small weights. */
static double sieve_seconds(double side, struct row_sizes sizes, bool has_minors)
{
    const double passing = exp(-1.65 * pow(side, 0.75) / sqrt(2 * M_PI * sizes.mean_squares / 4));
    const double seconds =
        SIFT_SECONDS * sqrt(passing) + WORD_SECONDS * passing * (sieve_words(side, sizes.most) - 1);
    return has_minors ? seconds * MINORS_FACTOR * side : seconds;
}

/* The operations on doubles for each term of the heavy sum, with `size` as above. */
static double heavy_operations(double side, double size, bool has_minors)
{
    const double bits = log2(size + 1);
    const double words = ceil(side / fmax(1, floor(HEAVY_BITS / bits)));
    const double moduli = ceil(side * (bits - 1) / HEAVY_BITS);
    const double each =
        has_minors ? 18 * side + 18 * words : (bits > HEAVY_BITS ? 8 : 6) * fmax(words - 1, 1);
    return 2 * side + moduli * each;
}

/* The quicker of the two sums for one k. */
struct quote {
    bool is_heavy;
    double seconds, bytes; /* of one thread */
};

static struct quote quote_for(const struct question *question, struct row_sizes sizes, size_t k)
{
    const bool has_minors = question->goal == ASK_MARGINALS;
    const double side = (double)padded_side(&question->board, k);
    sizes.most += (double)(question->board.rows - k);
    sizes.mean_squares += (double)(question->board.rows - k);
    const double heavy = OPERATION_SECONDS * heavy_operations(side, sizes.most, has_minors);
    const double sieve =
        sizes.most <= SIEVE_MAX_ROW ? sieve_seconds(side, sizes, has_minors) : INFINITY;
    if (heavy < sieve)
        return (struct quote){true, SETUP_SECONDS + exp2(side) * heavy, 1};
    const double minors_bytes =
        has_minors ? SIEVE_MINORS_BYTES * pow(sieve_words(side, sizes.most), 2) : 0;
    return (struct quote){false, SETUP_SECONDS + exp2(side) * sieve,
                          SIEVE_THREAD_BYTES + minors_bytes};
}

/* As many as are worth starting for one of so many parts, and fit in a quarter of the memory. */
static unsigned threads_for(const struct plan *plan, struct quote quote, size_t parts)
{
    const double fitting = fmax(1, (double)plan->terms.budget.bytes / 4 / quote.bytes);
    return (unsigned)fmin(fitting,
                          plan_threads(plan->effort.threads, quote.seconds / (double)parts));
}

static double serial_seconds(const struct question *question, size_t k)
{
    return quote_for(question, row_sizes(&question->board), k).seconds;
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    if (padded_side(board, question->hi) < SQUARE_MIN_SIDE ||
        padded_side(board, question->lo) > SQUARE_MAX_SIDE)
        return false;
    const struct row_sizes sizes = row_sizes(board);
    for (size_t k = question->lo; k <= question->hi; k++) {
        const struct quote quote = quote_for(question, sizes, k);
        const int unit_cols = quote.is_heavy ? HEAVY_UNIT_COLS + 1 : SIEVE_BATCH_COLS;
        plan->seconds += quote.seconds / threads_for(plan, quote, 1);
        plan->bytes = fmax(plan->bytes, quote.bytes);
        plan->pieces = fmax(plan->pieces, ceil(ldexp(1, (int)padded_side(board, k) - unit_cols)));
    }
    return true;
}

static void pad(struct square *square, const struct board *board, size_t k)
{
    square->side = padded_side(board, k);
    for (size_t row = 0; row < square->side; row++)
        for (size_t col = 0; col < square->side; col++)
            square->at[row][col] = (row < board->rows) != (col < board->cols);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            square->at[row][at.col] = board_weight(board, at.cell);
}

/* As bound_bits(), but tighter with weights. By Carlen, Lieb and Loss, a permanent is at most side!
 * times the root mean square of each row, and that of a full row of the padding is below 1. */
static double count_bits(const struct board *board, size_t k)
{
    const double side = (double)padded_side(board, k), padding = (double)(board->rows - k);
    double bits =
        log2_factorial(side) - log2_factorial(padding) - log2_factorial((double)(board->cols - k));
    for (size_t row = 0; row < board->rows; row++) {
        double squares = padding;
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            squares += pow((double)board_weight(board, at.cell), 2);
        bits += log2(squares / side) / 2;
    }
    return fmin(fmax(bits, 0) + 0.01, bound_bits(board, k, k)); /* with a margin for rounding */
}

/* Moduli whose product is above twice each r_k. */
static struct moduli moduli_for(const struct board *board, size_t lo, size_t hi)
{
    double bits = 0;
    for (size_t k = lo; k <= hi; k++)
        bits = fmax(bits, count_bits(board, k));
    return moduli_new(bits + 1, HEAVY_BITS, 1);
}

/* Takes the factor that the padding and the heavy sum have added out of each number. */
static void divide_all(mpz_t *numbers, size_t count, const struct board *board, size_t k,
                       bool is_heavy, const struct moduli *moduli)
{
    mpz_t factor;
    mpz_init(factor);
    mpz_setbit(factor, is_heavy ? padded_side(board, k) - 1 : 0);
    for (size_t spare = 2; spare <= board->cols - k; spare++)
        mpz_mul_ui(factor, factor, spare <= board->rows - k ? spare * spare : spare);
    moduli_divide(numbers, count, factor, moduli);
    mpz_clear(factor);
}

static void count_part(const struct plan *plan, struct part part, struct share *share)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    struct moduli moduli = moduli_for(board, question->lo, question->hi);
    /* Each k takes half the time of the one before. */
    double portion = plan->effort.portion / (2 - exp2(-(double)(question->hi - question->lo)));
    for (size_t k = question->lo; k <= question->hi; k++, portion /= 2) {
        struct square square;
        pad(&square, board, k);
        const struct quote quote = quote_for(question, row_sizes(board), k);
        const struct effort effort = {threads_for(plan, quote, part.count), plan->effort.progress,
                                      portion};
        const uint64_t choices =
            quote.is_heavy ? heavy_permanent(share->counts[k], &square, &moduli, part, effort)
                           : sieve_permanent(share->counts[k], &square, part, effort);
        share->fingerprint = plan_hash(share->fingerprint, choices);
        divide_all(share->counts + k, 1, board, k, quote.is_heavy, &moduli);
    }
    mpz_set(share->modulus, moduli.product);
    moduli_free(&moduli);
}

/* No weight is below 1, so no cell's minor is above r_k. */
static void find_minors(mpz_t *minors, const struct plan *plan, size_t k, double portion)
{
    const struct board *board = &plan->question.board;
    const struct quote quote = quote_for(&plan->question, row_sizes(board), k);
    const struct effort effort = {threads_for(plan, quote, 1), plan->effort.progress, portion};
    struct moduli moduli = moduli_for(board, k, k);
    struct square square;
    pad(&square, board, k);
    mpz_t *all = poly_new(square.side * square.side);
    if (quote.is_heavy)
        heavy_minors(all, &square, &moduli, effort);
    else
        sieve_minors(all, &square, effort);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            mpz_swap(minors[at.cell], all[row * square.side + at.col]);
    divide_all(minors, board->cells, board, k, quote.is_heavy, &moduli);
    poly_free(all, square.side * square.side);
    moduli_free(&moduli);
}

static void marginals(const struct plan *plan, const double *mix, double *marginals)
{
    marginals_by_minors(plan, mix, marginals, find_minors, serial_seconds);
}

const struct method method_ryser = {.name = "ryser",
                                    .takes_weights = true,
                                    .price = price,
                                    .count = plan_count_by_parts,
                                    .marginals = marginals,
                                    .count_part = count_part};
