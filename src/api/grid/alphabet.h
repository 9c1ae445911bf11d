/* The ways to write one cell of a clue grid, a player's marks or a board. */
#pragma once

#include "problem/problem.h"

/* In `values`, marks a character as a cell; the bits below it are the cell's value. */
enum { ALPHABET_VALID = 0x80 };

struct alphabet {
    unsigned char values[256];
    const char *noun;   /* "clue" */
    const char *advice; /* what to write instead of a bad cell */
    const char *gap;    /* what a space might have been meant as, and how to write that */
};

/* Clues from 0 to `largest`, and hidden ones. */
const struct alphabet *alphabet_of_clues(unsigned largest);
extern const struct alphabet alphabet_of_marks, alphabet_of_board;

/* Whether a cell can be unknown, and so can be left empty. */
static inline bool alphabet_has_unknown(const struct alphabet *alphabet)
{
    return alphabet->values['?'];
}

/* Whether the token is one of the spelled-out cells: null, true or false. */
bool alphabet_is_word(struct span token);

/* The entry in `values` for a cell that stands alone, in an array or between separators. */
unsigned char alphabet_look_up(const struct alphabet *alphabet, struct span token);

/* Says why `token` is not a cell, and returns false. */
bool alphabet_refuse(const struct alphabet *alphabet, struct span token, struct place at,
                     struct problem *problem);
