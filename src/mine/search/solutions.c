#include "mine/answer.h"

#include "base/alloc.h"

void answer_add(struct mine_answer *answer, struct grid layout, bool explain)
{
    if (explain && answer->verdict == MINE_NONE)
        answer->forced = grid_copy(&layout);
    uint8_t *forced = answer->forced.cells;
    for (size_t i = 0, area = grid_area(&answer->forced); i < area; i++)
        forced[i] = forced[i] == layout.cells[i] ? forced[i] : MINE_UNKNOWN;

    if (answer->verdict == MINE_NONE) {
        answer->verdict = MINE_UNIQUE;
        answer->mines = layout;
    } else if (answer->verdict == MINE_UNIQUE) {
        answer->verdict = MINE_MULTIPLE;
        answer->alternative = layout;
    } else {
        grid_free(&layout);
    }
}

void mine_answer_free(struct mine_answer *answer)
{
    grid_free(&answer->mines);
    grid_free(&answer->alternative);
    grid_free(&answer->forced);
    free(answer->conflict);
    *answer = (struct mine_answer){0};
}
