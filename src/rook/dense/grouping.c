#include "rook/dense/grouping.h"

#include <assert.h>
#include <math.h>

#include "base/alloc.h"
#include "rook/modular/exact.h"

enum {
    MAX_GROUP_GROWTH = 32, /* bits in a step; beyond it, too many moduli would be needed */
    MIN_GROWTH = 7,        /* which leaves room to add up a layer of choices */
    FOLDED_BITS = EXACT_BITS / 2,
};

static size_t step_end(size_t col, size_t singles)
{
    return col + (col < singles ? 1 : GROUP);
}

/* The bits by which the step that starts at `col` can lengthen a coefficient. */
static double growth(const double *sizes, size_t col, size_t singles)
{
    double factor = 1;
    for (const size_t end = step_end(col, singles); col < end; col++)
        factor *= sizes[col] + 1;
    return log2(factor);
}

static double most_growth(const double *sizes, size_t cols, size_t singles)
{
    double most = MIN_GROWTH;
    for (size_t col = 0; col < cols; col = step_end(col, singles))
        most = fmax(most, growth(sizes, col, singles));
    return most;
}

static struct grouping group(const double *sizes, size_t cols)
{
    size_t singles = cols % GROUP;
    if (most_growth(sizes, cols, singles) > MAX_GROUP_GROWTH)
        singles = cols;
    const double most = most_growth(sizes, cols, singles);
    if (singles == cols && most > FOLDED_BITS)
        return (struct grouping){.singles = cols, .modulus_bits = FOLDED_BITS, .folds = true};
    /* A remainder is at most modulus / 2 + 2, which is over 0.9 bits shorter than the modulus. */
    const unsigned modulus_bits = (unsigned)(EXACT_BITS + 0.9 - most);
    assert(log2(ldexp(0.5, (int)modulus_bits) + 2) + most < EXACT_BITS);
    return (struct grouping){singles, modulus_bits, false};
}

struct grouping grouping_of(const struct board *board)
{
    double *sizes = alloc_array(board->cols, sizeof *sizes);
    for (size_t col = 0; col < board->cols; col++)
        sizes[col] = board->weights ? 0 : board->col_cells[col];
    for (size_t row = 0; board->weights && row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            sizes[at.col] += fabs((double)board->weights[at.cell]);
    const struct grouping grouping = group(sizes, board->cols);
    free(sizes);
    return grouping;
}
