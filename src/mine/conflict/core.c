/* Each fact holds only where its switch is on. When CaDiCaL fails with some switches assumed, it
 * says which of them its proof used: an unsatisfiable core. */
#include "mine/conflict/methods.h"

#include "mine/field/sat.h"

/* Asking about each fact of such a core in turn took seconds on an ambiguous 99x99 grid. */
enum { LONG_CORE = 400 };

struct suspect {
    fact_id fact;
    int literal;
};

static void cover(struct region *region, fact_id fact)
{
    for (struct walk cell = cells_of_any(region->field, fact); walk_on(&cell);)
        region_add_cell(region, cell.at);
}

static void require_value(struct sat *sat, const struct minefield *field, spot cell, uint8_t value,
                          int condition)
{
    if (minefield_is_open(field, cell))
        sat_add_literal(sat, sat_literal(sat, cell, value), condition);
    else if (field->values[cell] != value)
        sat_add_literal(sat, 0, condition);
}

static void encode(struct sat *sat, const struct minefield *field, fact_id fact, int condition)
{
    if (minefield_is_mark(field, fact)) {
        require_value(sat, field, mark_cell(field, fact), mark_value(field, fact), condition);
        return;
    }
    sat_add_fact(sat, fact, condition);
    if (field->safe_clues && fact < field->size)
        require_value(sat, field, fact, MINE_SAFE, condition);
}

/* Whether the first `*count` suspects conflict. If so, keeps only those that the proof used. */
static bool narrow_suspects(struct sat *sat, struct suspect *suspects, size_t *count)
{
    for (size_t i = 0; i < *count; i++)
        sat_assume(sat, suspects[i].literal);
    if (sat_solve(sat))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (sat_blames(sat, suspects[i].literal))
            suspects[kept++] = suspects[i];
    *count = kept;
    return true;
}

/* Lists a minimal part of the suspects, which conflict. */
static void keep_needed(struct sat *sat, struct suspect *suspects, size_t count, struct ids *needed)
{
    needed->count = 0;
    while (count) {
        const struct suspect last = suspects[--count];
        if (!narrow_suspects(sat, suspects, &count)) {
            sat_add_literal(sat, last.literal, 0);
            ids_add(needed, last.fact);
        }
    }
}

bool core_minimise(struct region *region, fact_id supposed, struct ids *facts)
{
    const struct minefield *field = region->field;
    size_t count = facts->count;
    region_clear(region);
    for (size_t i = 0; i < count; i++)
        cover(region, facts->items[i]);
    if (supposed)
        cover(region, supposed);
    struct sat *sat = sat_new(region, NULL);
    if (supposed)
        encode(sat, field, supposed, 0);
    struct suspect *suspects = alloc_array(count, sizeof *suspects);
    for (size_t i = 0; i < count; i++) {
        suspects[i] = (struct suspect){facts->items[i], sat_new_variables(sat, 1)};
        encode(sat, field, suspects[i].fact, suspects[i].literal);
    }
    const bool conflicts = narrow_suspects(sat, suspects, &count);
    if (conflicts) {
        for (facts->count = 0; facts->count < count;)
            ids_add(facts, suspects[facts->count].fact);
        if (supposed || count < LONG_CORE ||
            frontier_minimise(field, false, facts) != FRONTIER_MINIMAL)
            keep_needed(sat, suspects, count, facts);
    }
    free(suspects);
    sat_free(sat);
    return conflicts;
}
