#include "rook/dense/grouping.h"

#include <float.h>
#include <math.h>

_Static_assert(FLT_EVAL_METHOD == 0, "doubles must be rounded as doubles");

enum {
    EXACT_BITS = DBL_MANT_DIG - 1, /* one is spare, for the step that reduces */
    MAX_GROWTH = 32,               /* bits in a step; beyond it, too many moduli would be needed */
};

static size_t step_end(size_t col, size_t singles)
{
    return col + (col < singles ? 1 : GROUP);
}

/* The bits by which the step that starts at `col` can lengthen a coefficient. */
static double growth(const struct board *board, size_t col, size_t singles)
{
    double factor = 1;
    for (const size_t end = step_end(col, singles); col < end; col++)
        factor *= board->col_cells[col] + 1;
    return log2(factor);
}

static double most_growth(const struct board *board, size_t singles)
{
    double most = log2(MAX_SUMMED);
    for (size_t col = 0; col < board->cols; col = step_end(col, singles))
        most = fmax(most, growth(board, col, singles));
    return most;
}

struct grouping grouping_of(const struct board *board)
{
    size_t singles = board->cols % GROUP, exact = 0;
    if (most_growth(board, singles) > MAX_GROWTH)
        singles = board->cols;
    double bits = 0;
    for (size_t col = 0; col < board->cols; col = step_end(col, singles)) {
        bits += growth(board, col, singles);
        if (bits > EXACT_BITS)
            break;
        exact = col;
    }
    /* Half a modulus is a bit shorter, less a tenth for being only about half. */
    return (struct grouping){singles, exact,
                             (unsigned)(EXACT_BITS + 0.9 - most_growth(board, singles))};
}
