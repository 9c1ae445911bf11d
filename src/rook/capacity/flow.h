/* A placement under capacities (a b-matching), as a flow from the rows to the columns. */
#pragma once

#include "rook/board.h"

/* The capacity of each line of a board, from those of the lines of its source, which has
 * `source_rows` rows. None is above the line's cells. The caller frees the result. */
uint32_t *capacities_of(const struct board *board, const uint32_t *given, size_t source_rows);

struct flow {
    const struct board *board;
    const uint32_t *capacity; /* of each line; borrowed */
    size_t size;              /* its pieces */
    uint32_t *load;           /* the pieces in each line */
    uint64_t *used;           /* a bit for each cell */

    uint32_t *first_seat;    /* of each column, in `seats` */
    struct flow_arc *seats;  /* the row and the cell of each of a column's pieces */
    struct flow_arc *parent; /* how the search reached each node */
    uint32_t *queue;
    bool *is_seen;
};

/* A maximum flow, but it stops early at `enough` pieces. At worst O(pieces * cells). */
struct flow flow_new(const struct board *board, const uint32_t *capacity, size_t enough);
void flow_free(struct flow *flow);

static inline bool flow_uses(const struct flow *flow, size_t cell)
{
    return bits_has(flow->used, cell);
}

/* Adds pieces to a row while it has room and a path allows. If it is left with room, returns the
 * number of lines that it can reach, which are listed in `queue`. Otherwise returns 0. */
size_t flow_fill_row(struct flow *flow, size_t row);

/* Takes off the pieces of a row. */
void flow_clear_row(struct flow *flow, size_t row);

/* Writes its `size` pieces, column by column. */
void flow_write(const struct flow *flow, struct cell *cells);

/* Changes it to a placement that it has not been yet, or returns false if there is none. The size
 * stays, unless `any_size`. `is_flipped` has a bit for each cell, and all are 0 at first. */
bool flow_next(struct flow *flow, uint64_t *is_flipped, bool any_size);
