/* How the shares of all parts make the whole count: a short program for a stack of polynomials.
 * It is stored in each part's line, so its meaning never changes. docs/parts.md defines it. */
#pragma once

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>

enum formula_op {
    FORMULA_SHARE,    /* pushes the sum of the parts' shares; with: nothing, or their modulus */
    FORMULA_ADD,      /* replaces the top two by their sum */
    FORMULA_MULTIPLY, /* or by their product */
    FORMULA_SCALE,    /* with a, c and s: r_k becomes a c^k r_(k-s) */
    FORMULA_LINES,    /* with t and some lengths: adds full lines, as in nested/lines.h */
    FORMULA_OPS
};

struct formula_step {
    enum formula_op op;
    size_t lo, hi; /* the terms of its result that are kept; lo <= hi */
    mpz_t *with;
    size_t with_count;
    mpz_t *share; /* FORMULA_SHARE: the terms from lo to hi, or NULL if all are 0 */
};

/* The zero value is empty. */
struct formula {
    struct formula_step *steps;
    size_t count, room;
};

/* Appends a step whose `with` are zeros. The pointer is good until the next call. */
struct formula_step *formula_append(struct formula *formula, enum formula_op op, size_t lo,
                                    size_t hi, size_t with_count);

/* Appends a FORMULA_SCALE. */
void formula_scale(struct formula *formula, size_t lo, size_t hi, const mpz_t a, long c, size_t s);

/* Whether each step has its operands, and one polynomial is left at the end. */
bool formula_is_sound(const struct formula *formula);

/* Whether they are the same but for their shares. */
bool formula_equals(const struct formula *a, const struct formula *b);

/* Adds the shares of an equal formula to those of `total`. */
void formula_add_shares(struct formula *total, const struct formula *part);

/* The result of a sound formula, with a term for each k up to its last step's `hi`. */
mpz_t *formula_evaluate(const struct formula *formula);

void formula_free(struct formula *formula);
