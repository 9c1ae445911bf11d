/* Greedy orders, by Sloan's algorithm for a small wavefront. The next line is the one with the
 * least
 *
 *     height + greed * (the lines that it opens),
 *
 * where the height is a weighted sum of its distances from a few landmarks. That keeps the
 * wavefront straight, where greed alone would let it grow round. The weights are found by hill
 * climbing. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/sweep/order.h"

enum {
    LANDMARKS = 6,
    MOST_SCANNED = 256, /* of the candidates, once one is found that costs nothing */
};

struct priority {
    float weights[LANDMARKS];
    float greed; /* the height that is as bad as one more open line */
};

struct wavefront_vertex {
    float height;
    uint32_t unreached; /* of itself and its neighbours: closing it opens one fewer than that */
    bool is_reached, is_listed;
};

struct wavefront {
    struct order_search *search;
    const struct sweep_graph *graph;
    uint32_t *distances; /* [landmark][vertex] */
    struct wavefront_vertex *vertices;
    uint32_t *candidates; /* the open lines and their neighbours, oldest first */
    size_t candidate_count;
    uint32_t *order;
};

static void place_landmarks(struct wavefront *wavefront, size_t count)
{
    const struct sweep_graph *graph = wavefront->graph;
    float *remoteness = alloc_zeroed(graph->lines, sizeof *remoteness);
    sweep_graph_explore(graph, (uint32_t)random_below(&wavefront->search->random, graph->lines),
                        wavefront->order, wavefront->distances);
    uint32_t landmark = wavefront->order[graph->lines - 1];
    for (size_t i = 0; i < count; i++) {
        uint32_t *distance = wavefront->distances + i * graph->lines;
        sweep_graph_explore(graph, landmark, wavefront->order, distance);
        landmark = sweep_graph_remotest(graph, distance, remoteness, NULL);
    }
    wavefront->search->steps += (count + 1) * graph->first[graph->lines];
    free(remoteness);
}

static void touch(struct wavefront *wavefront, uint32_t vertex)
{
    wavefront->vertices[vertex].unreached--;
    if (!wavefront->vertices[vertex].is_listed)
        wavefront->candidates[wavefront->candidate_count++] = vertex;
    wavefront->vertices[vertex].is_listed = true;
}

static void reach(struct wavefront *wavefront, uint32_t vertex)
{
    const struct sweep_graph *graph = wavefront->graph;
    if (wavefront->vertices[vertex].is_reached)
        return;
    wavefront->vertices[vertex].is_reached = true;
    touch(wavefront, vertex);
    for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
        touch(wavefront, graph->met[edge]);
}

/* Closing a line that opens no more than it frees is never a mistake. */
static float badness(const struct wavefront_vertex *vertex, float greed)
{
    return vertex->unreached > 1 ? vertex->height + greed * (float)vertex->unreached : -INFINITY;
}

/* Where to enter a component. */
static uint32_t take_entrance(struct wavefront *wavefront, float greed)
{
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t vertex = 0; vertex < wavefront->graph->lines; vertex++) {
        if (!wavefront->vertices[vertex].is_listed &&
            badness(&wavefront->vertices[vertex], greed) < least) {
            least = badness(&wavefront->vertices[vertex], greed);
            best = vertex;
        }
    }
    wavefront->search->steps += wavefront->graph->lines;
    wavefront->vertices[best].is_listed = true;
    return best;
}

/* Of lines that cost nothing it takes the oldest. Of other equals it takes the newest, and so
 * finishes one branch of a tree before the next. */
static uint32_t take_candidate(struct wavefront *wavefront, float greed)
{
    uint32_t *const end = wavefront->candidates + wavefront->candidate_count--, *best = end - 1,
                    *at = end;
    for (float least = INFINITY;
         at > wavefront->candidates && (least > -INFINITY || end - at < MOST_SCANNED);) {
        const struct wavefront_vertex *vertex = &wavefront->vertices[*--at];
        if (!vertex->unreached) {
            best = at;
            break;
        }
        if (vertex->unreached == 1 || badness(vertex, greed) < least) {
            least = badness(vertex, greed);
            best = at;
        }
    }
    const uint32_t vertex = *best;
    memmove(best, best + 1, (size_t)(end - best - 1) * sizeof *best);
    wavefront->search->steps += (size_t)(end - at);
    return vertex;
}

/* Fills `wavefront->order` and returns its cost, or infinity as soon as that passes `bound`. */
static double follow_priority(struct wavefront *wavefront, const struct priority *priority,
                              double bound)
{
    const struct sweep_graph *graph = wavefront->graph;
    for (size_t vertex = 0; vertex < graph->lines; vertex++) {
        float height = 0;
        for (size_t i = 0; i < LANDMARKS; i++)
            height += priority->weights[i] * (float)wavefront->distances[i * graph->lines + vertex];
        wavefront->vertices[vertex] =
            (struct wavefront_vertex){height, .unreached = sweep_graph_degree(graph, vertex) + 1};
    }
    wavefront->search->steps += LANDMARKS * graph->lines;
    wavefront->candidate_count = 0;
    double cost = 0;
    for (size_t stage = 0, open = 0; stage < graph->lines; stage++) {
        const uint32_t vertex = wavefront->candidate_count
                                    ? take_candidate(wavefront, priority->greed)
                                    : take_entrance(wavefront, priority->greed);
        wavefront->order[stage] = vertex;
        open = open + wavefront->vertices[vertex].unreached - 1;
        cost += order_stage_cost(wavefront->search, stage + 1, open);
        if (open > ORDER_MAX_OPEN || cost >= bound ||
            wavefront->search->steps > wavefront->search->most_steps)
            return INFINITY;
        reach(wavefront, vertex);
        for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            reach(wavefront, graph->met[edge]);
        wavefront->search->steps += 3 * (size_t)sweep_graph_degree(graph, vertex);
    }
    return cost;
}

/* The first two trials go from one end to the other, and by greed alone. The others take turns to
 * start afresh, to stray far from the best so far, and to stay near it. */
static struct priority next_priority(struct priority best, size_t trial, uint64_t *seed)
{
    static const struct priority first[] = {{{1, -1}, 2}, {{0}, 1}};
    static const double strides[] = {100, 1, 0.3};
    if (trial < COUNT_OF(first))
        return first[trial];
    float squares = 0;
    for (size_t i = 0; i < LANDMARKS; i++) {
        best.weights[i] += (float)(strides[trial % 3] * (2 * random_unit(seed) - 1));
        squares += best.weights[i] * best.weights[i];
    }
    for (size_t i = 0; i < LANDMARKS; i++)
        best.weights[i] /= sqrtf(squares / 2);
    best.greed = (float)exp2(6 * random_unit(seed) - 3);
    return best;
}

struct line_order order_greedily(struct order_search *search, size_t trials)
{
    const struct sweep_graph *graph = search->graph;
    struct wavefront wavefront = {
        .search = search,
        .graph = graph,
        .distances = alloc_zeroed(LANDMARKS * graph->lines, sizeof *wavefront.distances),
        .vertices = alloc_array(graph->lines, sizeof *wavefront.vertices),
        .candidates = alloc_array(graph->lines, sizeof *wavefront.candidates),
        .order = alloc_array(graph->lines, sizeof *wavefront.order),
    };
    struct line_order order = {alloc_array(graph->lines, sizeof *order.vertices), INFINITY};
    place_landmarks(&wavefront, trials > 2 ? LANDMARKS : 2);
    struct priority best = {0};
    for (size_t trial = 0; trial < trials && search->steps < search->most_steps; trial++) {
        const struct priority priority = next_priority(best, trial, &search->random);
        const double cost = follow_priority(&wavefront, &priority, order.cost);
        if (cost < order.cost) {
            best = priority;
            order.cost = cost;
            memcpy(order.vertices, wavefront.order, graph->lines * sizeof *wavefront.order);
        }
    }
    free(wavefront.distances);
    free(wavefront.vertices);
    free(wavefront.candidates);
    free(wavefront.order);
    return order;
}
