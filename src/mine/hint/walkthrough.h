/* Solves a puzzle as a player would: move by move, and always by the easiest technique there is.
 * A hint is the first move, and grades and levels say what the moves took. */
#pragma once

#include "base/buffer.h"
#include "mine/geometry/puzzle.h"
#include "mine/search/solutions.h"

enum mine_grade {
    GRADE_SINGLE, /* one fact at a time */
    GRADE_PAIR,   /* two at a time */
    GRADE_SEARCH, /* more */
};

enum { GRADES = GRADE_SEARCH + 1, LEVELS = 10 };

struct settled {
    struct cell at;
    uint8_t value;
};

/* Its facts force its cells, and none can be spared. One or two facts settle no other cell. */
struct move {
    enum mine_grade technique;
    struct mine_facts because;
    struct settled *cells;
    size_t count;
    struct buffer text; /* with rows and columns counted from 1 */
};

struct moves {
    struct move *items;
    size_t count;
};

/* Which moves are wanted. With a target, only those that it rests on, and none unless it is open
 * and certain. */
struct itinerary {
    size_t most;
    enum { TARGET_NONE, TARGET_CELL, TARGET_SAFE } target;
    struct cell cell; /* on the board */
};

struct difficulty {
    unsigned level; /* from 1 */
    size_t moves[GRADES];
};

/* `solutions` are the puzzle's own, and have a layout. Linear in the cells, but for searches. */
struct moves walkthrough_moves(const struct mine_puzzle *puzzle, const struct solutions *solutions,
                               struct itinerary itinerary);
void moves_free(struct moves *moves);

/* The rest is for a puzzle with exactly one layout. */

/* The hardest technique. It makes no search, and so is linear in the cells. */
enum mine_grade walkthrough_grade(const struct mine_puzzle *puzzle);

/* Unless it is to be `whole`, it stops at the top level, and the numbers of moves fall short. */
struct difficulty walkthrough_difficulty(const struct mine_puzzle *puzzle,
                                         const struct grid *layout, bool whole);

/* The grade of every puzzle at a level. */
enum mine_grade level_grade(unsigned level);
