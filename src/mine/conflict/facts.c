#include "mine/conflict/facts.h"

#include "base/alloc.h"

void facts_add(struct facts *facts, struct mine_fact fact)
{
    facts->items = alloc_grow(facts->items, &facts->capacity, facts->count + 1, sizeof fact);
    facts->items[facts->count++] = fact;
}

struct facts facts_between(const struct mine_puzzle *puzzle, struct cell first, struct cell end)
{
    struct facts facts = {0};
    for (struct cell at = first; at.row < end.row; at.row++)
        for (at.col = first.col; at.col < end.col; at.col++) {
            const struct mine_fact mark = {MINE_FACT_KNOWN, at}, clue = {MINE_FACT_CLUE, at};
            if (puzzle->known.cells && *fact_value(puzzle, mark) != MINE_UNKNOWN)
                facts_add(&facts, mark);
            if (*fact_value(puzzle, clue) != MINE_UNKNOWN)
                facts_add(&facts, clue);
        }
    return facts;
}
