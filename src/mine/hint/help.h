/* Help for a player who is part of the way through a puzzle. Marks are taken as true, and so is the
 * safety of a cell that shows a clue, where the rule says so. */
#pragma once

#include "mine/hint/walkthrough.h"
#include "mine/play/guess.h"

struct help_request {
    bool hint, grade, difficulty, mistakes;
    bool guess; /* needs a total, and a rule under which a clue's cell is safe */
    bool steps;
    struct itinerary itinerary; /* of the steps */
};

/* What was not asked for, or has no answer, is left zero. */
struct help {
    struct moves hint, steps;
    enum mine_grade grade;        /* if the verdict is MINE_UNIQUE */
    struct difficulty difficulty; /* likewise */
    struct guess guess;
    /* The player's marks that are wrong in every layout of the puzzle without them, in reading
     * order, if that has any layout. */
    bool has_mistakes;
    struct cell *mistakes;
    size_t mistake_count;
};

bool help_is_asked(const struct help_request *request);

/* `solutions` are the puzzle's own. False if it is too wide to count within the budget's bytes,
 * which only a guess needs. */
bool help_find(const struct mine_puzzle *puzzle, const struct solutions *solutions,
               const struct help_request *request, const struct context *context,
               struct help *help);
void help_free(struct help *help);
