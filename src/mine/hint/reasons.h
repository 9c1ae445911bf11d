/* What the walkthrough asks of its helpers: a move where no pair has one, and the words for any. */
#pragma once

#include "mine/field/deduce.h"
#include "mine/field/region.h"
#include "mine/hint/walkthrough.h"

/* Proves a cell by refuting its other value. Set the first three members, and zero the rest. */
struct refuter {
    const struct mine_puzzle *puzzle;
    const struct solutions *solutions;
    struct deducer *deducer;
    struct region region; /* scratch space */
    uint8_t *layout;      /* by spot: one of the solutions */
    uint8_t *backbone;    /* by spot: the forced values; NULL until they are needed */
    spot cursor;          /* the cell last proved, from which the next is sought */
};

/* Closes a cell that is certain, and adds the facts that force it: as few as it finds quickly.
 * False if there is none. No single fact or pair may have a move. */
bool refute_a_cell(struct refuter *refuter, struct ids *facts);

/* The value that a cell has in all layouts, or MINE_UNKNOWN. The first call may take a search. */
uint8_t refuter_forced(struct refuter *refuter, spot cell);

void refuter_free(struct refuter *refuter);

/* Writes the text of a move, which is about to be made on the field. `first` is the deduction of
 * its first cell. */
void wording_of_move(const struct mine_puzzle *puzzle, const struct minefield *field,
                     struct deduction first, struct move *move);
