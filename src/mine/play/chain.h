/* The layouts of a position as a Markov chain that decides one cell at each step. A state is a node
 * of the diagram and the mines so far. The forward-backward algorithm then gives every marginal
 * under a supposition, in one pass and with no new diagram. */
#pragma once

#include "mine/play/position.h"

/* A clue shows 0 to 9. Two more fill three vectors. */
enum { NUMBERS = 12 };

typedef float by_number[NUMBERS];

enum role { ROLE_FREE, ROLE_SAFE, ROLE_MINE, ROLE_COUNTED, ROLES };

struct state {
    uint32_t next[2]; /* by the value of the layer's cell; DEAD_END if no layout goes on so */
    float chance[2];
};

struct chain {
    const struct position *position;
    struct state *states; /* DEAD_END, ROOT, and so on in order of layers */
    uint32_t *starts;     /* by layer: its first state; then the first end state, and their end */
    size_t fewest;        /* the mines in the first end state; each of the others has one more */
    uint8_t *roles;       /* by undecided cell: the supposition, all ROLE_FREE at first */
    /* Set by chain_suppose(), by the number of mines in the ROLE_COUNTED cells: */
    by_number holds;               /* P(the supposition and that number) */
    by_number *mines;              /* see chain_mine() */
    by_number *forward, *backward; /* scratch space, by state */
};

/* It has no `states` if it would be too large. */
struct chain chain_new(const struct position *position);
void chain_free(struct chain *chain);

/* The number of states. */
static inline size_t chain_size(const struct chain *chain)
{
    return chain->starts[chain->position->layers + 1];
}

/* Weighs the layouts in which the cells have their `roles`. At most nine may be counted. */
void chain_suppose(struct chain *chain);

/* After that, and until the roles change: P(the supposition, each number, and a mine there). */
static inline const float *chain_mine(const struct chain *chain, size_t cell)
{
    const size_t layers = chain->position->layers;
    return chain->mines[cell < layers ? cell : layers + chain->roles[cell]];
}
