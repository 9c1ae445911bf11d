/* The placements that obey some further rule, as the paths of a decision diagram (frontier-based
 * search). A layer takes at most one of its cells, and a node is a state: all that the rule must
 * remember of the layers before. It is exact, and its size is exponential in the board's width. */
#pragma once

#include "rook/rook.h"
#include "rook/sampling/sequence.h"

/* Of the budget's bytes, what a table may take. */
#define DIAGRAM_FRACTION 0.85

/* The options `first` to `end` - 1 of one step. The choice `end` is to take none of them. */
struct layer {
    size_t step, first, end;
};

/* A hash set of states. A state is an array of words, the first of which says how many follow. */
struct states {
    uint32_t *words; /* for each state in turn, its number and then itself */
    size_t size, room, count;
    uint32_t *slots; /* where a state is in `words`, or 0 */
    size_t mask;
};

/* Returns the state's number, which is `count` if it is new. Start from the zero value. */
uint32_t states_add(struct states *states, const uint32_t *state);

struct diagram_rule {
    const struct board *board;
    const struct sequence *sequence; /* of the board, without padding */
    const uint32_t *capacity;        /* of each row, or NULL for 1 */
    mpz_t *weights;                  /* of each option, all positive; or NULL for 1 */
    const uint32_t *start;
    size_t longest; /* state, in words */

    /* Writes the state after a choice, or returns false if the rule forbids it. Every state after
     * the last layer ends a placement. */
    bool (*move)(const void *context, struct layer layer, size_t choice, const uint32_t *from,
                 uint32_t *to);
    const void *context;
};

struct rook_diagram {
    const struct diagram_rule *rule; /* borrowed */
    struct level *levels;            /* one for each layer, and one for the ends */
    size_t size;
    enum rook_outcome outcome; /* ROOK_ANSWERED if it is finished */
    double seconds, bytes;     /* that it has taken, by estimate */
};

/* Gives up once it passes the estimated `seconds` or the `bytes`. Free it in any case. */
struct rook_diagram rook_diagram_new(const struct diagram_rule *rule, double seconds, double bytes);
void rook_diagram_free(struct rook_diagram *diagram);

/* Gives the count, the probabilities and the samples, as far as they are asked. Each placement has
 * room for answer->k cells, and lies on the rule's board. `matrix` is that board's source. */
void rook_diagram_answer(const struct rook_diagram *diagram, const struct matrix *matrix,
                         const struct rook_request *request, uint64_t seed,
                         struct rook_answer *answer);

/* The first `most` placements, or all if there are fewer. Each must have k cells. */
struct placements rook_diagram_list(const struct rook_diagram *diagram, size_t k, size_t most);
