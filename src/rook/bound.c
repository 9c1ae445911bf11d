#include "rook/bound.h"

#include "rook/numbers.h"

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

double bound_bits(const struct board *board, size_t lo, size_t hi)
{
    const double rows = (double)board->rows, cols = (double)board->cols;
    const double cells = (double)board->cells;
    double most = 0;
    for (size_t k = lo; k <= hi && board->cells; k++)
        most = fmax(most, fmin(bound_by_lines(rows, cols, cells, (double)k),
                               bound_by_lines(cols, rows, cells, (double)k)));
    return most + SLACK_BITS;
}
