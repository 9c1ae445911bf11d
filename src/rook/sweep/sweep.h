/* A sweep closes the lines of a board one at a time, rows and columns in any mixture. Closing a
 * line decides where its rook stands, if it has none yet. A line is open from when it first meets a
 * closed one until it is closed itself, and a state says which open lines hold a rook. */
#pragma once

#include "rook/sweep/graph.h"

enum { SWEEP_MAX_OPEN = 32 };

/* The closing of one line, and how things stand after it. Open lines are numbered from the oldest,
 * and sets of them are bits. */
struct stage {
    bool is_row;
    uint32_t was_open; /* the line's own bit before this stage, or 0 */
    uint32_t meets;    /* the lines that were open before, and share a cell with it */
    unsigned opened;   /* the lines that it opens */
    unsigned open;
    uint32_t open_rows;
    size_t closed_rows, closed_cols;
};

/* How to spread the work. */
struct setting {
    unsigned moduli;  /* in one pass: a power of two */
    unsigned tables;  /* passes that run at once */
    unsigned helpers; /* threads in each of them */
};

struct sweep {
    struct setting setting;
    size_t lines;
    struct stage stages[]; /* stage 0 stands before the first line, and stage `lines` at the end */
};

/* The sweep that closes the lines in this order, which must not open more than SWEEP_MAX_OPEN at a
 * time. It has no setting yet. Release it with free(). */
struct sweep *sweep_new(const struct graph *graph, const uint32_t *order);
