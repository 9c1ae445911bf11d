/* The ways to write one cell of a clue grid, a player's marks, a picture or a board. */
#pragma once

#include <stdint.h>

#include "mine/geometry/rules.h"
#include "problem/problem.h"

/* An entry is 0 for what is no cell, and else ALPHABET_VALID plus the cell's value. */
enum { ALPHABET_VALID = 0x80 };

/* In a grid of clues, the value of a hidden clue that is marked is this plus the mark. */
enum { CLUE_MARKED = 16 };

struct meaning {
    const char *name;
    uint8_t value;
};

/* What an alphabet says of itself. */
struct alphabet_kind {
    const char *noun;           /* "clue" */
    const char *advice;         /* what to write instead of a bad cell */
    const char *gap;            /* what a space might have been meant as, and how to write that */
    struct meaning meanings[5]; /* that a legend may give; ended by one with no name */
};

struct alphabet {
    const struct alphabet_kind *kind;
    enum { ALPHABET_CLUES, ALPHABET_MARKS, ALPHABET_PICTURE, ALPHABET_BOARD } subject;
    uint8_t values[256];  /* the entries of single bytes */
    uint8_t empty;        /* the entry of an empty cell */
    unsigned digits;      /* so many, from 0, stand for themselves */
    bool weighted;        /* any integer is a cell */
    bool real;            /* so is any real that is not negative; see union real_weight */
    bool empty_is_stated; /* by the legend */
    bool staggered;       /* the cells are hexagons, so every second row may be indented */
    size_t symbol_count;
    struct symbol {
        char key[16];
        const struct meaning *meaning;
    } symbols[24]; /* the legend */
};

struct alphabet alphabet_of_clues_up_to(unsigned largest); /* at most 9 */
struct alphabet alphabet_of_marks(void);
struct alphabet alphabet_of_picture(void);
struct alphabet alphabet_of_board(bool weighted);
struct alphabet alphabet_of_reals(void);

static inline bool alphabet_has_space(const struct alphabet *alphabet)
{
    return alphabet->values[' '];
}

/* Whether the token is a cell even on a line by itself: null, true, NaN, 1.0e+00 and the like, or
 * a key of the legend with several characters. */
bool alphabet_is_word(const struct alphabet *alphabet, struct span token);

/* The token without quotes around it. */
struct span alphabet_unquote(struct span token);

/* Reads a cell that stands alone: in an array, between separators, or as one character. */
bool alphabet_look_up(const struct alphabet *alphabet, struct span token, int64_t *value);

static inline bool alphabet_holds(const struct alphabet *alphabet, struct span token)
{
    return alphabet_look_up(alphabet, token, &(int64_t){0});
}

/* Whether each character of the line is a cell or a separator. */
bool alphabet_spells(const struct alphabet *alphabet, struct span line);
