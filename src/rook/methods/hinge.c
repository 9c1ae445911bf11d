/* Full placements on a square board that is one column short of falling into two parts. If some
 * rows have all their cells in one column more than they need, the other rows get that spare
 * column. For each choice of it, the count is that of two boards of about half the size. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "base/util.h"
#include "rook/matching.h"
#include "rook/plan.h"

/* A half of a larger board has too many choices to plan, and is seldom within reach. */
enum { MOST_ROWS = 256 };

/* So many rows are tried as the start of a half, which holds at least a quarter of them. */
enum { STARTS = 12 };

/* Marks the rows that `start` can displace in turn without using the column `hinge`, and their
 * columns. Returns whether they are from a quarter to three quarters of all rows. */
static bool mark_half(const struct board *board, const struct matching *matching, uint32_t start,
                      size_t hinge, bool *in_half)
{
    const size_t side = board->rows;
    uint32_t queue[MOST_ROWS] = {start};
    size_t queued = 1;
    memset(in_half, 0, 2 * side * sizeof *in_half);
    in_half[start] = in_half[side + matching->col_of[start]] = in_half[side + hinge] = true;
    for (size_t next = 0; next < queued && 4 * queued <= 3 * side; next++) {
        for (struct row_walk at = board_walk(board, queue[next]); board_next(&at);) {
            if (!in_half[side + at.col]) {
                in_half[side + at.col] = in_half[matching->row_of[at.col]] = true;
                queue[queued++] = matching->row_of[at.col];
            }
        }
    }
    return side <= 4 * queued && 4 * queued <= 3 * side;
}

static bool find_half(const struct board *board, bool *in_half)
{
    struct matching matching = matching_find(board, board->rows);
    bool found = false;
    for (size_t i = 0; i < STARTS && !found; i++) {
        /* Steps of the golden ratio fall in with no pattern of the rows. */
        const uint32_t start = (uint32_t)(fmod((double)i * 0.618034, 1) * (double)board->rows);
        for (size_t hinge = 0; hinge < board->cols && !found; hinge++)
            found = hinge != matching.col_of[start] &&
                    mark_half(board, &matching, start, hinge, in_half);
    }
    matching_free(&matching);
    return found;
}

/* Plans the lines that are marked, and then turns the marks over. */
static void add_half(struct plan *plan, bool *marked)
{
    const struct board *board = &plan->question.board;
    size_t rows = 0;
    for (size_t row = 0; row < board->rows; row++)
        rows += marked[row];
    struct terms terms = plan->terms;
    terms.to_beat /= (double)board->rows / 4; /* there are at least so many steps */
    plan_add_step_under(plan, terms, ASK_COUNT, board_within(board, marked), rows, rows);
    for (size_t line = 0; line < 2 * board->rows; line++)
        marked[line] = !marked[line];
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const size_t side = question->board.rows;
    const double planning = (double)side * plan_look_seconds(&question->board);
    bool in_half[2 * MOST_ROWS];
    if (question->lo < question->board.cols || side > MOST_ROWS ||
        plan->terms.to_beat < 4 * planning || !find_half(&question->board, in_half) ||
        (plan->terms.depth && !plan_spend(plan, planning)))
        return false;
    plan->steps = alloc_array(2 * side, sizeof *plan->steps);
    for (bool *spare = in_half + side; spare < in_half + 2 * side && plan_is_timely(plan);
         spare++) {
        if (!*spare)
            continue;
        *spare = false;
        add_half(plan, in_half);
        add_half(plan, in_half);
        *spare = true;
    }
    return plan_is_timely(plan);
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const size_t side = plan->question.hi;
    for (const struct plan *half = plan->steps; half < plan->steps + plan->step_count; half += 2) {
        mpz_t *first = poly_new(side), *second = poly_new(side);
        plan_count(&half[0], first);
        plan_count(&half[1], second);
        mpz_addmul(counts[side], first[half[0].question.lo], second[half[1].question.lo]);
        poly_free(first, side);
        poly_free(second, side);
    }
}

const struct method method_hinge = {
    .name = "hinge", .takes_weights = true, .price = price, .count = count};
