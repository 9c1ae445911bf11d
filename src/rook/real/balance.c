/* Sinkhorn's iteration gains about a bit a round, which is too slow for weights that lie hundreds
 * of decades apart. So it first balances a root of the weights, and then squares the matrix and
 * balances it again until the weights are whole (epsilon-scaling). */
#include "rook/real/balance.h"

#include "base/alloc.h"

/* The rows' errors add up to no more. That loses at most a factor of exp(rows * IMBALANCE / 2)
 * against the permanent of a doubly stochastic matrix (Linial, Samorodnitsky and Wigderson). */
#define IMBALANCE 0.05

/* The first root spans no more. */
#define FIRST_BITS 24

/* Logarithms are to base 2. The slacks are the last row, and must add up to `empty_cols`. */
struct scaling {
    size_t rows, cols, empty_cols;
    double *logs;       /* of the weights over the heaviest, or -INFINITY */
    double *potentials; /* the logarithm of each row's factor, and then of each column's */
    double *weights;
};

static void apply_potentials(struct scaling *s, double root)
{
    for (size_t row = 0, at = 0; row < s->rows; row++)
        for (size_t col = 0; col < s->cols; col++, at++)
            s->weights[at] =
                exp2(root * s->logs[at] + s->potentials[row] + s->potentials[s->rows + col]);
}

/* One round. Returns the imbalance of the rows once the columns are right. */
static double sinkhorn_round(const struct scaling *s, double *by_row, double *by_col, double *next)
{
    for (size_t col = 0; col < s->cols; col++)
        by_col[col] = 0;
    for (size_t row = 0; row < s->rows; row++) {
        by_row[row] = next[row];
        for (size_t col = 0; col < s->cols; col++)
            by_col[col] += by_row[row] * s->weights[row * s->cols + col];
    }
    for (size_t col = 0; col < s->cols; col++)
        by_col[col] = 1 / by_col[col];
    double imbalance = 0;
    for (size_t row = 0; row < s->rows - !s->empty_cols; row++) {
        const double wanted = row + 1 < s->rows ? 1 : (double)s->empty_cols;
        double sum = 0;
        for (size_t col = 0; col < s->cols; col++)
            sum += by_col[col] * s->weights[row * s->cols + col];
        imbalance += fabs(by_row[row] * sum - wanted);
        next[row] = wanted / sum;
    }
    return imbalance;
}

static void balance_root(struct scaling *s, double root)
{
    const size_t lines = s->rows + s->cols;
    double *factors = alloc_array(lines + s->rows, sizeof *factors), *next = factors + lines;
    for (size_t row = 0; row < s->rows; row++)
        next[row] = 1;
    apply_potentials(s, root);
    while (sinkhorn_round(s, factors, factors + s->rows, next) > IMBALANCE)
        continue;
    for (size_t line = 0; line < lines; line++)
        s->potentials[line] += log2(factors[line]);
    free(factors);
}

/* Sets the logarithms, and returns that of the heaviest weight, rounded up, and the bits below. */
static double take_logs(struct scaling *s, const struct board *board, double *bits)
{
    double lightest = INFINITY, heaviest = 0;
    for (size_t cell = 0; cell < board->cells; cell++) {
        lightest = fmin(lightest, board_real(board, cell));
        heaviest = fmax(heaviest, board_real(board, cell));
    }
    const double top = ceil(log2(heaviest));
    for (size_t row = 0; row < s->rows; row++) {
        double *logs = s->logs + row * s->cols;
        const bool is_slack = row == board->rows;
        for (size_t col = 0; col < s->cols; col++)
            logs[col] = (col < board->cols ? is_slack && s->empty_cols : !is_slack) ? 0 : -INFINITY;
        for (struct row_walk at = is_slack ? (struct row_walk){0} : board_walk(board, row);
             board_next(&at);)
            logs[at.col] = log2(board_real(board, at.cell)) - top;
    }
    *bits = top - log2(lightest);
    return top;
}

/* Scales the weights themselves, whose logarithms have lost digits. Returns the factor by which
 * that changed r_k. */
static struct wide scale_weights(struct scaling *s, const struct board *board, size_t k, long top)
{
    struct wide *factors = alloc_array(s->rows + s->cols, sizeof *factors);
    struct wide product = wide_of(1, -top * (long)k);
    for (size_t line = 0; line < s->rows + s->cols; line++) {
        factors[line] = wide_exp2(s->potentials[line]);
        for (size_t uses = line == board->rows ? s->empty_cols : 1; uses > 0; uses--)
            product = wide_times(product, factors[line]);
    }
    for (size_t added = 1; added <= board->rows - k; added++) /* the added columns' orders */
        product = wide_times(product, wide_of((double)added, 0));
    for (size_t row = 0, at = 0; row < s->rows; row++) {
        for (size_t col = 0; col < s->cols; col++, at++) {
            const bool is_cell = row < board->rows && col < board->cols && s->logs[at] > -INFINITY;
            const struct wide weight =
                is_cell ? wide_of(board_real(board, board_find(board, row, col)), -top)
                        : wide_of(s->logs[at] == 0, 0);
            s->weights[at] = wide_to_double(
                wide_times(weight, wide_times(factors[row], factors[s->rows + col])));
        }
    }
    free(factors);
    return product;
}

struct balanced balance(const struct board *board, size_t k)
{
    struct scaling s = {board->rows + 1, board->cols + board->rows - k, board->cols - k};
    s.logs = alloc_array(s.rows * s.cols, sizeof *s.logs);
    s.weights = alloc_array(s.rows * s.cols, sizeof *s.weights);
    s.potentials = alloc_zeroed(s.rows + s.cols, sizeof *s.potentials);
    double bits;
    const double top = take_logs(&s, board, &bits);
    for (int halvings = (int)fmax(0, ceil(log2(bits / FIRST_BITS))); halvings >= 0; halvings--) {
        balance_root(&s, ldexp(1, -halvings));
        for (size_t line = 0; halvings && line < s.rows + s.cols; line++)
            s.potentials[line] *= 2;
    }
    const struct wide factor = scale_weights(&s, board, k, (long)top);
    free(s.logs);
    free(s.potentials);
    return (struct balanced){board->rows, s.cols, s.weights, wide_over(wide_of(1, 0), factor)};
}
