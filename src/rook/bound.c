#include "rook/moduli.h"

#include "base/alloc.h"
#include "base/numbers.h"

/* Makes the bound strict, and covers the rounding of the logarithms many times over. */
#define SLACK_BITS 0.01

/* Bregman's theorem: a permanent of zeros and ones is at most the product over its rows of
 * d!^(1/d), for a row of d ones. The logarithm is concave, so the rows' mean may stand for d. */
static double bregman(double rows, double ones)
{
    return rows * log2_factorial(ones) / ones;
}

/* For n lines of `cells` cells in all, which cross m others. */
static double bound_by_lines(double n, double m, double cells, double k)
{
    /* Choose k lines and a cell in each; by Maclaurin's inequality, equal lines give the most. */
    double any_cells = log2_binomial(n, k) + k * log2(cells / n);
    /* Padded as in methods/ryser.c, the board has the permanent r_k (n - k)! (m - k)!. */
    double padded = bregman(n, cells / n + n - k) + bregman(m - k, m);
    return fmin(any_cells, padded - log2_factorial(n - k) - log2_factorial(m - k));
}

static double bound_unweighted(const struct board *board, size_t k)
{
    const double cells = (double)board->cells;
    const double rows = (double)board->rows, cols = (double)board->cols;
    return fmin(bound_by_lines(rows, cols, cells, (double)k),
                bound_by_lines(cols, rows, cells, (double)k));
}

static int falling(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

/* The least of three bounds: no placement outweighs the heaviest cells of k rows, and no set of k
 * rows gives more than the k largest row sums multiplied, or on average than the mean one. */
static double bound_weighted(const struct board *board, size_t lo, size_t hi)
{
    const double rows = (double)board->rows;
    double *heaviest = alloc_zeroed(2 * board->rows, sizeof *heaviest);
    double *sums = heaviest + board->rows, total = 0;
    for (size_t row = 0; row < board->rows; total += sums[row++]) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            heaviest[row] = fmax(heaviest[row], fabs((double)board->weights[at.cell]));
            sums[row] += fabs((double)board->weights[at.cell]);
        }
    }
    qsort(heaviest, board->rows, sizeof *heaviest, falling);
    qsort(sums, board->rows, sizeof *sums, falling);
    double most = 0, heaviest_bits = 0, sum_bits = 0;
    for (size_t k = 1; k <= hi; k++) {
        heaviest_bits += log2(heaviest[k - 1]);
        sum_bits += log2(sums[k - 1]);
        const double by_sums =
            log2_binomial(rows, (double)k) + fmin(sum_bits, (double)k * log2(total / rows));
        if (k >= lo)
            most = fmax(most, fmin(by_sums, heaviest_bits + bound_unweighted(board, k)));
    }
    free(heaviest);
    return most;
}

double bound_bits(const struct board *board, size_t lo, size_t hi)
{
    if (board->weights)
        return bound_weighted(board, lo, hi) + board->is_signed + SLACK_BITS;
    double most = 0;
    for (size_t k = lo; k <= hi && board->cells; k++)
        most = fmax(most, bound_unweighted(board, k));
    return most + SLACK_BITS;
}
