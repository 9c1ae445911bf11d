/* Plays a draft as a game. */
#include "mine/generate/draft.h"

size_t play_on(struct draft *draft, size_t played)
{
    const struct deductions *log = &draft->deducer.log;
    for (deduce_run(&draft->deducer); played < log->count; deduce_run(&draft->deducer))
        for (; played < log->count; played++)
            if (!draft->layout[log->items[played].cell])
                draft_show(draft, log->items[played].cell);
    return played;
}

static void click_start(struct draft *draft)
{
    draft_restart(draft);
    deduce_give(&draft->deducer, plane_spot(&draft->field.plane, draft->order->start), MINE_SAFE);
}

size_t play_start(struct draft *draft)
{
    click_start(draft);
    return play_on(draft, 0);
}

enum mine_grade play_grade(struct draft *draft)
{
    click_start(draft);
    draft->deducer.pairs = false;
    play_on(draft, 0);
    deduce_by_total(&draft->deducer, draft->mines);
    return draft->field.open ? GRADE_PAIR : GRADE_SINGLE;
}

void play_opening(struct draft *draft)
{
    const struct deductions *log = &draft->deducer.log;
    click_start(draft);
    for (size_t i = 0; i < log->count; i++) {
        const spot at = log->items[i].cell;
        draft_show(draft, at);
        for (struct walk cell = minefield_cells(&draft->field, at);
             !draft->clues[at] && walk_on(&cell);)
            deduce_give(&draft->deducer, cell.at, MINE_SAFE);
    }
}
