/* Full placements in which some rows have all their cells in one column more than they need. For
 * each choice of that spare column, those rows take the others, and the remaining rows take it.
 *
 * On a square, that leaves two boards of about half the size. With one more column than rows, the
 * spare one stays empty. That leaves a square, which may be planar: dominoes with one monomer. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "rook/expansion.h"
#include "rook/matching.h"

/* A half of a larger square has too many choices to plan, and is seldom within reach. */
enum { MOST_ROWS = 256 };

/* So many rows are tried as the start of a half, which holds at least a quarter of them. */
enum { STARTS = 12 };

/* So many choices give the price, where the others are not planned beforehand. */
enum { SAMPLES = 4 };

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
    for (size_t i = 0; i < STARTS && !found && matching.size == board->rows; i++) {
        /* Steps of the golden ratio fall in with no pattern of the rows. */
        const uint32_t start = (uint32_t)(fmod((double)i * 0.618034, 1) * (double)board->rows);
        for (size_t hinge = 0; hinge < board->cols && !found; hinge++)
            found = hinge != matching.col_of[start] &&
                    mark_half(board, &matching, start, hinge, in_half);
    }
    matching_free(&matching);
    return found;
}

/* The key is the spare column. A cell stays if its row and its column are on the same side. */
static struct board make_summand(const struct board *board, const void *data, uint32_t spare,
                                 mpz_t factor, size_t *rooks)
{
    const bool *in_half = data;
    mpz_set_ui(factor, 1);
    *rooks = 0;
    struct board halves = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            if (in_half[row] == (in_half[board->rows + at.col] && at.col != spare))
                board_add(&halves, row, at.col, board_weight(board, at.cell));
    return halves;
}

/* The columns are shuffled, so that the first few are a fair sample. */
static void begin(struct plan *plan, const bool *in_half)
{
    const struct board *board = &plan->question.board;
    struct summand *choices = alloc_zeroed(board->cols, sizeof *choices);
    struct expansion expansion = {make_summand, in_half, board->rows + board->cols,
                                  .summands = choices};
    uint64_t random = 0;
    for (uint32_t col = 0; col < board->cols; col++) {
        if (!in_half[board->rows + col])
            continue;
        const size_t place = random_below(&random, expansion.count + 1);
        choices[expansion.count++] = choices[place];
        choices[place].key = col;
    }
    expansion_begin(plan, &expansion);
    free(choices);
}

static bool price(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    const size_t rows = board->rows, lines = rows + board->cols;
    const bool is_square = rows == board->cols;
    const double planning = (is_square ? (double)rows : SAMPLES) * plan_look_seconds(board);
    if (plan->question.lo < rows || (is_square ? rows > MOST_ROWS : board->cols > rows + 1) ||
        plan->terms.to_beat < 4 * planning || (plan->terms.depth && !plan_spend(plan, planning)))
        return false;
    bool *in_half = memset(alloc_array(lines, sizeof *in_half), true, lines * sizeof *in_half);
    if (!is_square || find_half(board, in_half))
        begin(plan, in_half);
    free(in_half);
    if (!plan->notes ||
        !expansion_sample(plan, SAMPLES, is_square ? rows : SAMPLES, (double)rows / 8))
        return false;
    expansion_price(plan);
    return true;
}

const struct method method_hinge = {.name = "hinge",
                                    .takes_weights = true,
                                    .price = price,
                                    .count = expansion_count,
                                    .split = expansion_split};
