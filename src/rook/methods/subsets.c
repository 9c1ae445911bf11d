/* Small boards: goes column by column, counting the placements on each subset of the rows. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "rook/plan.h"

enum { MAX_ROWS = 14 };

/* What the work takes on one core. */
#define CELL_SECONDS 5e-9   /* reading a cell, */
#define SET_SECONDS 0.25e-9 /* and adding it to one set of rows */

/* The counts for one set of the rows from the third on: alone, with row 0, row 1, or both. */
typedef uint64_t four __attribute__((vector_size(32), aligned(8)));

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
    const struct board *board = &plan->question.board;
    if (board->rows > MAX_ROWS || !fits_a_word(board))
        return false;
    const size_t subsets = (size_t)1 << board->rows;
    plan->seconds = (double)board->cells * (CELL_SECONDS + SET_SECONDS * (double)subsets);
    plan->bytes = (double)(2 * subsets * sizeof(uint64_t));
    return true;
}

static void add_column(four *restrict ways, four *restrict before, size_t sets, size_t cells)
{
    const uint64_t first = -(cells & 1), second = -(cells >> 1 & 1);
    for (size_t set = 0; set < sets; set++) {
        const four old = before[set] = ways[set];
        ways[set] += (four){0, old[0], 0, old[2]} & first;
        ways[set] += (four){0, 0, old[0], old[1]} & second;
    }
    for (cells >>= 2; cells; cells &= cells - 1)
        for (size_t bit = cells & -cells, set = bit; set < sets; set = (set + 1) | bit)
            ways[set] += before[set - bit];
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct board *board = &plan->question.board;
    const size_t sets = (size_t)1 << excess(board->rows, 2);
    four *ways = alloc_zeroed(2 * sets, sizeof *ways);
    ways[0][0] = 1;
    for (size_t col = 0; col < board->cols; col++)
        add_column(ways, ways + sets, sets, board_column(board, col, board->rows));
    uint64_t totals[MAX_ROWS + 1] = {0};
    for (size_t set = 0; set < sets; set++) {
        uint64_t *total = totals + bits_count(set);
        total[0] += ways[set][0];
        total[1] += ways[set][1] + ways[set][2];
        total[2] += ways[set][3];
    }
    for (size_t k = plan->question.lo; k <= plan->question.hi; k++)
        mpz_set_ui(counts[k], totals[k]);
    free(ways);
}

const struct method method_subsets = {.name = "subsets", .price = price, .count = count};
