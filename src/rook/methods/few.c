/* At most four rooks, or three with weights, from the lengths of the lines.
 *
 * Take the lines as vertices and the cells as edges. The rook numbers are the elementary symmetric
 * functions of numbers whose k-th power sum counts the graph's closed tree-like walks of length 2k,
 * halved (Godsil). Up to k = 4 those cover only a few small shapes, which are easy to count. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "rook/kernel.h"
#include "rook/plan.h"

/* Prices, as in costs.h. */
#define FEW_LINE_SECONDS 10e-9   /* the shapes around a line */
#define FEW_CELL_SECONDS 1.5e-9  /* walking a cell, */
#define FEW_WEIGHT_SECONDS 80e-9 /* and more if it has a weight */
#define FEW_PAIR_SECONDS 2e-9    /* setting one row against another, */
#define FEW_WORD_SECONDS 0.4e-9  /* and each of their stretches */

enum { MOST_ROOKS = 4 };

/* Named by their edges. No count passes cells^4, which fits for any board below 2^31 cells. */
struct shapes {
    __int128 paths2, stars3, stars4;
    __int128 paths3_twice;
    __int128 forks;         /* a path of three, with a second edge at one end */
    __int128 trails4_twice; /* paths of four, and each square four times */
};

static double seconds_by_rows(const struct board *board)
{
    return (double)board->rows / 2 *
           (FEW_PAIR_SECONDS * (double)board->rows +
            FEW_WORD_SECONDS * (double)board->stretch_count);
}

static double seconds_by_cells(const struct board *board)
{
    double pairs = 0;
    for (size_t col = 0; col < board->cols; col++)
        pairs += (double)board->col_cells[col] * board->col_cells[col];
    return FEW_PAIR_SECONDS * pairs + PLAN_CELL_SECONDS * (double)board->cells;
}

static bool price(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    plan->seconds =
        FEW_LINE_SECONDS * (double)board->cols + FEW_CELL_SECONDS * (double)board->cells;
    if (board->weights) {
        plan->seconds += FEW_WEIGHT_SECONDS * (double)board->cells;
        return plan->question.hi < MOST_ROOKS;
    }
    if (plan->question.hi == MOST_ROOKS)
        plan->seconds += fmin(seconds_by_rows(board), seconds_by_cells(board));
    return plan->question.hi <= MOST_ROOKS;
}

/* Counts around a vertex of degree d, from which `onward` paths of two edges start. */
static void add_vertex(struct shapes *shapes, __int128 d, __int128 onward)
{
    const __int128 pairs = d * (d - 1) >> 1, triples = pairs * (d - 2) / 3;
    shapes->paths2 += pairs;
    shapes->stars3 += triples;
    shapes->stars4 += triples * (d - 3) >> 2;
    shapes->paths3_twice += (d - 1) * onward;
    shapes->forks += ((d - 1) * (d - 2) >> 1) * onward;
    shapes->trails4_twice += onward * onward - d * (d - 1) * (d - 1);
}

static struct shapes count_shapes(const struct board *board)
{
    struct shapes shapes = {0};
    uint32_t *from_col = alloc_zeroed(board->cols, sizeof *from_col);
    for (size_t row = 0; row < board->rows; row++) {
        const uint32_t others = board->row_cells[row] - 1;
        size_t from_row = 0;
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            from_row += board->col_cells[at.col] - 1;
            from_col[at.col] += others;
        }
        add_vertex(&shapes, board->row_cells[row], from_row);
    }
    for (size_t col = 0; col < board->cols; col++)
        add_vertex(&shapes, board->col_cells[col], from_col[col]);
    free(from_col);
    return shapes;
}

struct squares {
    const struct board *board;
    uint64_t count; /* below cells^2 */
};

/* Counts the squares (two rows by two columns, all cells) whose later row is `row`. */
KERNEL void add_squares(struct squares *squares, size_t row, unsigned thread)
{
    (void)thread;
    const struct board *board = squares->board;
    uint64_t found = 0;
    uint64_t *cells = alloc_zeroed(bits_words(board->cols), sizeof *cells);
    for (size_t i = board->begin[row]; i < board->end[row]; i++)
        cells[board->stretches[i].word] = board->stretches[i].bits;
    for (size_t other = 0; other < row; other++) {
        uint64_t shared = 0;
        for (size_t i = board->begin[other]; i < board->end[other]; i++)
            shared += bits_count(board->stretches[i].bits & cells[board->stretches[i].word]);
        found += shared * (shared - 1) / 2;
    }
    free(cells);
    squares->count += found;
}

KERNEL_TASK(add_squares)

/* The same for all rows of a sparse board, from the rows that each one meets in its columns. */
static uint64_t count_sparse_squares(const struct board *board)
{
    struct board turned = board_transposed(board);
    struct {
        size_t row, shared; /* the latest row to meet it, and in how many columns so far */
    } *met = alloc_zeroed(board->rows, sizeof *met);
    uint64_t squares = 0;
    for (size_t row = 0; row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            for (struct row_walk up = board_walk(&turned, at.col);
                 board_next(&up) && up.col < row;) {
                met[up.col].shared = met[up.col].row == row ? met[up.col].shared + 1 : 0;
                met[up.col].row = row;
                squares += met[up.col].shared;
            }
        }
    }
    free(met);
    board_free(&turned);
    return squares;
}

static uint64_t count_squares(const struct board *board)
{
    if (seconds_by_cells(board) < seconds_by_rows(board))
        return count_sparse_squares(board);
    struct squares squares = {board, 0};
    parallel_for(1, board->rows, KERNEL_PICK(add_squares), &squares);
    return squares.count;
}

/* A shape's factor is half the number of closed walks of 2k steps that use all of its edges:
 *
 *                 edge  path 2  path 3  path 4  star 3  star 4  fork
 *         k = 2     1      2
 *         k = 3     1      6       3               6
 *         k = 4     1     14      16       4      36      24      8
 *
 * A square unrolls into four paths of four. But a walk from one end of such a path to the other has
 * gone round the square, and is not tree-like: that takes 1 off each. */
static void find_power_sums(const struct board *board, size_t hi, mpz_t *sums)
{
    const struct shapes n = count_shapes(board);
    const __int128 squares = hi == MOST_ROOKS ? count_squares(board) : 0;
    const __int128 edges = board->cells, paths3 = n.paths3_twice / 2;
    const __int128 power_sums[MOST_ROOKS + 1] = {
        [1] = edges,
        [2] = edges + 2 * n.paths2,
        [3] = edges + 6 * n.paths2 + 3 * paths3 + 6 * n.stars3,
        [4] = edges + 14 * n.paths2 + 16 * paths3 + 4 * (n.trails4_twice / 2) + 36 * n.stars3 +
              24 * n.stars4 + 8 * n.forks - 4 * squares,
    };
    for (size_t k = 1; k <= hi; k++)
        set_uint128(sums[k], (uint128)power_sums[k]);
}

/* Adds or takes off the square and the cube of a number. */
static void add_powers(mpz_t *sums, const mpz_t number, bool take_off)
{
    mpz_mul(sums[0], number, number);
    (take_off ? mpz_sub : mpz_add)(sums[2], sums[2], sums[0]);
    (take_off ? mpz_submul : mpz_addmul)(sums[3], sums[0], number);
}

/* The same up to k = 3, with sums[0] as scratch. The powers of the lines' totals hold all stars and
 * paths of two, but each edge twice. That leaves the paths of three, by their middle edges. */
static void find_weighted_power_sums(const struct board *board, mpz_t *sums)
{
    const size_t lines = board->rows + board->cols;
    mpz_t *totals = poly_new(lines), weight, left, right;
    mpz_inits(weight, left, right, NULL);
    for (size_t row = 0; row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            mpz_set_si(weight, board->weights[at.cell]);
            mpz_add(totals[row], totals[row], weight);
            mpz_add(totals[board->rows + at.col], totals[board->rows + at.col], weight);
            add_powers(sums, weight, true);
        }
        mpz_add(sums[1], sums[1], totals[row]);
    }
    for (size_t line = 0; line < lines; line++)
        add_powers(sums, totals[line], false);
    for (size_t row = 0; row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            mpz_set_si(weight, board->weights[at.cell]);
            mpz_sub(left, totals[row], weight);
            mpz_sub(right, totals[board->rows + at.col], weight);
            mpz_mul_si(left, left, 3 * board->weights[at.cell]);
            mpz_addmul(sums[3], left, right);
        }
    }
    mpz_clears(weight, left, right, NULL);
    poly_free(totals, lines);
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct question *question = &plan->question;
    mpz_t *sums = poly_new(MOST_ROOKS + 1);
    if (question->board.weights)
        find_weighted_power_sums(&question->board, sums);
    else
        find_power_sums(&question->board, question->hi, sums);
    mpz_set_ui(counts[0], 1);
    for (size_t k = 1; k <= question->hi; k++) { /* Newton's identities */
        for (size_t j = 1; j <= k; j++)
            (j % 2 ? mpz_addmul : mpz_submul)(counts[k], counts[k - j], sums[j]);
        mpz_divexact_ui(counts[k], counts[k], k);
    }
    poly_free(sums, MOST_ROOKS + 1);
}

const struct method method_few = {
    .name = "few", .takes_weights = true, .price = price, .count = count};
