/* The lines on one side of a board, sorted into kinds (twin classes) with the same cells and
 * weights. The lines on the other side are the crossings. A state says how many lines of each kind
 * hold a rook, and each crossing is a transfer matrix on the states. */
#pragma once

#include "rook/plan.h"

enum { MAX_KINDS = 30 };

struct kind {
    size_t first, lines;          /* its place in `members` */
    size_t most_used, most_below; /* of its own lines, and of all kinds before it */
    size_t stride;                /* a state is the sum over the kinds of stride * lines used */
};

struct kinds {
    bool of_rows;
    size_t count, crossings;
    struct kind kinds[MAX_KINDS];
    double states;   /* may pass any integer; then no plan can fit, and strides mean nothing */
    double moves;    /* the kinds that a crossing meets, on average */
    bool is_modular; /* the plan's choice of table */
    uint32_t members[];
};

/* For up to `hi` rooks. NULL if there are too many kinds. Release it with free(). */
struct kinds *kinds_find(const struct board *board, bool of_rows, size_t hi);

/* Where a crossing meets one of the members. */
static inline struct cell kinds_cell(const struct kinds *kinds, size_t member, size_t crossing)
{
    const size_t line = kinds->members[member];
    return kinds->of_rows ? (struct cell){line, crossing} : (struct cell){crossing, line};
}

struct crossing {
    uint32_t meets;             /* the kinds in which it has cells */
    int64_t weights[MAX_KINDS]; /* of those cells */
};
struct crossing kinds_crossing(const struct kinds *kinds, const struct board *board, size_t index);

/* The table of ways.h without weights, modulo eight numbers in each pass. It takes vectors and
 * threads, so it counts sooner where most states matter, but it has no backward pass. The first
 * sets the plan's seconds and bytes, and the second is as a method's count(). */
void modular_price(struct plan *plan, const struct kinds *kinds);
void modular_count(const struct plan *plan, const struct kinds *kinds, mpz_t *counts);
