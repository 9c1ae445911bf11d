/* A board as a graph: its lines are the vertices, rows first, and its cells are the edges. */
#pragma once

#include "rook/board.h"

struct graph {
    size_t rows, lines;
    uint32_t *first; /* line v meets the lines met[first[v]] to met[first[v + 1] - 1] */
    uint32_t *met;
};

struct graph graph_new(const struct board *board);

/* Of the lines that connect to `line`, one of the farthest from it. */
uint32_t graph_farthest(const struct graph *graph, uint32_t line);

void graph_free(struct graph *graph);
