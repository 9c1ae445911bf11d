/* The symbols in a grid that are no cells, and the legends that would explain them. */
#pragma once

#include "input/alphabet.h"

/* The zero value has none. */
struct unknowns {
    size_t count, uses;
    char keys[6][sizeof((struct symbol *)0)->key];
    bool has_value[2]; /* whether a board's other cells hold any 0, and any that is not 0 */
};

/* Counts one use of a symbol. Returns false if there are too many, or if the token is nothing that
 * a legend should explain: a number, a name, or the punctuation of some format. */
bool unknowns_add(struct unknowns *unknowns, struct span token);

/* Adds to a refusal a legend for each likely reading of the symbols. Returns false. */
bool unknowns_offer(const struct alphabet *alphabet, const struct unknowns *unknowns,
                    struct problem *problem);

/* The same for one key, "space" or "empty". */
bool unknowns_offer_key(const struct alphabet *alphabet, const char *key, struct problem *problem);
