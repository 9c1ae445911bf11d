/* A connected board with at most two cells in a line. Its cells form a path or a ring, and the
 * rooks take cells that are not neighbours: C(e - k + 1, k) ways along a path of e cells, and
 * C(e - k, k) e / (e - k) around a ring. */
#include "base/alloc.h"
#include "base/pick.h"
#include "base/util.h"
#include "rook/plan.h"

/* Prices, as in costs.h. */
#define CHAIN_ROOK_SECONDS 100e-9 /* getting one count from the one before, */
#define CHAIN_BIT_SECONDS 0.1e-9  /* and more for each rook, as the counts grow */
#define CHAIN_DRAW_SECONDS 15e-9  /* one cell of one draw */

static bool price(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    for (size_t line = 0; line < board->rows + board->cols; line++)
        if (board_line_cells(board, line) > 2)
            return false;
    const double hi = (double)plan->question.hi;
    plan->seconds = hi * (CHAIN_ROOK_SECONDS + CHAIN_BIT_SECONDS * hi);
    if (plan->question.goal == ASK_DRAWS)
        plan->seconds = CHAIN_DRAW_SECONDS * (double)board->cells * (double)plan->question.samples;
    plan->notes = alloc_array(board->rows, sizeof(uint32_t));
    return board_find_components(board, plan->notes) == 1;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct board *board = &plan->question.board;
    const size_t lines = board->rows + board->cols;
    mpz_set_ui(counts[0], 1);
    /* Both formulas have this ratio of r_(k+1) to r_k, as a path has one more line than cells. */
    for (size_t k = 0; k < plan->question.hi; k++) {
        mpz_mul_ui(counts[k + 1], counts[k], (lines - 2 * k) * (lines - 2 * k - 1));
        mpz_divexact_ui(counts[k + 1], counts[k + 1],
                        (k + 1) * (lines - k - (board->cells == lines)));
    }
}

/* The cells in their order along the chain, which starts at an end if it has one. */
static struct cell *line_up(const struct board *board)
{
    const size_t rows = board->rows, lines = rows + board->cols;
    size_t *neighbours = alloc_zeroed(lines, sizeof *neighbours); /* their sum */
    size_t line = 0, previous = rows + board_cell(board, 0).col;
    for (size_t row = 0; row < rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            neighbours[row] += rows + at.col;
            neighbours[rows + at.col] += row;
        }
    }
    for (size_t end = 0; end < lines; end++) {
        if (board_line_cells(board, end) == 1) {
            line = end;
            previous = 0;
        }
    }
    struct cell *cells = alloc_array(board->cells, sizeof *cells);
    for (size_t i = 0; i < board->cells; i++) {
        const size_t next = neighbours[line] - previous;
        cells[i] = (struct cell){min_size(line, next), max_size(line, next) - rows};
        previous = line;
        line = next;
    }
    free(neighbours);
    return cells;
}

/* On a path, each rook is glued to the cell after it, and then any k places will do. On a ring, one
 * rook goes anywhere and leaves a path. */
static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    const struct board *board = &plan->question.board;
    const size_t length = board->cells;
    struct cell *cells = line_up(board);
    for (struct draw *next = draws; next < draws + samples; next++) {
        size_t left = next->rooks, at = 0, end = length;
        if (left && length == board->rows + board->cols) {
            at = pick_below(&next->random, length);
            next->cells[--left] = cells[at];
            end = at + length - 1;
            at += 2;
        }
        for (; left; at++)
            if (pick_below(&next->random, end - at - left + 1) < left)
                next->cells[--left] = cells[at++ % length];
    }
    free(cells);
}

const struct method method_chain = {.name = "chain", .price = price, .count = count, .draw = draw};
