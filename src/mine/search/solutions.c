#include "mine/search/solutions.h"

void solutions_add(struct solutions *solutions, struct grid layout, enum goal goal)
{
    if (goal >= GOAL_MOVE && solutions->verdict == MINE_NONE)
        solutions->forced = grid_copy(&layout);
    uint8_t *forced = solutions->forced.cells;
    for (size_t i = 0, area = grid_area(&solutions->forced); i < area; i++)
        forced[i] = forced[i] == layout.cells[i] ? forced[i] : MINE_UNKNOWN;

    if (solutions->verdict == MINE_NONE) {
        solutions->verdict = MINE_UNIQUE;
        solutions->mines = layout;
    } else if (solutions->verdict == MINE_UNIQUE) {
        solutions->verdict = MINE_MULTIPLE;
        solutions->alternative = layout;
    } else {
        grid_free(&layout);
    }
}

void solutions_free(struct solutions *solutions)
{
    grid_free(&solutions->mines);
    grid_free(&solutions->alternative);
    grid_free(&solutions->forced);
    *solutions = (struct solutions){0};
}
