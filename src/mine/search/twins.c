/* Cells that the same facts bind are twins: a layout may swap their values. The cells of a large
 * group are mostly twins, and far too many to probe one by one. */
#include "mine/search/findings.h"

#include "mine/diagram/state_set.h"

/* A cell with each value among those whose facts have one hash, or 0. */
struct twins {
    spot with[2];
};

static uint64_t hash_of_facts(const struct minefield *field, spot cell)
{
    uint64_t hash = 0;
    for (struct walk fact = minefield_facts(field, cell); walk_on(&fact);)
        hash += random_next(&(uint64_t){fact.at});
    return hash;
}

/* Whether each fact of a cell allows one mine more or less there. `mines` is by fact. */
static bool flips_alone(const struct minefield *field, const int32_t *mines, spot cell,
                        bool is_mine)
{
    for (struct walk fact = minefield_facts(field, cell); walk_on(&fact);) {
        const struct fact left = minefield_fact(field, fact.at);
        if (mines[fact.at] == (is_mine ? fact_least(left) : left.mines))
            return false;
    }
    return true;
}

/* Records that a cell can flip, by itself or together with a twin. */
static void record_flip(struct findings *findings, int64_t shortfall, spot cell, spot twin)
{
    const int64_t change = twin ? 0 : findings->layout[cell] ? 1 : -1;
    const bool solves = findings_can_absorb(findings, shortfall + change);
    findings_raise(findings, cell,
                   solves && findings_can_absorb(findings, shortfall) ? VARIES : LOOSE);
    if (!solves || findings->solutions.verdict == MINE_MULTIPLE)
        return;
    uint8_t *flipped = findings_copy_layout(findings);
    flipped[cell] ^= 1;
    flipped[twin] ^= twin != 0;
    findings_offer(findings, flipped);
    free(flipped);
}

bool twins_swap(struct findings *findings)
{
    const struct minefield *field = findings->field;
    if (!minefield_has_groups(field))
        return false;
    const uint8_t *layout = findings->layout;
    int32_t *mines = alloc_zeroed(field->facts, sizeof *mines);
    for (fact_id fact = 0; fact < field->facts; fact++)
        mines[fact] = walk_mines(minefield_cells(field, fact), layout);
    struct state_set hashes = {0};
    state_set_reset(&hashes, 1, 0);
    struct twins *twins = alloc_zeroed(field->open, sizeof *twins);
    const int64_t shortfall = findings_shortfall(findings, layout);
    for (int pass = 0; pass < 2; pass++)
        for (spot cell = 0; cell < field->size; cell++) {
            if (!minefield_is_open(field, cell) || findings->standings[cell] == ISOLATED)
                continue;
            spot *with =
                twins[state_set_intern(&hashes, &(uint64_t){hash_of_facts(field, cell)})].with;
            const spot twin = with[!layout[cell]];
            if (!pass)
                with[layout[cell]] = cell;
            else if (twin && minefield_are_twins(field, cell, twin))
                record_flip(findings, shortfall, cell, twin);
            else if (flips_alone(field, mines, cell, layout[cell]))
                record_flip(findings, shortfall, cell, 0);
        }
    free(twins);
    state_set_free(&hashes);
    free(mines);
    return findings_suffice(findings);
}
