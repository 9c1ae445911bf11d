#include "rook/planar/fronts.h"

#include <math.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/planar/merge.h"

/* What a front costs, and each of its entries, in modular products. A third or thrice as much
 * changed the time on lattices by under a tenth. */
enum { FRONT_PRODUCTS = 200, ENTRY_PRODUCTS = 6 };

/* For each line: makes the bounds strict, and covers the rounding of its length and of the sum. */
#define SLACK_BITS 1e-6

/* Of a front with so many lines, of which it eliminates `inner`. */
static double front_cost(double lines, double inner)
{
    return FRONT_PRODUCTS + (ENTRY_PRODUCTS + inner / 2) * lines * lines / 4;
}

/* A cluster is a front only if that is cheaper than leaving its inner lines to its parent. */
static bool *choose_fronts(const struct clusters *clusters)
{
    const size_t last = clusters->count - 1;
    bool *is_front = alloc_zeroed(clusters->count, sizeof *is_front);
    double *inner =
        alloc_zeroed(clusters->count, sizeof *inner); /* less those that fronts below eliminate */
    for (size_t i = 0; i <= last; i++) {
        const struct cluster *cluster = &clusters->at[i];
        inner[i] += cluster->inner[0] + cluster->inner[1];
        if (i < last)
            inner[cluster->parent] -= cluster->inner[0] + cluster->inner[1];
    }
    for (size_t i = 0; i < last; i++) {
        const struct cluster *cluster = &clusters->at[i], *parent = &clusters->at[cluster->parent];
        const double own = inner[i], above = inner[cluster->parent];
        const double lines_above = parent->rim[0] + parent->rim[1] + above;
        is_front[i] = front_cost(cluster->rim[0] + cluster->rim[1] + own, own) +
                          front_cost(lines_above, above) <
                      front_cost(lines_above + own, above + own);
        inner[cluster->parent] += is_front[i] ? 0 : own;
    }
    is_front[last] = true;
    free(inner);
    return is_front;
}

/* For each cluster, the number of the front that it belongs to. The last has the largest. */
static uint32_t *number_fronts(const struct clusters *clusters, const bool *is_front)
{
    const size_t last = clusters->count - 1;
    uint32_t *front_of = alloc_array(clusters->count, sizeof *front_of);
    /* First the fronts in each cluster's subtree. Then the end of the numbers that it has yet to
     * give out to its children. */
    uint32_t *span = alloc_zeroed(clusters->count, sizeof *span);
    for (size_t i = 0; i < last; i++) {
        span[i] += is_front[i];
        span[clusters->at[i].parent] += span[i];
    }
    front_of[last] = span[last];
    for (size_t i = last; i-- > 0;) {
        const uint32_t parent = clusters->at[i].parent, end = span[parent];
        span[parent] -= span[i];
        span[i] = end - is_front[i];
        front_of[i] = is_front[i] ? end - 1 : front_of[parent];
    }
    free(span);
    return front_of;
}

/* A cluster's Schur complement has its rim, and the inner rows or columns without a partner. */
static void shape_fronts(struct fronts *fronts, const struct clusters *clusters,
                         const bool *is_front, const uint32_t *front_of)
{
    for (size_t i = 0; i < clusters->count; i++) {
        const struct cluster *cluster = &clusters->at[i];
        if (!is_front[i])
            continue;
        struct front *front = &fronts->at[front_of[i]];
        const uint32_t pivots = (uint32_t)min_size(cluster->inner[0], cluster->inner[1]);
        const uint32_t below = front->pivots;
        front->rows = cluster->rim[0] + cluster->inner[0] - below;
        front->cols = cluster->rim[1] + cluster->inner[1] - below;
        front->pivots = pivots - below;
        front->all_pivots = pivots;
        front->parent = cluster->parent == NO_CLUSTER ? NO_FRONT : front_of[cluster->parent];
        front->child = NO_FRONT;
        if (front->parent != NO_FRONT)
            fronts->at[front->parent].pivots += pivots;
    }
    for (uint32_t i = 0; i + 1 < fronts->count; i++) {
        fronts->at[i].sibling = fronts->at[fronts->at[i].parent].child;
        fronts->at[fronts->at[i].parent].child = i;
    }
    for (size_t i = fronts->count - 1; i-- > 0;)
        fronts->at[i].depth = fronts->at[fronts->at[i].parent].depth + 1;
}

static void sort_cells(struct fronts *fronts, const struct matrix *matrix, const uint32_t *front_of)
{
    for (size_t i = 0; i < matrix->count; i++)
        fronts->at[front_of[i]].end_cell++;
    for (uint32_t i = 0, start = 0; i < fronts->count; i++) {
        const uint32_t size = fronts->at[i].end_cell;
        fronts->at[i].first_cell = fronts->at[i].end_cell = start;
        start += size;
    }
    for (size_t i = 0; i < matrix->count; i++)
        fronts->cells[fronts->at[front_of[i]].end_cell++] = matrix->entries[i];
}

/* Hadamard's inequality: a determinant is at most the product of the lengths of its rows. */
static void find_bounds(struct fronts *fronts)
{
    double *row_squares = fronts->row_bits;
    double *col_squares = alloc_zeroed(fronts->n, sizeof *col_squares), by_rows = 0, by_cols = 0;
    for (const struct entry *cell = fronts->cells; cell < fronts->cells + fronts->cell_count;
         cell++) {
        row_squares[cell->row] += (double)cell->weight * (double)cell->weight;
        col_squares[cell->col] += (double)cell->weight * (double)cell->weight;
    }
    for (size_t i = 0; i < fronts->n; i++) {
        by_rows += fronts->row_bits[i] = log2(row_squares[i]) / 2 + SLACK_BITS;
        by_cols += log2(col_squares[i]) / 2 + SLACK_BITS;
    }
    fronts->bits = fmin(by_rows, by_cols);
    free(col_squares);
}

static struct fronts *allocate(size_t n, size_t count, size_t cells)
{
    struct fronts *fronts = alloc_zeroed(
        1, sizeof *fronts + cells * sizeof *fronts->cells + count * sizeof *fronts->at +
               n * (sizeof *fronts->row_bits + 2 * sizeof *fronts->complete_at));
    *fronts = (struct fronts){n, count, cells, .cells = (struct entry *)(fronts + 1)};
    fronts->row_bits = (double *)(fronts->cells + cells);
    fronts->at = (struct front *)(fronts->row_bits + n);
    fronts->complete_at = (uint32_t *)(fronts->at + count);
    return fronts;
}

struct fronts *fronts_new(const struct matrix *matrix)
{
    const struct clusters clusters = merge_cells(matrix);
    bool *is_front = choose_fronts(&clusters);
    uint32_t *front_of = number_fronts(&clusters, is_front);
    struct fronts *fronts = allocate(matrix->rows, front_of[clusters.count - 1] + 1, matrix->count);
    shape_fronts(fronts, &clusters, is_front, front_of);
    sort_cells(fronts, matrix, front_of);
    find_bounds(fronts);
    for (size_t line = 0; line < 2 * fronts->n; line++)
        fronts->complete_at[line] = front_of[clusters.inner_at[line]];
    free(is_front);
    free(front_of);
    free(clusters.at);
    free(clusters.inner_at);
    return fronts;
}
