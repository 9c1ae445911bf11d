#include "api/mine/facts.h"

/* The API's word for each kind, and the member that has its index. Those before the lines have a
 * cell. */
static const struct {
    const char *word, *index;
} KINDS[] = {
    [MINE_FACT_CLUE] = {"clue"},
    [MINE_FACT_KNOWN] = {"known"},
    [MINE_FACT_GIVEN] = {"given"},
    [MINE_FACT_ROW_TOTAL] = {"row_total", "row"},
    [MINE_FACT_COL_TOTAL] = {"col_total", "col"},
    [MINE_FACT_GROUP] = {"group", "index"},
    [MINE_FACT_TOTAL] = {"total_mines"},
};

void answer_put_facts(struct buffer *out, const char *name, const struct mine_facts *facts)
{
    json_open_array(out, name);
    for (size_t i = 0; i < facts->count; i++) {
        const struct mine_fact fact = facts->items[i];
        json_open_object(out, NULL);
        json_put_text(out, "kind", KINDS[fact.kind].word);
        if (fact.kind < MINE_FACT_ROW_TOTAL) {
            json_put_size(out, "row", fact.at.row);
            json_put_size(out, "col", fact.at.col);
        } else if (KINDS[fact.kind].index) {
            json_put_size(out, KINDS[fact.kind].index, fact.index);
        }
        json_close_object(out);
    }
    json_close_array(out);
}
