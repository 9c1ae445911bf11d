/* The search for an order of the lines that keeps few of them open, which is a path decomposition
 * of small width (the least possible is the graph's pathwidth). greedy.c makes orders, and anneal.c
 * improves them. The search reads no clock: it counts steps, each about one look at an edge. */
#pragma once

#include "rook/plan.h"
#include "rook/sweep/graph.h"

/* A greedy order that opens more lines than this is given up half-way. */
enum { ORDER_MAX_OPEN = 63 };

struct order_search {
    const struct sweep_graph *graph;
    const double *state_costs; /* [i]: of one state, when i lines are closed */
    uint64_t random;
    size_t steps, most_steps; /* so far, and where to stop */
};

struct line_order {
    uint32_t *vertices; /* owned; of no meaning if the cost is infinite */
    double cost;        /* of all its stages */
};

/* The best of `trials` greedy orders. */
struct line_order order_greedily(struct order_search *search, size_t trials);

/* Improves an order of finite cost, by trying to move each line `rounds` times. */
void order_anneal(struct order_search *search, struct line_order *order, size_t rounds);

/* The order in which the places of a slice's lines rise. */
struct line_order order_by_marks(struct order_search *search, const struct line_mark *marks);

/* The cost of each stage of an order, from [1] on. The caller frees the result. */
double *order_stage_costs(const struct order_search *search, const uint32_t *order);

struct slicing_goal {
    double shrink;     /* the largest stage must become so many times smaller */
    double parts;      /* the slices should go evenly into so many, */
    double least_cost; /* but need not cost less than this each */
};

/* Prices a plan of method_slices, which cuts this order. */
bool slices_price(struct plan *plan, const struct order_search *search, const uint32_t *order,
                  struct slicing_goal goal);

static inline double order_stage_cost(const struct order_search *search, size_t closed, size_t open)
{
    const uint64_t states = (uint64_t)1 << (open < ORDER_MAX_OPEN ? open : ORDER_MAX_OPEN - 1);
    return search->state_costs[closed] * (double)(int64_t)states;
}
