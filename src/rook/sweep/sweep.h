/* A sweep is the transfer-matrix method along a path decomposition. It closes the lines of a board
 * one at a time, rows and columns in any mixture. Closing a line decides where its rook stands, if
 * it has none yet. A line is open from when it first meets a closed one until it is closed itself.
 * A state has a one for each open column with a rook, and for each open row without. */
#pragma once

#include "rook/sweep/graph.h"

enum {
    SWEEP_MAX_OPEN = 32,

    /* Ways for a closed line to have a rook. Choice i is the line that was open as bit i, which may
     * be itself, and choice SWEEP_MAX_OPEN + i is the i-th line that it opens. */
    SWEEP_CHOICES = 2 * SWEEP_MAX_OPEN,
};

/* The closing of one line, and how things stand after it. Open lines are numbered from the oldest,
 * and sets of them are bits. */
struct sweep_stage {
    bool is_row;
    uint32_t line;     /* on the board */
    uint32_t was_open; /* the line's own bit before this stage, or 0 */
    uint64_t cells;    /* the choices that place a rook: the lines not yet closed that it meets */
    const uint32_t *partners; /* those lines on the board, in the same order */
    unsigned opened, open;
    uint32_t open_rows;
    uint32_t closed_rows, closed_cols;
};

/* How a count spreads its work. */
struct sweep_setting {
    unsigned moduli;  /* in one pass: a power of two */
    unsigned tables;  /* passes that run at once */
    unsigned helpers; /* threads in each of them */
};

struct sweep {
    struct sweep_setting setting;
    double bits; /* that a count needs */
    size_t lines;
    unsigned width;              /* the most lines that are open at once */
    struct sweep_stage stages[]; /* stage 0 is before the first line, and stage `lines` the end */
};

/* The sweep that closes the vertices in this order, or NULL if that opens more than SWEEP_MAX_OPEN
 * at a time. It has no setting or bits yet. Release it with free(). */
struct sweep *sweep_new(const struct sweep_graph *graph, const uint32_t *order);

/* Where one of the stage's `cells` lies. */
struct cell sweep_cell(const struct sweep_stage *stage, const struct board *board, size_t choice);

/* The number on the board of one of the stage's `cells`. */
size_t sweep_cell_number(const struct sweep_stage *stage, const struct board *board, size_t choice);

/* The states before a stage that lead to one after it. */
struct sweep_moves {
    uint32_t before;  /* in it, the closed line has no rook, and the others stand as they will */
    bool may_pass;    /* `before` leads there with the closed line left without a rook */
    uint64_t choices; /* and sweep_source() does with each of these */
};

static inline struct sweep_moves sweep_moves(const struct sweep_stage *stage, uint64_t state)
{
    const unsigned kept = stage->open - stage->opened;
    const uint64_t older = state & (((uint64_t)1 << kept) - 1), own = stage->was_open;
    /* Put the closed line's bit back among the older ones. The mask -own has that bit and all above
     * it, and adding those bits of `older` to themselves moves them up by one, which leaves a zero
     * in its place. If it was not open, the mask is empty and nothing moves. */
    const uint32_t before = (uint32_t)(older + (older & -own) + (stage->is_row ? own : 0));
    /* A line that has only now been opened can share a rook with none but the closed one. */
    const uint64_t fresh = (state ^ stage->open_rows) >> kept;
    if (fresh)
        return (struct sweep_moves){before, false,
                                    fresh & (fresh - 1) ? 0 : fresh << SWEEP_MAX_OPEN};
    const uint32_t with_rooks = stage->is_row ? before : ~before; /* of the lines that cross it */
    return (struct sweep_moves){before, true, own | (stage->cells & with_rooks)};
}

/* The state that the lowest of `moves.choices` comes from. */
static inline uint32_t sweep_source(struct sweep_moves moves)
{
    return moves.before ^ (uint32_t)(moves.choices & -moves.choices);
}
