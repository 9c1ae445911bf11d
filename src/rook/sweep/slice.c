/* Slicing, as it is done to tensor networks. A line that is open for long doubles the table for all
 * that time. Without the cells that open it early, it is open for less, and branch.h adds up the
 * ways to use those cells. So a sweep can trade time for memory, or be split into parts. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/sweep/order.h"

enum {
    MOST_EARLY = 3,     /* the cells that one line may lose at a time */
    ANNEAL_ROUNDS = 48, /* after each line that is sliced */
};

#define ABSENT UINT32_MAX

struct slicing {
    struct order_search *search;
    struct sweep_graph graph; /* a copy, which loses the cells */
    uint32_t *place;          /* of each vertex in the order, or ABSENT */
    double *costs;            /* [i]: of the stage after i vertices */
};

struct profile {
    double total, peak;
};

/* Fills in the costs of the stages, for the vertices that are not absent. */
static struct profile measure(const struct slicing *slicing)
{
    const struct sweep_graph *graph = &slicing->graph;
    double *costs = memset(slicing->costs, 0, (graph->lines + 1) * sizeof *costs);
    for (size_t vertex = 0; vertex < graph->lines; vertex++) {
        uint32_t first = slicing->place[vertex];
        if (first == ABSENT)
            continue;
        for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            first = (uint32_t)min_size(first, slicing->place[graph->met[edge]]);
        costs[first + 1]++;
        costs[slicing->place[vertex] + 1]--;
    }
    struct profile profile = {0, 0};
    double open = 0;
    for (size_t i = 1; i <= graph->lines; i++) {
        open += costs[i];
        costs[i] = order_stage_cost(slicing->search, i, (size_t)open);
        profile = (struct profile){profile.total + costs[i], fmax(profile.peak, costs[i])};
    }
    return profile;
}

static int by_place(const void *a, const void *b, void *context)
{
    const uint32_t *place = context;
    return (place[*(const uint32_t *)a] > place[*(const uint32_t *)b]) -
           (place[*(const uint32_t *)a] < place[*(const uint32_t *)b]);
}

static void set_places(struct slicing *slicing, const uint32_t *order)
{
    for (uint32_t i = 0; i < slicing->graph.lines; i++)
        slicing->place[order[i]] = i;
}

struct line_order order_by_places(struct order_search *search, const uint32_t *places)
{
    const size_t lines = search->graph->lines;
    struct slicing slicing = {search, *search->graph, alloc_array(lines, sizeof *slicing.place),
                              alloc_array(lines + 1, sizeof *slicing.costs)};
    struct line_order order = {alloc_array(lines, sizeof *order.vertices)};
    for (uint32_t vertex = 0; vertex < lines; vertex++) {
        order.vertices[vertex] = vertex;
        slicing.place[vertex] = places[search->graph->names[vertex]];
    }
    qsort_r(order.vertices, lines, sizeof *order.vertices, by_place, slicing.place);
    set_places(&slicing, order.vertices);
    order.cost = measure(&slicing).total;
    search->steps += lines + search->graph->first[lines];
    free(slicing.place);
    free(slicing.costs);
    return order;
}

/* A vertex, and the neighbours that reach it first. */
struct cut {
    uint32_t vertex, count;
    uint32_t early[MOST_EARLY];
    double merit;
};

/* The neighbour with the least place from `from` on, or else the vertex itself. */
static uint32_t next_to_reach(const struct slicing *slicing, uint32_t vertex, uint32_t from)
{
    const struct sweep_graph *graph = &slicing->graph;
    uint32_t next = vertex;
    for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++) {
        const uint32_t place = slicing->place[graph->met[edge]];
        next = place >= from && place < slicing->place[next] ? graph->met[edge] : next;
    }
    return next;
}

/* The cut that halves the most cost for each doubling of the slices. Costs are squared, to favour
 * the peak. No line loses its last cell, which the annealing could not take. */
static struct cut best_cut(const struct slicing *slicing, size_t room)
{
    const struct sweep_graph *graph = &slicing->graph;
    double *sums = slicing->costs;
    for (size_t i = 1; i <= graph->lines; i++)
        sums[i] = sums[i - 1] + sums[i] * sums[i];
    struct cut best = {0};
    for (uint32_t vertex = 0; vertex < graph->lines; vertex++) {
        const size_t most =
            min_size(min_size(room, MOST_EARLY), sweep_graph_degree(graph, vertex) - 1);
        uint32_t next = next_to_reach(slicing, vertex, 0);
        const double before = sums[slicing->place[next]];
        for (struct cut cut = {vertex};
             cut.count < most && next != vertex && sweep_graph_degree(graph, next) > 1;) {
            cut.early[cut.count++] = next;
            next = next_to_reach(slicing, vertex, slicing->place[next] + 1);
            cut.merit = (sums[slicing->place[next]] - before) / log2(cut.count + 1);
            best = cut.merit > best.merit ? cut : best;
        }
    }
    return best;
}

static void remove_arc(struct sweep_graph *graph, uint32_t from, uint32_t to)
{
    size_t edge = graph->first[from];
    while (graph->met[edge] != to)
        edge++;
    memmove(graph->met + edge, graph->met + edge + 1,
            (graph->first[graph->lines] - edge - 1) * sizeof *graph->met);
    for (size_t vertex = from + 1; vertex <= graph->lines; vertex++)
        graph->first[vertex]--;
}

/* The cost with a rook on the cell between these two. */
static double cost_with_rook(struct slicing *slicing, uint32_t a, uint32_t b)
{
    const uint32_t a_place = slicing->place[a], b_place = slicing->place[b];
    slicing->place[a] = slicing->place[b] = ABSENT;
    const double cost = measure(slicing).total;
    slicing->place[a] = a_place;
    slicing->place[b] = b_place;
    return cost;
}

/* Takes the cut's cells out, and mends the order. Returns by how much the cost of all slices grows
 * against that of the first, in which no cell is used. */
static double apply_cut(struct slicing *slicing, struct cut cut, struct line_order *order,
                        struct changes *changes)
{
    struct sweep_graph *graph = &slicing->graph;
    for (size_t i = 0; i < cut.count; i++) {
        const uint32_t a = graph->names[cut.vertex], b = graph->names[cut.early[i]];
        changes->at[changes->count++] =
            (struct change){(uint32_t)min_size(a, b), (uint32_t)(max_size(a, b) - graph->rows)};
        remove_arc(graph, cut.vertex, cut.early[i]);
        remove_arc(graph, cut.early[i], cut.vertex);
    }
    order->cost = measure(slicing).total;
    order_anneal(slicing->search, order, ANNEAL_ROUNDS);
    set_places(slicing, order->vertices);
    double used = 0;
    for (size_t i = 0; i < cut.count; i++)
        used += cost_with_rook(slicing, cut.vertex, cut.early[i]);
    return 1 + used / order->cost;
}

struct changes order_slice(struct order_search *search, struct line_order *order,
                           struct slicing_goal goal)
{
    const struct sweep_graph *whole = search->graph;
    const size_t lines = whole->lines, arcs = whole->first[lines];
    struct slicing slicing = {search, *whole, alloc_array(lines, sizeof *slicing.place),
                              alloc_array(lines + 1, sizeof *slicing.costs)};
    uint32_t *copy = alloc_array(lines + 1 + arcs, sizeof *copy);
    slicing.graph.first = memcpy(copy, whole->first, (lines + 1) * sizeof *copy);
    slicing.graph.met = memcpy(copy + lines + 1, whole->met, arcs * sizeof *copy);
    search->graph = &slicing.graph;
    set_places(&slicing, order->vertices);
    struct changes changes = {0};
    struct profile profile = measure(&slicing);
    const double most_peak = profile.peak / goal.shrink;
    for (double slices = 1;
         profile.peak > most_peak || (slices < goal.parts && profile.total > goal.least_cost);
         profile = measure(&slicing)) {
        const struct cut cut = best_cut(&slicing, MOST_CHANGES - changes.count);
        if (!cut.count)
            break;
        slices *= apply_cut(&slicing, cut, order, &changes);
    }
    search->graph = whole;
    free(slicing.place);
    free(slicing.costs);
    free(copy);
    return profile.peak > most_peak ? (struct changes){0} : changes;
}
