/* Counts on the holes instead. If they have the rook numbers h_j, then by inclusion and exclusion
 *
 *     r_k = sum over j of (-1)^j h_j (ways to place k - j rooks on n - j full rows of m - j cells).
 *
 * That is the building of the full board row by row, with the j-th term joining after row j. */
#include <math.h>

#include "base/alloc.h"
#include "rook/nested/lines.h"

/* Past this many squares, the complement of a sparse board is too dear to look at. */
#define MOST_SQUARES 0x1p28

/* The complement of a board without dense lines is connected, and denser. A full line is better
 * peeled off first. With weights, a hole is any square that is not 1, and they must be few. */
static bool has_fewer_holes(const struct board *board)
{
    const double squares = (double)board->rows * (double)board->cols;
    if (!board->weights) {
        const struct fullness lines = board_fullness(board);
        return lines.dense && !lines.full && squares < fmax(MOST_SQUARES, 4 * (double)board->cells);
    }
    size_t ones = 0;
    for (size_t cell = 0; cell < board->cells; cell++) {
        if (board->weights[cell] == 1 - (INT64_C(1) << 53)) /* its hole would be out of range */
            return false;
        ones += board->weights[cell] == 1;
    }
    return 2 * (double)ones > squares;
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    if (plan->terms.parent == &method_holes || plan->terms.depth >= MAX_DEPTH ||
        !has_fewer_holes(&question->board))
        return false;
    struct lines *rows = plan->notes = lines_new(question->board.rows);
    while (rows->count < question->board.rows)
        rows->lengths[rows->count++] = (uint32_t)question->board.cols;
    plan->seconds = lines_seconds(rows, plan);
    plan->steps = alloc_array(1, sizeof *plan->steps);
    plan_add_step(plan, board_complement(&question->board), 0, question->hi);
    return true;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    plan_count(&plan->steps[0], counts);
    for (size_t j = 1; j <= plan->question.hi; j += 2)
        mpz_neg(counts[j], counts[j]);
    lines_add(plan->notes, plan, counts);
}

static void split(const struct plan *plan, struct split *split)
{
    mpz_t one;
    mpz_init_set_ui(one, 1);
    split_step(split, plan->steps);
    formula_scale(&split->formula, 0, plan->question.hi, one, -1, 0);
    lines_append(plan->notes, plan, &split->formula);
    mpz_clear(one);
}

const struct method method_holes = {
    .name = "holes", .takes_weights = true, .price = price, .count = count, .split = split};
