/* Simulated annealing on an order, in which a move takes one line to another place.
 *
 * The lines that are open are those reached, less those closed. So a move changes only the stages
 * that it crosses, each by how many lines the moved one is alone in reaching there, less one. */
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/util.h"
#include "rook/sweep/order.h"

/* Temperatures, as fractions of the mean cost of a stage. On random boards, thrice or a third does
 * as well. */
#define HOT 3.0
#define COLD 0.1

struct annealing {
    struct order_search *search;
    uint32_t *order, *place;
    uint32_t *open, *proposed; /* [i]: how many lines are open when i are closed */
    uint32_t *firsts;   /* for the moved line and each neighbour: where another first reaches it */
    uint32_t *arrivals; /* [place]: how many of `firsts` are there; all 0 between moves */
};

/* The first place of a line that reaches `vertex`, apart from the line `moved`. */
static uint32_t first_reached(struct annealing *state, uint32_t vertex, uint32_t moved)
{
    const struct sweep_graph *graph = state->search->graph;
    uint32_t first = vertex == moved ? UINT32_MAX : state->place[vertex];
    for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
        if (graph->met[edge] != moved && state->place[graph->met[edge]] < first)
            first = state->place[graph->met[edge]];
    state->search->steps += 2 + sweep_graph_degree(graph, vertex);
    return first;
}

static double change_at(const struct annealing *state, size_t closed)
{
    return order_stage_cost(state->search, closed, state->proposed[closed]) -
           order_stage_cost(state->search, closed, state->open[closed]);
}

/* Fills `proposed` between the two places, and returns the change in cost. At its old place, the
 * line adds `added` open ones. */
static double propose(struct annealing *state, size_t from, size_t to, uint32_t added)
{
    double change = 0;
    for (size_t i = from + 1; i <= to; i++) {
        added -= state->arrivals[i];
        state->proposed[i] = state->open[i + 1] - added;
        change += change_at(state, i);
    }
    for (size_t i = from; i > to; i--) {
        added += state->arrivals[i - 1];
        state->proposed[i] = state->open[i - 1] + added;
        change += change_at(state, i);
    }
    state->search->steps += 20 + max_size(from, to) - min_size(from, to);
    return change;
}

static void accept(struct annealing *state, size_t from, size_t to)
{
    const size_t low = min_size(from, to), high = max_size(from, to), rises = from < to;
    const uint32_t moved = state->order[from];
    memcpy(state->open + low + 1, state->proposed + low + 1, (high - low) * sizeof *state->open);
    memmove(state->order + low + !rises, state->order + low + rises, (high - low) * sizeof moved);
    state->order[to] = moved;
    for (size_t i = low; i <= high; i++)
        state->place[state->order[i]] = (uint32_t)i;
    state->search->steps += high - low;
}

/* No place before all of `firsts` is any good, nor is one after them all. */
static void try_move(struct annealing *state, uint32_t moved, double temperature)
{
    uint64_t *random = &state->search->random;
    const struct sweep_graph *graph = state->search->graph;
    const uint32_t *met = graph->met + graph->first[moved];
    const size_t degree = sweep_graph_degree(graph, moved), from = state->place[moved];
    size_t earliest = graph->lines, latest = 0;
    uint32_t reached_alone = 0;
    for (size_t i = 0; i <= degree; i++) {
        const uint32_t first = first_reached(state, i < degree ? met[i] : moved, moved);
        state->firsts[i] = first;
        state->arrivals[first]++;
        earliest = min_size(earliest, first);
        latest = max_size(latest, first);
        reached_alone += first > from;
    }
    const size_t to = earliest + random_below(random, latest - earliest + 1);
    const double change = propose(state, from, to, reached_alone - 1);
    if (change <= 0 || random_unit(random) < exp(-change / temperature))
        accept(state, from, to);
    for (size_t i = 0; i <= degree; i++)
        state->arrivals[state->firsts[i]] = 0;
}

static void begin(struct annealing *state, const uint32_t *order)
{
    const size_t lines = state->search->graph->lines;
    for (uint32_t i = 0; i < lines; i++) {
        state->order[i] = order[i];
        state->place[order[i]] = i;
    }
    for (uint32_t vertex = 0; vertex < lines; vertex++)
        state->open[first_reached(state, vertex, UINT32_MAX) + 1]++;
    for (size_t i = 1; i <= lines; i++)
        state->open[i] += state->open[i - 1] - 1;
}

void order_anneal(struct order_search *search, struct line_order *order, size_t rounds)
{
    const size_t lines = search->graph->lines;
    struct annealing state = {
        .search = search,
        .order = alloc_array(lines, sizeof *state.order),
        .place = alloc_array(lines, sizeof *state.place),
        .open = alloc_zeroed(lines + 1, sizeof *state.open),
        .proposed = alloc_array(lines + 1, sizeof *state.proposed),
        .firsts = alloc_array(lines, sizeof *state.firsts),
        .arrivals = alloc_zeroed(lines, sizeof *state.arrivals),
    };
    begin(&state, order->vertices);
    double cost = order->cost;
    for (size_t round = 1; round <= rounds && search->steps < search->most_steps; round++) {
        const double temperature =
            cost / (double)lines * HOT * pow(COLD / HOT, (double)round / (double)rounds);
        for (uint32_t vertex = 0; vertex < lines && search->steps < search->most_steps; vertex++)
            try_move(&state, vertex, temperature);
        cost = 0;
        for (size_t i = 1; i <= lines; i++)
            cost += order_stage_cost(search, i, state.open[i]);
        if (cost < order->cost) {
            order->cost = cost;
            memcpy(order->vertices, state.order, lines * sizeof *state.order);
        }
    }
    free(state.order);
    free(state.place);
    free(state.open);
    free(state.proposed);
    free(state.firsts);
    free(state.arrivals);
}

double *order_stage_costs(const struct order_search *search, const uint32_t *order)
{
    const struct sweep_graph *graph = search->graph;
    double *costs = alloc_zeroed(graph->lines + 1, sizeof *costs);
    bool *is_reached = alloc_zeroed(graph->lines, sizeof *is_reached);
    for (size_t closed = 1, reached = 0; closed <= graph->lines; closed++) {
        const uint32_t vertex = order[closed - 1];
        reached += !is_reached[vertex];
        is_reached[vertex] = true;
        for (size_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++) {
            reached += !is_reached[graph->met[edge]];
            is_reached[graph->met[edge]] = true;
        }
        costs[closed] = order_stage_cost(search, closed, reached - closed);
    }
    free(is_reached);
    return costs;
}

static int rising(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

struct line_order order_by_marks(struct order_search *search, const struct line_mark *marks)
{
    const struct sweep_graph *graph = search->graph;
    struct line_order order = {alloc_array(graph->lines, sizeof *order.vertices)};
    uint64_t *keys = alloc_array(graph->lines, sizeof *keys);
    for (size_t vertex = 0; vertex < graph->lines; vertex++)
        keys[vertex] = (uint64_t)marks[graph->names[vertex]].place << 32 | vertex;
    qsort(keys, graph->lines, sizeof *keys, rising);
    for (size_t i = 0; i < graph->lines; i++)
        order.vertices[i] = (uint32_t)keys[i];
    double *costs = order_stage_costs(search, order.vertices);
    for (size_t i = 1; i <= graph->lines; i++)
        order.cost += costs[i];
    search->steps += graph->lines + graph->first[graph->lines];
    free(costs);
    free(keys);
    return order;
}
