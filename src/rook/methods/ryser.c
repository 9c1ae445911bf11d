/* Counts for k near the board's side, as permanents. With n - k full columns and m - k full rows
 * added, which do not meet, an n by m board becomes a square of permanent r_k (n - k)! (m - k)!. */
#include <math.h>

#include "base/numbers.h"
#include "base/poly.h"
#include "rook/dense/marginals.h"
#include "rook/dense/permanent.h"
#include "rook/dense/sieve.h"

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

/* A row's factor is about normal, and so is 0 with probability 1 / sqrt(2 pi variance). As rows go
 * together, only 0.7 of those zeros count: that fits boards of 16 to 36 rows, weighted or not. */
static double sieve_seconds(const struct board *board, struct row_sizes sizes, size_t k)
{
    const double side = (double)padded_side(board, k), padding = (double)(board->rows - k);
    const double variance = (sizes.mean_squares + padding) / 4;
    const double passing = exp(-0.7 * side / sqrt(2 * M_PI * variance));
    if (sizes.most + padding > OFFSETS_MAX_ROW)
        return INFINITY;
    return RYSER_SETUP_SECONDS +
           exp2(side) * side * (RYSER_SIEVE_SECONDS + passing * RYSER_PRODUCT_SECONDS);
}

/* The quicker of the two sums for one k. The sieve finds the minors of one row in each run. */
struct quote {
    bool is_heavy;
    double runs, seconds; /* for each, on one thread */
};

static struct quote quote_for(const struct question *question, struct row_sizes sizes, size_t k)
{
    const struct board *board = &question->board;
    const bool has_minors = question->goal == ASK_MARGINALS;
    const size_t side = padded_side(board, k);
    const double operations =
        heavy_operations(side, sizes.most + (double)(board->rows - k), has_minors);
    const struct quote heavy = {
        true, 1, RYSER_SETUP_SECONDS + ldexp(operations * RYSER_HEAVY_SECONDS, (int)side)};
    const struct quote sieve = {false, has_minors ? (double)board->rows : 1,
                                sieve_seconds(board, sizes, k) *
                                    (has_minors ? RYSER_MINORS_FACTOR : 1)};
    return heavy.seconds < sieve.runs * sieve.seconds ? heavy : sieve;
}

static double serial_seconds(const struct question *question, size_t k)
{
    const struct quote quote = quote_for(question, row_sizes(&question->board), k);
    return quote.runs * quote.seconds;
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
        plan->seconds +=
            quote.runs * quote.seconds / plan_threads(plan->effort.threads, quote.seconds);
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

static struct effort effort_for(const struct plan *plan, struct quote quote, double portion)
{
    const unsigned threads = plan_threads(plan->effort.threads, quote.seconds);
    return (struct effort){threads, plan->effort.progress, portion / quote.runs};
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    /* Each k takes half the time of the one before. */
    double portion = plan->effort.portion / (2 - exp2(-(double)(question->hi - question->lo)));
    for (size_t k = question->lo; k <= question->hi; k++, portion /= 2) {
        struct square square;
        pad(&square, board, k);
        const struct quote quote = quote_for(question, row_sizes(board), k);
        const struct effort effort = effort_for(plan, quote, portion);
        (quote.is_heavy ? heavy_permanent : permanent_of)(counts[k], &square, effort);
        for (size_t spare = 2; spare <= board->cols - k; spare++)
            mpz_divexact_ui(counts[k], counts[k], spare <= board->rows - k ? spare * spare : spare);
    }
}

static void find_minors(mpz_t *minors, const struct plan *plan, size_t k, double portion)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const struct quote quote = quote_for(question, row_sizes(board), k);
    const struct effort effort = effort_for(plan, quote, portion);
    struct square square;
    pad(&square, board, k);
    const size_t side = square.side;
    mpz_t *all = poly_new(side * side);
    if (quote.is_heavy)
        heavy_minors(all, &square, effort);
    for (size_t row = 0; row < board->rows; row++) {
        if (!quote.is_heavy)
            permanent_minors(all + row * side, &square, row, effort);
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            mpz_swap(minors[at.cell], all[row * side + at.col]);
    }
    poly_free(all, side * side);
}

static void marginals(const struct plan *plan, const double *mix, double *marginals)
{
    marginals_by_minors(plan, mix, marginals, find_minors, serial_seconds);
}

const struct method method_ryser = {
    .name = "ryser", .takes_weights = true, .price = price, .count = count, .marginals = marginals};
