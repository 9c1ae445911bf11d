/* The verdict on a puzzle, and the layouts that prove it. */
#pragma once

#include "mine/field/minefield.h"

enum mine_verdict { MINE_NONE, MINE_UNIQUE, MINE_MULTIPLE };

/* How much to find out. Each goal includes those before it. */
enum goal {
    GOAL_LAYOUT,  /* whether there is one: MINE_UNIQUE then means at least one */
    GOAL_VERDICT, /* whether there is a second */
    GOAL_MOVE,    /* as GOAL_FORCED, but it may stop once it has proved a cell that neither one fact
                   * nor a pair settles. The verdict is then only that of GOAL_LAYOUT. */
    GOAL_FORCED   /* the backbone: the cells that have one value in all layouts */
};

/* Start from the zero value. */
struct solutions {
    enum mine_verdict verdict;
    struct grid mines;       /* unless the verdict is MINE_NONE */
    struct grid alternative; /* for MINE_MULTIPLE */
    struct grid forced;      /* from GOAL_MOVE on, unless the verdict is MINE_NONE */
    const char *method;      /* a static lower-case name */
};

/* Takes over a layout that differs from the earlier ones, and keeps the first two. From GOAL_MOVE
 * on, the cells in which it differs from the first are no longer forced. */
void solutions_add(struct solutions *solutions, struct grid layout, enum goal goal);

void solutions_free(struct solutions *solutions);
