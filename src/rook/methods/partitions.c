/* Few rows and any number of columns. Let N(B) count the columns in which all rows of the set B
 * have a cell. By Moebius inversion, the placements on exactly the rows R number
 *
 *     the sum, over all partitions of R, of the product of (-1)^(|B| - 1) (|B| - 1)! N(B)
 *
 * over its blocks B. Splitting off the block of R's first row takes 3^rows / 2 steps for all R. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "rook/plan.h"

enum { MAX_ROWS = 22 };

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const bool wants_marginals = question->goal == ASK_MARGINALS;
    if (board->rows > MAX_ROWS || (wants_marginals && question->lo < question->hi))
        return false;
    const double rows = (double)board->rows, cells = (double)board->cells;
    plan->seconds = PARTITIONS_SPLIT_SECONDS * pow(3, rows) + PARTITIONS_SET_SECONDS * exp2(rows) +
                    PARTITIONS_CELL_SECONDS * cells;
    if (wants_marginals)
        plan->seconds +=
            PARTITIONS_SET_SECONDS * exp2(rows) * 2 + PARTITIONS_MARGINAL_SECONDS * cells;
    plan->bytes = exp2(rows) * 2 * (sizeof(mpz_t) + 32);
    return true;
}

/* N(B) for every set B. */
static uint32_t *count_shared_columns(const struct board *board)
{
    const size_t sets = (size_t)1 << board->rows;
    uint32_t *shared = alloc_zeroed(sets, sizeof *shared);
    for (size_t col = 0; col < board->cols; col++)
        shared[board_column(board, col, board->rows)]++;
    for (size_t bit = 1; bit < sets; bit *= 2)
        for (size_t set = bit; set < sets; set = (set + 1) | bit)
            shared[set - bit] += shared[set];
    return shared;
}

/* Multiplies by (-1)^(|B| - 1) (|B| - 1)!. */
static void weigh_block(mpz_t number, size_t block)
{
    for (long i = 1; i < (long)bits_count(block); i++)
        mpz_mul_si(number, number, -i);
}

/* Returns the placements on each set of up to `hi` rows, and adds them to the counts. */
static mpz_t *count_by_rows(const struct plan *plan, mpz_t *counts)
{
    const struct question *question = &plan->question;
    const size_t sets = (size_t)1 << question->board.rows;
    uint32_t *shared = count_shared_columns(&question->board);
    mpz_t *factor = poly_new(sets), *ways = poly_new(sets);
    const double splits = pow(3, (double)question->board.rows);
    mpz_set_ui(ways[0], 1);
    mpz_set_ui(counts[0], 1);
    for (size_t set = 1; set < sets; set++) {
        const size_t k = bits_count(set), others = set & (set - 1);
        if (k > question->hi)
            continue;
        mpz_set_ui(factor[set], shared[set]);
        weigh_block(factor[set], set);
        mpz_set(ways[set], factor[set]);
        for (size_t rest = others; rest; rest = (rest - 1) & others)
            mpz_addmul(ways[set], factor[set - rest], ways[rest]);
        mpz_add(counts[k], counts[k], ways[set]);
        plan_progress(plan, (double)((size_t)1 << k) / splits);
    }
    poly_free(factor, sets);
    free(shared);
    return ways;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    poly_free(count_by_rows(plan, counts), (size_t)1 << plan->question.board.rows);
}

/* For each set of rows, what r_k owes to a column with cells in just those. The column adds 1 to
 * N(B) for each B within the set, and the other blocks are any placement on k - |B| other rows. */
static mpz_t *owed_to_columns(mpz_t *ways, size_t sets, size_t k)
{
    mpz_t *owed = poly_new(sets);
    for (size_t block = 1; block < sets; block++) {
        const size_t others = sets - 1 - block;
        for (size_t rest = others; bits_count(block) <= k; rest = (rest - 1) & others) {
            if (bits_count(rest | block) == k)
                mpz_add(owed[block], owed[block], ways[rest]);
            if (!rest)
                break;
        }
        weigh_block(owed[block], block);
    }
    for (size_t bit = 1; bit < sets; bit *= 2)
        for (size_t set = bit; set < sets; set = (set + 1) | bit)
            mpz_add(owed[set], owed[set], owed[set - bit]);
    return owed;
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    (void)mix;
    const struct board *board = &plan->question.board;
    const size_t sets = (size_t)1 << board->rows, k = plan->question.hi;
    mpz_t *counts = poly_new(k + 1), *ways = count_by_rows(plan, counts);
    mpz_t *owed = owed_to_columns(ways, sets, k);
    mpz_ptr with_cell = ways[0]; /* no longer needed */
    for (size_t col = 0; col < board->cols; col++) {
        const uint64_t set = board_column(board, col, board->rows);
        for (struct bits_walk row = bits_walk(&set, 1); bits_next(&row);) {
            mpz_sub(with_cell, owed[set], owed[set - ((size_t)1 << row.index)]);
            out[board_find(board, row.index, col)] = ratio_of(with_cell, counts[k]);
        }
    }
    poly_free(counts, k + 1);
    poly_free(ways, sets);
    poly_free(owed, sets);
}

const struct method method_partitions = {
    .name = "partitions", .price = price, .count = count, .marginals = marginals};
