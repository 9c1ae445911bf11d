#include "rook/dense/words.h"

#include <math.h>

#include "base/util.h"
#include "rook/bits.h"

#define WORD_LIMIT ldexp(0.999, HEAVY_BITS) /* with a margin for rounding */

static double row_size(const struct square *square, size_t row)
{
    const struct extremes sums = square_extremes(square, row, square->side);
    return fmax((double)(sums.most - sums.least), 1);
}

bool words_must_fold(const struct square *square)
{
    for (size_t row = 0; row < square->side; row++)
        if (row_size(square, row) > WORD_LIMIT)
            return true;
    return false;
}

static void group_rows(struct words *words, const struct square *square, bool folds)
{
    double size = INFINITY;
    words->count = 0;
    for (size_t row = 0; row < square->side; row++) {
        size *= row_size(square, row);
        if (folds || size > WORD_LIMIT || (words->count == 1 && row + 1 == square->side)) {
            words->starts[words->count++] = row;
            size = row_size(square, row);
        }
    }
    words->starts[words->count] = square->side;
}

void words_fill(struct words *words, const struct square *square, uint64_t fold)
{
    group_rows(words, square, fold > 0);
    words->fold = exact_modulus(fold);
    for (size_t row = 0; row < square->side; row++) {
        int64_t sum = 0;
        for (size_t col = 0; col < square->side; col++) {
            words->twice[col].at[row] = exact_remainder(2 * square->at[row][col], fold);
            sum += square->at[row][col];
        }
        words->plus.at[row] = exact_remainder(sum, fold);
        int64_t changes[LANE_SETS] = {0};
        for (size_t set = 1; set < COUNT_OF(changes); set++) {
            changes[set] = changes[set & (set - 1)] - 2 * square->at[row][bits_lowest(set)];
            words->low[row][set / EXACT_LANES][set % EXACT_LANES] =
                exact_remainder(changes[set], fold);
        }
    }
    for (size_t set = 0; set < LANE_SETS; set++)
        words->signs[set / EXACT_LANES][set % EXACT_LANES] = bits_count(set) % 2 ? -1 : 1;
}
