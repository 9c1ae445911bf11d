#include "rook/sweep/graph.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"

enum {
    LOCAL_ROUNDS = 3, /* of colouring, before there is a landmark */
    LANDMARKS = 4,    /* enough to tell apart the corners of a box */
};

#define UNSEEN UINT32_MAX

/* Each list is to be filled from its end, which leaves `first` at its start. */
static struct sweep_graph graph_without_edges(const struct board *board, uint32_t *names)
{
    struct sweep_graph graph = {board->rows, board->rows + board->cols, .names = names};
    graph.first = alloc_array(graph.lines + 1, sizeof *graph.first);
    graph.met = alloc_array(2 * board->cells, sizeof *graph.met);
    uint32_t end = 0;
    for (size_t vertex = 0; vertex < graph.lines; vertex++)
        graph.first[vertex] = end += board_line_cells(board, names[vertex]);
    graph.first[graph.lines] = end;
    return graph;
}

static struct sweep_graph graph_as_given(const struct board *board)
{
    uint32_t *names = alloc_array(board->rows + board->cols, sizeof *names);
    for (uint32_t line = 0; line < board->rows + board->cols; line++)
        names[line] = line;
    struct sweep_graph graph = graph_without_edges(board, names);
    for (uint32_t row = 0; row < board->rows; row++) {
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            graph.met[--graph.first[row]] = (uint32_t)(board->rows + at.col);
            graph.met[--graph.first[board->rows + at.col]] = row;
        }
    }
    return graph;
}

/* Makes order[i] the vertex i. */
static void renumber(struct sweep_graph *graph, const struct board *board, const uint32_t *order)
{
    uint32_t *names = alloc_array(graph->lines, sizeof *names);
    uint32_t *number = alloc_array(graph->lines, sizeof *number);
    for (uint32_t i = 0; i < graph->lines; i++) {
        names[i] = graph->names[order[i]];
        number[order[i]] = i;
    }
    struct sweep_graph renumbered = graph_without_edges(board, names);
    for (uint32_t i = (uint32_t)graph->lines; i-- > 0;)
        for (size_t edge = graph->first[order[i]]; edge < graph->first[order[i] + 1]; edge++)
            renumbered.met[--renumbered.first[number[graph->met[edge]]]] = i;
    free(number);
    sweep_graph_free(graph);
    *graph = renumbered;
}

void sweep_graph_explore(const struct sweep_graph *graph, uint32_t source, uint32_t *queue,
                         uint32_t *distance)
{
    memset(distance, 0xff, graph->lines * sizeof *distance);
    queue[0] = source;
    distance[source] = 0;
    for (uint32_t next = 0, queued = 1, other_component = 0; queued < graph->lines; next++) {
        if (next == queued) {
            while (distance[other_component] != UNSEEN)
                other_component++;
            distance[other_component] = distance[queue[queued - 1]] + 1;
            queue[queued++] = other_component;
        }
        const uint32_t vertex = queue[next];
        for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++) {
            if (distance[graph->met[edge]] == UNSEEN) {
                distance[graph->met[edge]] = distance[vertex] + 1;
                queue[queued++] = graph->met[edge];
            }
        }
    }
}

uint32_t sweep_graph_remotest(const struct sweep_graph *graph, const uint32_t *distance,
                              float *remoteness, const uint64_t *ties)
{
    uint32_t best = 0;
    for (uint32_t vertex = 0; vertex < graph->lines; vertex++) {
        /* The root makes it count for more to keep away from the nearest landmark. */
        remoteness[vertex] += sqrtf((float)distance[vertex]);
        if (remoteness[vertex] > remoteness[best] ||
            (remoteness[vertex] == remoteness[best] && ties && ties[vertex] < ties[best]))
            best = vertex;
    }
    return best;
}

/* Colour refinement: a colour is a hash of all that has been seen from the vertex. Rows meet only
 * columns, so vertices of one side, or at one distance, can be recoloured in any order. */
static void recolour(const struct sweep_graph *graph, uint64_t *colours, size_t vertex)
{
    uint64_t seen = 3 * colours[vertex];
    for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
        seen += colours[graph->met[edge]];
    colours[vertex] = random_next(&seen);
}

/* The likeliest to differ from the others of its colour by nothing but a symmetry. */
static uint32_t vertex_of_rarest_colour(size_t lines, const uint64_t *colours)
{
    uint32_t *counts = alloc_zeroed(lines, sizeof *counts), best = 0;
    for (size_t vertex = 0; vertex < lines; vertex++)
        counts[colours[vertex] % lines]++;
    for (uint32_t vertex = 0, fewest = UINT32_MAX; vertex < lines; vertex++) {
        const uint32_t count = counts[colours[vertex] % lines];
        if (count < fewest || (count == fewest && colours[vertex] < colours[best])) {
            fewest = count;
            best = vertex;
        }
    }
    free(counts);
    return best;
}

/* Each landmark breaks a symmetry, and spreads the news through the graph and back. */
static uint64_t *find_colours(const struct sweep_graph *graph, uint32_t *queue, uint32_t *distance)
{
    uint64_t *colours = alloc_zeroed(graph->lines, sizeof *colours);
    float *remoteness = alloc_zeroed(graph->lines, sizeof *remoteness);
    for (size_t round = 0; round < LOCAL_ROUNDS; round++)
        for (size_t vertex = 0; vertex < graph->lines; vertex++)
            recolour(graph, colours, vertex);
    uint32_t landmark = vertex_of_rarest_colour(graph->lines, colours);
    for (size_t round = 0; round < LANDMARKS; round++) {
        sweep_graph_explore(graph, landmark, queue, distance);
        colours[landmark]++;
        for (size_t i = 0; i < graph->lines; i++)
            recolour(graph, colours, queue[i]);
        for (size_t i = graph->lines; i-- > 0;)
            recolour(graph, colours, queue[i]);
        landmark = sweep_graph_remotest(graph, distance, remoteness, colours);
    }
    free(remoteness);
    return colours;
}

static int by_colour(const void *a, const void *b, void *colours)
{
    const uint64_t x = ((const uint64_t *)colours)[*(const uint32_t *)a];
    const uint64_t y = ((const uint64_t *)colours)[*(const uint32_t *)b];
    return (x > y) - (x < y);
}

/* Vertices that still share a colour lie in branches that are alike, and their order within each
 * colour is an accident. So this lists one whole branch at a time, whichever it may be. */
static void list_by_branches(const struct sweep_graph *graph, const uint64_t *line_colours,
                             uint32_t *order)
{
    bool *is_left = alloc_zeroed(graph->lines, sizeof *is_left);
    for (size_t vertex = 1; vertex < graph->lines; vertex++)
        if (line_colours[graph->names[vertex]] == line_colours[graph->names[vertex - 1]])
            is_left[vertex] = is_left[vertex - 1] = true;
    size_t listed = 0;
    for (uint32_t vertex = 0; vertex < graph->lines; vertex++)
        if (!is_left[vertex])
            order[listed++] = vertex;
    for (size_t next = listed, start = 0; listed < graph->lines; next++) {
        if (next == listed) {
            while (!is_left[start])
                start++;
            is_left[order[listed++] = (uint32_t)start] = false;
        }
        for (size_t edge = graph->first[order[next]]; edge < graph->first[order[next] + 1]; edge++)
            if (is_left[graph->met[edge]])
                is_left[order[listed++] = graph->met[edge]] = false;
    }
    free(is_left);
}

struct sweep_graph sweep_graph_new(const struct board *board)
{
    struct sweep_graph graph = graph_as_given(board);
    uint32_t *order = alloc_array(2 * graph.lines, sizeof *order), *distance = order + graph.lines;
    uint64_t *colours = find_colours(&graph, order, distance);
    qsort_r(order, graph.lines, sizeof *order, by_colour, colours);
    renumber(&graph, board, order);
    list_by_branches(&graph, colours, order);
    renumber(&graph, board, order);
    /* Neighbours get numbers near each other, which is kind to the cache and to equal choices. */
    sweep_graph_explore(&graph, 0, order, distance);
    renumber(&graph, board, order);
    free(colours);
    free(order);
    return graph;
}

void sweep_graph_free(struct sweep_graph *graph)
{
    free(graph->names);
    free(graph->first);
    free(graph->met);
}
