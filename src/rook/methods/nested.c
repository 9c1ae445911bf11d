/* Ferrers boards: of any two rows, one covers the other's columns. Taken shortest first, a row
 * loses exactly one cell to each earlier rook. */
#include "base/alloc.h"
#include "base/util.h"
#include "rook/numbers.h"
#include "rook/plan.h"
#include "rook/poly.h"

struct row {
    size_t length;
    const uint64_t *bits;
};

static int by_length(const void *a, const void *b)
{
    const struct row *x = a, *y = b;
    return (x->length > y->length) - (x->length < y->length);
}

static bool price(struct plan *plan)
{
    const struct board *board = &plan->job.board;
    struct row *rows = plan->notes = alloc_array(board->rows, sizeof *rows);
    for (size_t row = 0; row < board->rows; row++)
        rows[row] = (struct row){board->row_cells[row], board_row(board, row)};
    qsort(rows, board->rows, sizeof *rows, by_length);
    for (size_t row = 1; row < board->rows; row++)
        for (size_t word = 0; word < board->words; word++)
            if (rows[row - 1].bits[word] & ~rows[row].bits[word])
                return false;
    plan->seconds = poly_rows_seconds(board->rows, board->cols, plan->job.lo, plan->job.hi);
    return true;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct job *job = &plan->job;
    const struct row *rows = plan->notes;
    mpz_set_ui(counts[0], 1);
    for (size_t done = 1; done <= job->board.rows; done++)
        poly_add_row(counts, excess(job->lo, job->board.rows - done), min_size(job->hi, done),
                     rows[done - 1].length);
}

const struct method method_nested = {"nested", price, count};
