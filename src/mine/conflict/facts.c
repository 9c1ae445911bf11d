#include "mine/conflict/facts.h"

#include "base/alloc.h"

void facts_add(struct facts *facts, struct mine_fact fact)
{
    facts->items = alloc_grow(facts->items, &facts->capacity, facts->count + 1, sizeof fact);
    facts->items[facts->count++] = fact;
}

void facts_add_cell(struct facts *facts, const struct mine_puzzle *puzzle, struct cell at)
{
    const struct mine_fact mark = {MINE_FACT_KNOWN, at}, clue = {MINE_FACT_CLUE, at};
    if (puzzle->known.cells && *fact_value(puzzle, mark) != MINE_UNKNOWN)
        facts_add(facts, mark);
    if (*fact_value(puzzle, clue) != MINE_UNKNOWN)
        facts_add(facts, clue);
}
