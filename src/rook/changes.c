/* Finds the few cells that keep a board from being easy. See branch.h. */
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/branch.h"
#include "rook/sweep/graph.h"

enum {
    /* The order by length is wrong only near the changes, and two rounds have always mended it. */
    FERRERS_ROUNDS = 3,
    FERRERS_MOST_MISFITS = 8 * MOST_CHANGES,

    /* Lattices have faces of 4 or 6 cells, or of 8 around a missing point. */
    LONGEST_SHORT_CYCLE = 8,
};

/* The rows or the columns, each with the length that it has on the Ferrers board. */
struct side {
    uint32_t *order; /* the longest first */
    uint32_t *lengths;
};

struct sorting {
    const uint32_t *lengths, *places;
};

static int by_length(const void *a, const void *b, void *context)
{
    const struct sorting *by = context;
    const uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    if (by->lengths[x] != by->lengths[y])
        return by->lengths[x] > by->lengths[y] ? -1 : 1;
    return (by->places[x] > by->places[y]) - (by->places[x] < by->places[y]);
}

/* Lines of one length keep their order. */
static void sort_side(struct side side, size_t lines)
{
    uint32_t *places = alloc_array(lines, sizeof *places);
    for (uint32_t i = 0; i < lines; i++)
        places[side.order[i]] = i;
    qsort_r(side.order, lines, sizeof *side.order, by_length,
            &(struct sorting){side.lengths, places});
    free(places);
}

static struct side side_new(const uint32_t *cells, size_t lines)
{
    uint32_t *order = alloc_array(2 * lines, sizeof *order);
    const struct side side = {order, memcpy(order + lines, cells, lines * sizeof *cells)};
    for (uint32_t i = 0; i < lines; i++)
        order[i] = i;
    sort_side(side, lines);
    return side;
}

/* Gives each row the length that needs the fewest changes, in this order of the columns. Lists the
 * first of those changes, and returns their number, unless that passes FERRERS_MOST_MISFITS. */
static size_t fit_rows(const struct board *board, struct side rows, const uint32_t *cols,
                       struct changes *changes)
{
    int64_t *weights = alloc_array(board->cols, sizeof *weights);
    size_t misfits = 0;
    for (uint32_t row = 0; row < board->rows && misfits <= FERRERS_MOST_MISFITS; row++) {
        memset(weights, 0, board->cols * sizeof *weights);
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            weights[at.col] = board_weight(board, at.cell);
        rows.lengths[row] = 0;
        for (ptrdiff_t i = 0, gain = 0, best = 0; i < (ptrdiff_t)board->cols; i++) {
            gain += (weights[cols[i]] == 1) - !weights[cols[i]];
            if (gain > best) {
                best = gain;
                rows.lengths[row] = (uint32_t)i + 1;
            }
        }
        for (size_t i = 0; i < board->cols; i++)
            if (weights[cols[i]] != (i < rows.lengths[row]) && misfits++ < MOST_CHANGES)
                changes->at[misfits - 1] = (struct change){row, cols[i], i < rows.lengths[row]};
    }
    free(weights);
    sort_side(rows, board->rows);
    return misfits;
}

/* Fits the rows to the order of the columns, and the columns to that of the rows, in turn. */
struct changes changes_to_ferrers(const struct board *board)
{
    const struct side rows = side_new(board->row_cells, board->rows);
    const struct side cols = side_new(board->col_cells, board->cols);
    struct changes best = {0}, found = {0};
    struct board turned = {0};
    for (size_t round = 0, fewest = MOST_CHANGES + 1; round < FERRERS_ROUNDS; round++) {
        found = (struct changes){0};
        found.count = fit_rows(board, rows, cols.order, &found);
        if (found.count > FERRERS_MOST_MISFITS)
            break;
        if (found.count < fewest) {
            best = found;
            fewest = found.count;
        }
        if (!round)
            turned = board_transposed(board);
        fit_rows(&turned, cols, rows.order, &found);
    }
    board_free(&turned);
    free(rows.order);
    free(cols.order);
    return best;
}

/* A breadth-first search from one vertex. */
struct cycle_search {
    const struct sweep_graph *graph;
    struct visit {
        uint32_t root; /* + 1: of the latest search to reach it */
        uint32_t edge; /* by which that left the root */
        uint32_t depth;
    } * visits;
    uint32_t *queue;
    uint8_t *cycles; /* [edge]: the length of its shortest cycle, or 0 if it is not short */
};

/* An edge between two branches of the search closes a cycle through the first edge of each. */
static void find_cycles_at(const struct cycle_search *search, uint32_t root)
{
    const struct sweep_graph *graph = search->graph;
    size_t queued = 1, open = sweep_graph_degree(graph, root);
    search->queue[0] = root;
    search->visits[root] = (struct visit){root + 1, 0, 0};
    for (size_t next = 0; next < queued && open; next++) {
        const uint32_t vertex = search->queue[next];
        const struct visit from = search->visits[vertex];
        if (2 * from.depth >= LONGEST_SHORT_CYCLE)
            return;
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++) {
            struct visit *to = &search->visits[graph->met[edge]];
            if (to->root != root + 1) {
                *to = (struct visit){root + 1, next ? from.edge : edge, from.depth + 1};
                search->queue[queued++] = graph->met[edge];
            } else if (to->depth > from.depth && to->edge != from.edge) {
                for (size_t end = 0; end < 2; end++) {
                    uint8_t *cycle = &search->cycles[end ? to->edge : from.edge];
                    open -= !*cycle;
                    *cycle = *cycle ? *cycle : (uint8_t)(2 * to->depth);
                }
            }
        }
    }
}

/* The first cells whose cycles are all longer than this, and their number. The only cell of a line
 * is on no cycle, but does no harm. */
static size_t list_ties(const struct cycle_search *search, size_t length, struct changes *ties)
{
    const struct sweep_graph *graph = search->graph;
    size_t count = 0;
    for (size_t vertex = 0; vertex < graph->lines; vertex++) {
        if (graph->names[vertex] >= graph->rows || sweep_graph_degree(graph, vertex) < 2)
            continue;
        for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++) {
            const bool is_tie = (!search->cycles[edge] || search->cycles[edge] > length) &&
                                sweep_graph_degree(graph, graph->met[edge]) > 1;
            if (is_tie && count++ < MOST_TIES)
                ties->at[count - 1] = (struct change){
                    graph->names[vertex], graph->names[graph->met[edge]] - (uint32_t)graph->rows};
        }
    }
    return count;
}

struct changes changes_without_long_cycles(const struct board *board)
{
    struct sweep_graph graph = sweep_graph_new(board);
    const struct cycle_search search = {&graph, alloc_zeroed(graph.lines, sizeof *search.visits),
                                        alloc_array(graph.lines, sizeof *search.queue),
                                        alloc_zeroed(2 * board->cells, sizeof *search.cycles)};
    for (uint32_t vertex = 0; vertex < graph.lines; vertex++)
        if (graph.names[vertex] < graph.rows)
            find_cycles_at(&search, vertex);
    struct changes ties = {.count = SIZE_MAX};
    for (size_t length = 4; length <= LONGEST_SHORT_CYCLE && ties.count > MOST_TIES; length += 2) {
        ties = (struct changes){0};
        ties.count = list_ties(&search, length, &ties);
    }
    free(search.visits);
    free(search.queue);
    free(search.cycles);
    sweep_graph_free(&graph);
    return ties;
}
