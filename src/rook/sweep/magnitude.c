/* With Z the sum of r_k x^k, every r_k is at most Z / x^k. Put every weight at x times its size,
 * and add the rows one by one. A row multiplies Z by 1 plus the sum of w P over its cells, where P
 * is the probability that the cell's column is free so far. In turn 1 / P is 1 plus the sum of w Q
 * over that column's cells, where Q is the probability that the cell's row is free without the
 * column. And Q is at least 1 / (1 + the other weights in that row). */
#include "rook/sweep/graph.h"

#include <math.h>

#include "base/alloc.h"
#include "rook/moduli.h"

/* A bound on log2 Z. */
static double bits_at(const struct sweep_graph *graph, const struct board *board, double x)
{
    double *loads = alloc_zeroed(board->cols, sizeof *loads); /* each at most 1 / P - 1 */
    double bits = 0;
    for (size_t vertex = 0; vertex < graph->lines; vertex++) {
        const size_t row = graph->names[vertex];
        if (row >= board->rows)
            continue;
        double sum = 1, factor = 1;
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            sum += x * fabs((double)board_weight(board, at.cell));
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            const double weight = x * fabs((double)board_weight(board, at.cell));
            factor += weight / (1 + loads[at.col]);
            loads[at.col] += weight / (sum * (1 + 0x1p-20) - weight); /* however `sum` rounded */
        }
        bits += log2(factor);
    }
    free(loads);
    return bits;
}

double sweep_magnitude(const struct sweep_graph *graph, const struct board *board, size_t lo,
                       size_t hi)
{
    /* A small x suits few rooks, and a large one many. */
    double least = bits_at(graph, board, 1);
    for (int step = -2; step <= 2; step += 4) {
        const double k = (double)(step < 0 ? hi : lo);
        for (int log_x = step; log_x < 16 && k > 0; log_x += step) {
            const double bits = bits_at(graph, board, exp2(log_x)) - k * log_x;
            if (bits > least - 1)
                break;
            least = bits;
        }
    }
    /* The margin covers rounding many times over. */
    return fmin(least + board->is_signed + 0.1, bound_bits(board, lo, hi));
}
