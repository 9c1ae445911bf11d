#include "mine/generate/draft.h"

#include <string.h>

static void start_deducer(struct draft *draft)
{
    draft->field = minefield_copy(&draft->blank);
    draft->deducer = deduce_new(&draft->field);
    draft->deducer.pairs = draft->order->max_grade >= GRADE_PAIR;
}

static void stop_deducer(struct draft *draft)
{
    deduce_free(&draft->deducer);
    minefield_free(&draft->field);
}

void draft_init(struct draft *draft, const struct generate_order *order, uint64_t seed)
{
    struct mine_puzzle board = {order->geometry, grid_new(order->rows, order->cols)};
    memset(board.clues.cells, MINE_UNKNOWN, grid_area(&board.clues));
    *draft = (struct draft){order, seed, .blank = puzzle_field_for_play(&board)};
    puzzle_free(&board);
    start_deducer(draft);
    for (spot at = 0; at < draft->field.size; at++)
        if (draft_is_open(draft, at))
            ids_add(&draft->cells, at);
    draft->layout = alloc_zeroed(draft->field.size, 1);
    draft->clues = alloc_zeroed(draft->field.size, 1);
    draft->reserved = alloc_zeroed(draft->field.size, sizeof(bool));
    draft->marked = alloc_zeroed(draft->field.size, sizeof(bool));
}

void draft_free(struct draft *draft)
{
    stop_deducer(draft);
    minefield_free(&draft->blank);
    free(draft->cells.items);
    free(draft->layout);
    free(draft->clues);
    free(draft->reserved);
    free(draft->marked);
}

void draft_restart(struct draft *draft)
{
    stop_deducer(draft);
    start_deducer(draft);
}

void draft_show_all(struct draft *draft)
{
    draft_restart(draft);
    for (size_t i = 0; i < draft->cells.count; i++)
        if (draft_may_show(draft, draft->cells.items[i]))
            draft_show(draft, draft->cells.items[i]);
    deduce_run(&draft->deducer);
}

void draft_flip(struct draft *draft, spot cell)
{
    draft->layout[cell] ^= 1;
    const int change = draft->layout[cell] ? 1 : -1;
    draft->mines += (size_t)change;
    for (struct walk clue = minefield_all_facts(&draft->field, cell); walk_on(&clue);) {
        draft->clues[clue.at] = (uint8_t)(draft->clues[clue.at] + change);
        if (draft_is_open(draft, cell) && minefield_is_shown(&draft->field, clue.at))
            draft_show(draft, clue.at);
    }
}

void draft_mark(struct draft *draft, spot cell)
{
    draft->marked[cell] = true;
    deduce_from(&draft->deducer, cell, draft->layout[cell]);
}
