/* Small boards: goes column by column, counting the placements on each subset of the rows. */
#include <string.h>

#include "base/alloc.h"
#include "rook/numbers.h"
#include "rook/plan.h"

enum { MAX_ROWS = 14 };

/* A row holds a rook in one of its cells or none, which bounds the sum of all counts. */
static bool fits_a_word(const struct board *board)
{
    uint64_t bound = 1;
    for (size_t row = 0; row < board->rows; row++)
        if (__builtin_mul_overflow(bound, board->row_cells[row] + 1, &bound))
            return false;
    return true;
}

static bool price(struct plan *plan)
{
    const struct board *board = &plan->job.board;
    if (board->rows > MAX_ROWS || !fits_a_word(board))
        return false;
    const size_t subsets = (size_t)1 << board->rows;
    plan->seconds = (double)board->cells * (5e-9 + 0.4e-9 * (double)subsets);
    plan->bytes = (double)(2 * subsets * sizeof(uint64_t));
    return true;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct board *board = &plan->job.board;
    const size_t subsets = (size_t)1 << board->rows;
    uint64_t *ways = alloc_zeroed(2 * subsets, sizeof *ways), *before = ways + subsets;
    ways[0] = 1;
    for (size_t col = 0; col < board->cols; col++) {
        memcpy(before, ways, subsets * sizeof *ways);
        for (size_t row = 0, bit = 1; row < board->rows; row++, bit *= 2)
            if (bits_has(board_row(board, row), col))
                for (size_t set = bit; set < subsets; set = (set + 1) | bit)
                    ways[set] += before[set - bit];
    }
    uint64_t totals[MAX_ROWS + 1] = {0};
    for (size_t set = 0; set < subsets; set++)
        totals[bits_count(set)] += ways[set];
    for (size_t k = plan->job.lo; k <= plan->job.hi; k++)
        mpz_set_ui(counts[k], totals[k]);
    free(ways);
}

const struct method method_subsets = {"subsets", price, count};
