#include "mine/conflict/conflict.h"

#include "base/alloc.h"
#include "base/util.h"
#include "mine/conflict/packing.h"
#include "mine/conflict/window.h"
#include "mine/search.h"

/* Removes facts from `trial`, a copy of `puzzle`, unless that makes it solvable. */
static bool remove_if_spare(const struct mine_puzzle *trial, const struct mine_puzzle *puzzle,
                            const struct mine_fact *facts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *fact_value(trial, facts[i]) = MINE_UNKNOWN;
    struct cell trouble;
    if (!search_is_solvable(trial, &trouble))
        return true;
    for (size_t i = 0; i < count; i++)
        *fact_value(trial, facts[i]) = *fact_value(puzzle, facts[i]);
    return false;
}

/* A minimal set of clues and marks that rules out the total. Facts go in batches, which double
 * while they can be spared and halve when not. */
static void delete_spare_facts(const struct mine_puzzle *puzzle, struct facts *needed)
{
    const struct cell end = {puzzle->clues.rows, puzzle->clues.cols};
    const struct facts all = facts_between(puzzle, (struct cell){0, 0}, end);
    struct mine_puzzle trial = *puzzle;
    trial.clues = grid_copy(&puzzle->clues);
    if (puzzle->known.cells)
        trial.known = grid_copy(&puzzle->known);
    for (size_t next = 0, batch = 1; next < all.count;) {
        batch = min_size(batch, all.count - next);
        if (remove_if_spare(&trial, puzzle, all.items + next, batch)) {
            next += batch;
            batch *= 2;
        } else if (batch > 1) {
            batch /= 2;
        } else {
            facts_add(needed, all.items[next++]);
        }
    }
    grid_free(&trial.known);
    grid_free(&trial.clues);
    free(all.items);
}

static int by_reading_order(const void *left, const void *right)
{
    const struct mine_fact *a = left, *b = right;
    if (a->at.row != b->at.row)
        return a->at.row < b->at.row ? -1 : 1;
    if (a->at.col != b->at.col)
        return a->at.col < b->at.col ? -1 : 1;
    return (int)a->kind - (int)b->kind;
}

void conflict_explain(const struct mine_puzzle *puzzle, struct mine_answer *answer)
{
    struct mine_puzzle without_total = *puzzle;
    without_total.has_total = false;
    struct cell trouble;
    struct facts facts = {0};
    const bool blames_total = search_is_solvable(&without_total, &trouble);
    if (!blames_total)
        facts = window_conflict(puzzle, trouble);
    else if (!packing_conflict(puzzle, &facts))
        delete_spare_facts(puzzle, &facts);
    if (facts.count)
        qsort(facts.items, facts.count, sizeof *facts.items, by_reading_order);
    if (blames_total)
        facts_add(&facts, (struct mine_fact){.kind = MINE_FACT_TOTAL});
    answer->conflict = facts.items;
    answer->conflict_size = facts.count;
}
