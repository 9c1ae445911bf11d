/* For each state, the weight of the ways in which the crossings so far can give their rooks to the
 * kinds. Which line of a kind takes which rook is chosen at the end.
 *
 * The table changes in place and in exact arithmetic, so a crossing can be taken off again. Going
 * back through it thus needs no memory of its past. */
#pragma once

#include "rook/kinds/kinds.h"

struct ways {
    const struct plan *plan;
    const struct kinds *kinds;
    size_t states;
    size_t limbs; /* for each state, in two's complement on a signed board */
    mp_limb_t *table;
    size_t crossed;
    double bits;     /* no state has more, so far */
    double progress; /* the fraction of the work that one crossing is */
};

/* The limbs that hold any state's ways. */
size_t ways_limbs(const struct question *question, const struct kinds *kinds);

/* The table after all crossings, which are `fraction` of the method's work. */
struct ways ways_new(const struct plan *plan, const struct kinds *kinds, double fraction);
void ways_free(struct ways *ways);

/* Takes off the last crossing, and returns it. */
struct crossing ways_go_back(struct ways *ways);

/* States that differ only in the first kind, of which they use from `least` to `most` lines. */
struct strip {
    size_t base; /* the state that uses none */
    size_t least, most;
    uint32_t in_use; /* the other kinds of which they use a line */
};
typedef void strip_visitor(void *context, struct strip strip);

/* Visits the states that matter after the next crossing: those that can be reached by then, and can
 * still end between lo and hi rooks. */
void ways_visit_next(const struct ways *ways, bool upward, strip_visitor *visitor, void *context);

/* The number of states that matter, added up over the crossings. */
double ways_visits(const struct question *question, const struct kinds *kinds);

/* Lets `view` stand for a state's ways, on a board that is not signed. */
static inline mpz_srcptr ways_of(mpz_t view, const struct ways *ways, size_t state)
{
    return mpz_roinit_n(view, ways->table + state * ways->limbs, (mp_size_t)ways->limbs);
}

/* Is told of a state with k rooks, whose ways are not 0, and of the weight of its placements. */
typedef void ways_visitor(void *context, size_t state, size_t k, const mpz_t placements);

/* Visits the states that have from lo to hi rooks, in rising order. */
void ways_visit(const struct ways *ways, ways_visitor *visitor, void *context);

/* As a method's count(). */
void ways_count(const struct ways *ways, mpz_t *counts);

/* As a method's marginals() and draw(), by a backward pass that uses the table up. */
void ways_marginals(struct ways *ways, const double *mix, double *marginals);
void ways_draw(struct ways *ways, struct draw *draws, size_t count);
