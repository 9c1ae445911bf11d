/* A board as a graph: its lines are the vertices, and its cells are the edges. */
#pragma once

#include "rook/board.h"

struct sweep_graph {
    size_t rows, lines;
    uint32_t *names; /* each vertex's line on the board, where the rows come first */
    uint32_t *first; /* vertex v meets met[first[v]] to met[first[v + 1] - 1], in rising order */
    uint32_t *met;
};

/* Numbers the vertices by the graph's shape, so that the shuffles of a board all give one graph and
 * no search on it is luckier for one of them. That fails only where lines look alike from all sides
 * and yet are not, as on a random board with equally many cells in every line. */
struct sweep_graph sweep_graph_new(const struct board *board);
void sweep_graph_free(struct sweep_graph *graph);

/* Lists all vertices in `queue` by their distance from `source`, which it writes to `distance`.
 * Components follow one another. */
void sweep_graph_explore(const struct sweep_graph *graph, uint32_t source, uint32_t *queue,
                         uint32_t *distance);

/* Adds the distances from one more landmark to `remoteness`, and returns the vertex that is now
 * farthest from them all. Of equals, it is the one with the least of `ties`, which may be NULL. */
uint32_t sweep_graph_remotest(const struct sweep_graph *graph, const uint32_t *distance,
                              float *remoteness, const uint64_t *ties);

/* The bits that a sweep has to count with: as bound_bits(), and on a sparse board mostly a tenth or
 * two less. */
double sweep_magnitude(const struct sweep_graph *graph, const struct board *board, size_t lo,
                       size_t hi);

static inline uint32_t sweep_graph_degree(const struct sweep_graph *graph, size_t vertex)
{
    return graph->first[vertex + 1] - graph->first[vertex];
}
