/* A position in a game, cut down to what bears on the next move. It knows nothing of grids. */
#pragma once

#include "base/context.h"
#include "mine/diagram/diagram.h"
#include "mine/geometry/puzzle.h"
#include "mine/search/solutions.h"

struct list {
    const uint32_t *items;
    size_t count;
};

/* The covered cells that may be safe are numbered: first the layers of the diagram, then the
 * isolated cells, which no fact counts, and last those that are certainly safe. */
struct position {
    size_t layers, undecided, count; /* where each of those three ranges ends */
    size_t mines;                    /* in the undecided cells */
    size_t layouts;                  /* how many there are, or SIZE_MAX for billions */
    struct cell *cells;
    double *safety;
    /* An observer is a covered cell, which would show a number, or from `count` on a fact. */
    size_t observers;
    struct id_lists sees;    /* by observer: the undecided cells that it counts */
    struct id_lists seen_by; /* by cell: its observers */
    struct diagram diagram;  /* of all components in a row; may be too wide */
};

/* The puzzle has a total, and `solutions` are its own and have a layout. A cell is covered unless
 * it shows a clue or is in `given`. False if it is too wide to count within the budget's bytes. */
bool position_init(struct position *position, const struct mine_puzzle *puzzle,
                   const struct solutions *solutions, const struct budget *budget);
void position_free(struct position *position);

static inline struct list list_at(struct id_lists lists, size_t index)
{
    return (struct list){lists.items + lists.starts[index],
                         lists.starts[index + 1] - lists.starts[index]};
}

static inline bool list_has(struct list list, uint32_t item)
{
    while (list.count && list.items[list.count - 1] != item)
        list.count--;
    return list.count;
}
