/* A rook in every row, on a board whose rows can be ordered so that the first i have their cells in
 * only i + s columns, for a small s. A Hessenberg matrix has s = 1. Such rows leave just s of those
 * columns free, so there is a count for each set of s, however long the rows are. */
#include <math.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/poly.h"
#include "base/util.h"
#include "rook/moduli.h"
#include "rook/plan.h"

enum { MOST_FREE = 8 };

/* For each free column of a set: finding the next set, and adding to its count. */
#define MOVE_SECONDS 30e-9

/* The rows in the order in which each reaches the fewest new columns. Returns the number of moves,
 * and sets that of the sets, or returns infinity once too many columns are free. */
static double order_rows(const struct board *board, uint32_t *order, double *most_sets)
{
    struct board turned = {0};
    uint32_t *unreached = alloc_array(board->rows, sizeof *unreached); /* or UINT32_MAX if taken */
    bool *is_reached = alloc_zeroed(board->cols, sizeof *is_reached);
    for (size_t row = 0; row < board->rows; row++)
        unreached[row] = board->row_cells[row];
    double moves = 0;
    for (size_t i = 0, reached = 0; i < board->rows; i++) {
        size_t next = 0;
        for (size_t row = 0; row < board->rows; row++)
            next = unreached[row] < unreached[next] ? row : next;
        reached += unreached[next];
        if (reached <= i || reached - i > MOST_FREE) {
            moves = INFINITY;
            break;
        }
        turned = i ? turned : board_transposed(board);
        for (struct row_walk at = board_walk(board, next); board_next(&at);) {
            for (struct row_walk up = board_walk(&turned, at.col);
                 !is_reached[at.col] && board_next(&up);)
                unreached[up.col]--;
            is_reached[at.col] = true;
        }
        unreached[order[i] = (uint32_t)next] = UINT32_MAX;
        const double sets = exp2(log2_binomial((double)reached, (double)(reached - i - 1)));
        *most_sets = fmax(*most_sets, sets);
        moves += sets * (double)(reached - i);
    }
    board_free(&turned);
    free(unreached);
    free(is_reached);
    return moves;
}

/* The notes hold the order of the rows. A board with short rows is left to the sweep. */
static bool price(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    if (plan->question.lo < board->rows || board->cols >= board->rows + MOST_FREE ||
        board->cells < board->rows * board->rows / 16)
        return false;
    double sets = 1;
    const double moves =
        order_rows(board, plan->notes = alloc_array(board->rows, sizeof(uint32_t)), &sets);
    if (isinf(moves))
        return false;
    const double limbs = bound_bits(board, 0, board->rows) / GMP_NUMB_BITS + 1;
    plan->seconds = moves * (MOVE_SECONDS + LINES_LIMB_SECONDS * limbs);
    plan->bytes = 2 * sets * (2 * sizeof(mpz_t) + limbs * sizeof(mp_limb_t));
    return true;
}

/* The sets of `size` of the first `reached` columns, which are numbered as they were reached. A set
 * c_1 < c_2 < ... has the rank C(c_1, 1) + C(c_2, 2) + ... */
struct layer {
    size_t reached, size, sets;
    mpz_t *ways;
};

static size_t binomial(size_t n, size_t k)
{
    size_t value = 1;
    for (size_t i = 1; i <= k; i++)
        value = value * excess(n + 1, i) / i;
    return value;
}

static void next_set(size_t *set, size_t size)
{
    size_t i = 0;
    for (; i + 1 < size && set[i] + 1 == set[i + 1]; i++)
        set[i] = i;
    set[i]++;
}

/* Adds a row with these weights in the columns that `after` has reached. */
static void add_row(const struct layer *before, struct layer *after, const int64_t *weights)
{
    size_t set[MOST_FREE];
    for (size_t i = 0; i < MOST_FREE; i++)
        set[i] = i;
    for (size_t from = 0; from < before->sets; from++, next_set(set, before->size)) {
        for (size_t i = before->size; i <= after->size; i++)
            set[i] = before->reached + i - before->size;
        size_t to = 0; /* the rank of the set without its i-th column */
        for (size_t i = 1; i <= after->size; i++)
            to += binomial(set[i], i);
        for (size_t i = 0; i <= after->size; i++) {
            if (i)
                to += binomial(set[i - 1], i) - binomial(set[i], i);
            const int64_t weight = weights[set[i]];
            (weight < 0 ? mpz_submul_ui : mpz_addmul_ui)(after->ways[to], before->ways[from],
                                                         (uint64_t)llabs(weight));
        }
    }
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct board *board = &plan->question.board;
    const uint32_t *order = plan->notes;
    size_t *numbers = alloc_zeroed(board->cols, sizeof *numbers); /* from 1 */
    struct layer layer = {0, 0, 1, poly_new(1)};
    mpz_set_ui(layer.ways[0], 1);
    for (size_t i = 0; i < board->rows; i++) {
        int64_t *weights = alloc_zeroed(board->cols, sizeof *weights);
        struct layer next = {layer.reached};
        for (struct row_walk at = board_walk(board, order[i]); board_next(&at);) {
            numbers[at.col] = numbers[at.col] ? numbers[at.col] : ++next.reached;
            weights[numbers[at.col] - 1] = board_weight(board, at.cell);
        }
        next.size = next.reached - i - 1;
        next.ways = poly_new(next.sets = binomial(next.reached, next.size));
        add_row(&layer, &next, weights);
        poly_free(layer.ways, layer.sets);
        layer = next;
        free(weights);
        plan_progress(plan, 1 / (double)board->rows);
    }
    for (size_t set = 0; set < layer.sets; set++)
        mpz_add(counts[board->rows], counts[board->rows], layer.ways[set]);
    poly_free(layer.ways, layer.sets);
    free(numbers);
}

const struct method method_hessenberg = {
    .name = "hessenberg", .takes_weights = true, .price = price, .count = count};
