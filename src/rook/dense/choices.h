/* Goes through the ways to give each row a sign, with at most so many minus signs. For a choice of
 * signs, s_j is the signed sum of column j. The first rows are the low ones, whose signs differ
 * among the lanes of vectors, and the rest are the high ones. */
#pragma once

#include "rook/modular/exact.h"
#include "rook/plan.h"

enum {
    LOW_ROWS = 8,
    BUNDLE_LANES = 8, /* that are worked on together, to hide the latency */
    BUNDLE = BUNDLE_LANES / EXACT_LANES,
    LAYER_LANES = 72, /* whole bundles for the 70 ways to choose 4 of 8 */
    LAYER_VECTORS = LAYER_LANES / EXACT_LANES,
};

/* All choices of one number of minus signs among the low rows. */
struct sign_layer {
    exact ones[LAYER_VECTORS]; /* 1 in the lanes that hold a choice, and 0 in the rest */
    uint8_t sets[LAYER_LANES]; /* the rows with a minus sign, as bits */
    size_t count, vectors;
    exact *changes; /* [column][vector]: what they change in s_j; a spare bundle follows */
};

struct choices {
    struct sign_layer layers[LOW_ROWS + 1];
    const struct board *board;
    size_t most_minus, low_rows;
    struct part part; /* of the sets of high rows, */
    size_t tasks;     /* which is cut into so many pieces in turn */

    struct exact_modulus fold;
    double *twice; /* [cell]: twice its weight */
    double *plus;  /* [column]: s_j if all signs are plus */
    struct effort effort;
};

/* With a `fold` other than 0, each s_j is only congruent modulo it, and at most fold + 2 in size.
 * Without, the sizes of a column's weights must add up to less than 2^EXACT_BITS. */
struct choices choices_new(const struct board *board, size_t most_minus, uint64_t fold,
                           struct part part, struct effort effort);
void choices_free(struct choices *choices);

/* The memory that they take. */
double choices_bytes(const struct board *board);

/* How many sets of at most `most_minus` high rows there are, as an estimate that stays finite. */
double choices_high_sets(const struct board *board, size_t most_minus);

/* The high rows that have a minus sign. */
struct high_set {
    size_t *rows, count; /* rising */
    double *sums;        /* [column]: s_j if the low rows are all plus */
    size_t task, unreported;
    uint64_t left; /* the sets of this size that the task has yet to take */
};

/* Walks a task's piece of the sets of each size, and reports the progress. Its end frees the set:
 *     for (struct high_set set = choices_walk(choices, task); choices_next(choices, &set);) */
struct high_set choices_walk(const struct choices *choices, size_t task);
bool choices_next(const struct choices *choices, struct high_set *set);
