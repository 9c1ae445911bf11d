/* A row of the layout is the clues of the row above, less the mines that those clues already see.
 * So the first row x fixes all others, and row 3 is r - Qx, where r is what an empty first row
 * would give. With S for the sum of three along a row, each row is its clues - S middle - above, so
 * x adds -Sx to row 1, (S^2 - 1)x to row 2 and -(S^3 - 2S)x to row 3. S^3 is 1 3 6 7 6 3 1, which
 * makes Q the stencil 1 3 4 5 4 3 1. Centred on column j - 2, that reads
 *
 *     r[j-2] - 4x[j-1] - 5x[j-2] - 4x[j-3] - 3x[j-4] - x[j-5] = 3x[j] + x[j+1] + row3[j-2].
 *
 * The last two terms add up to at most 2, so x[j] is the left side divided by 3. The first two
 * cells therefore fix the first row, and there are only four layouts to try. */
#include "mine/linear/linear.h"

#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "mine/geometry/layout.h"

enum { DEPTH = 3, MEMORY = 5 };

/* x[j] = (sign * r[j - lag] - weights . (x[j-1], x[j-2], ...)) / lead */
struct recurrence {
    int sign, lead, weights[MEMORY];
    size_t lag;
};

/* By the row that r stands for. A board of one or two rows uses the empty row just below it. */
static const struct recurrence RECURRENCES[DEPTH + 1] = {
    [1] = {.sign = 1, .lag = 1, .lead = 1, .weights = {1, 1}},
    [2] = {.sign = -1, .lag = 1, .lead = 2, .weights = {2, 2, 1}},
    [3] = {.sign = 1, .lag = 2, .lead = 3, .weights = {4, 5, 4, 3, 1}},
};

struct chase {
    const struct grid *clues;
    size_t depth;
    uint8_t *empty; /* a row of zeros */
    uint8_t *r;
    uint8_t *spare;
};

/* Writes the row that follows `above` and `middle`, modulo 256. Returns the OR of its cells. */
static uint8_t next_row(const struct chase *chase, size_t row, const uint8_t *above,
                        const uint8_t *middle, uint8_t *restrict next)
{
    const size_t cols = chase->clues->cols;
    const uint8_t *clues = grid_row(chase->clues, row);
    layout_count_band(false, (struct band){above, middle, chase->empty, cols}, next);
    uint8_t bits = 0;
    for (size_t col = 0; col < cols; col++) {
        next[col] = (uint8_t)(clues[col] - next[col]);
        bits |= next[col];
    }
    return bits;
}

static void chase_empty_first_row(const struct chase *chase)
{
    const uint8_t *above = chase->empty, *middle = chase->clues->cells;
    if (chase->depth == 1)
        memcpy(chase->r, middle, chase->clues->cols);
    for (size_t row = 1; row < chase->depth; row++) {
        uint8_t *next = row + 1 == chase->depth ? chase->r : chase->spare;
        next_row(chase, row, above, middle, next);
        above = middle;
        middle = next;
    }
}

/* Continues the first row from its first two cells. False if no layout starts with them. */
static bool complete_first_row(const struct chase *chase, uint8_t *x)
{
    const struct recurrence recurrence = RECURRENCES[chase->depth];
    const size_t cols = chase->clues->cols;
    if (cols <= 2)
        return true;
    /* The stencil is that of a board without edges. Continue ours to the left with an empty column,
     * and beyond it the mirror image of the board, negated. Each clue in that column is then 0, as
     * its two sides cancel, so the column stays empty from row to row, as if it were the edge.
     * Hence x[-1] = 0, x[-2] = -x[0] and x[-3] = -x[1]. */
    int earlier[MEMORY] = {x[1], x[0], 0, -x[0], -x[1]};
    for (size_t col = 2; col < cols; col++) {
        int rest = recurrence.sign * (int8_t)chase->r[col - recurrence.lag];
        for (size_t back = MEMORY; back--;)
            rest -= recurrence.weights[back] * earlier[back];
        if (rest < 0 || rest >= 2 * recurrence.lead)
            return false;
        for (size_t back = MEMORY; --back;)
            earlier[back] = earlier[back - 1];
        earlier[0] = x[col] = rest >= recurrence.lead;
    }
    return true;
}

/* Fills in the rows after the first. False unless they are 0s and 1s that meet the last clues. */
static bool complete_layout(const struct chase *chase, const struct grid *layout)
{
    const uint8_t *above = chase->empty;
    for (size_t row = 0; row + 1 < layout->rows; row++) {
        if (next_row(chase, row, above, grid_row(layout, row), grid_row(layout, row + 1)) > 1)
            return false;
        above = grid_row(layout, row);
    }
    const size_t last = layout->rows - 1;
    return !next_row(chase, last, above, grid_row(layout, last), chase->spare);
}

struct solutions linear_solve_cross(const struct mine_puzzle *puzzle, enum goal goal)
{
    const size_t rows = puzzle->clues.rows, cols = puzzle->clues.cols;
    uint8_t *scratch = alloc_zeroed(3, cols);
    const struct chase chase = {&puzzle->clues, min_size(rows, DEPTH), scratch, scratch + cols,
                                scratch + 2 * cols};
    chase_empty_first_row(&chase);

    struct solutions solutions = {.method = "cross"};
    struct grid layout = {rows, cols, NULL};
    const size_t guessed = min_size(cols, 2);
    for (unsigned start = 1U << guessed; start--;) {
        if (!layout.cells)
            layout.cells = alloc_array(rows, cols);
        for (size_t col = 0; col < guessed; col++)
            layout.cells[col] = start >> (guessed - 1 - col) & 1;
        if (!complete_first_row(&chase, layout.cells) || !complete_layout(&chase, &layout) ||
            !layout_fits_all_but_clues(puzzle, &layout))
            continue;
        solutions_add(&solutions, layout, goal);
        layout.cells = NULL;
        if (solutions.verdict == MINE_MULTIPLE && goal < GOAL_MOVE)
            break;
    }
    free(layout.cells);
    free(scratch);
    return solutions;
}
