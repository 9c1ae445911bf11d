/* Goes through the log backwards, and keeps the reason of each cell whose value a kept reason used.
 */
#include "mine/field/deduce.h"

struct tracer {
    const struct minefield *field;
    bool *needed; /* by spot */
    struct ids *facts, cells;
};

static bool counts(const struct minefield *field, fact_id fact, spot cell)
{
    for (struct walk other = minefield_all_facts(field, cell); walk_on(&other);)
        if (other.at == fact)
            return true;
    return false;
}

static void need(struct tracer *tracer, spot cell)
{
    if (!tracer->needed[cell])
        ids_add(&tracer->cells, cell);
    tracer->needed[cell] = true;
}

/* Takes a fact, and needs its closed cells but for those that are `spare` or that `other` counts.
 */
static void blame(struct tracer *tracer, fact_id fact, fact_id other, uint8_t spare)
{
    const struct minefield *field = tracer->field;
    ids_add(tracer->facts, fact);
    for (struct walk cell = minefield_all_cells(field, fact); walk_on(&cell);)
        if (!minefield_is_open(field, cell.at) && field->values[cell.at] != spare &&
            !(other && counts(field, other, cell.at)))
            need(tracer, cell.at);
}

void deduce_trace(struct deducer *deducer, size_t first, struct ids *facts, struct ids *cells)
{
    const struct minefield *field = deducer->field;
    if (!deducer->flagged)
        deducer->flagged = alloc_zeroed(field->size, sizeof(bool));
    struct tracer tracer = {field, deducer->flagged, facts};
    if (minefield_is_mark(field, deducer->contradiction))
        need(&tracer, mark_cell(field, deducer->contradiction));
    else
        blame(&tracer, deducer->contradiction, 0, MINE_UNKNOWN);
    if (deducer->partner)
        blame(&tracer, deducer->partner, 0, MINE_UNKNOWN);
    struct deduction last = {0};
    for (size_t i = deducer->log.count; i-- > first;) {
        const struct deduction why = deducer->log.items[i];
        if (!why.fact || !tracer.needed[why.cell] ||
            (why.fact == last.fact && why.partner == last.partner))
            continue;
        blame(&tracer, why.fact, why.partner, field->values[why.cell]);
        if (why.partner)
            blame(&tracer, why.partner, why.fact, !field->values[why.cell]);
        last = why;
    }
    for (size_t i = 0; i < tracer.cells.count; i++) {
        tracer.needed[tracer.cells.items[i]] = false;
        if (cells)
            ids_add(cells, tracer.cells.items[i]);
    }
    free(tracer.cells.items);
}
