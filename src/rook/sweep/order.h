/* The search for an order of the lines that keeps few of them open. */
#pragma once

#include "rook/sweep/sweep.h"

/* A beam search that follows `beam` beginnings at a time, in time and memory that grow with it.
 * Returns a sweep_new(), or NULL if all of them open too many lines or the search is not going to
 * end by `deadline`, a time of clock_now(). */
struct sweep *order_search(const struct graph *graph, size_t beam, double deadline);

/* About the memory that order_search() needs. */
size_t order_bytes(const struct graph *graph, size_t beam);
