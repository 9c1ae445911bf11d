#include "mine/field/deduce.h"

#include <assert.h>

/* Steps of counting that deduce_start() may take: some milliseconds, and for each entry of
 * a list, several times what it took on tori and with line totals. */
enum { BASE_EFFORT = 1 << 22, ENTRY_EFFORT = 64 };

static void log_deduction(struct deductions *log, struct deduction deduction)
{
    if (log->count == log->capacity)
        log->items = alloc_grow(log->items, &log->capacity, log->count + 1, sizeof deduction);
    log->items[log->count++] = deduction;
}

/* Long facts wait for the short ones, or one would be compared again after each of its cells. */
static inline void mark_stale(struct deducer *deducer, fact_id fact, bool is_long)
{
    if (deducer->compared[fact]) {
        deducer->compared[fact] = false;
        ids_add(&deducer->stale[is_long], fact);
    }
}

static inline bool is_unit(struct fact left)
{
    return left.open && (!left.mines || !left.safes);
}

/* Has the next run look at a fact again. */
static inline void notice(struct deducer *deducer, fact_id fact)
{
    const struct fact left = minefield_fact(deducer->field, fact);
    if (left.mines < 0 || left.safes < 0)
        deducer->contradiction = fact;
    if (is_unit(left))
        ids_add(&deducer->units, fact);
    mark_stale(deducer, fact, left.open > MOST_AROUND);
}

/* Whether there is a clue is a coin toss, so this is written without branches on it. The arrays are
 * held in locals, as a store of a byte might otherwise have changed any of them. */
static inline void close_in_masks(struct deducer *deducer, spot cell, uint8_t value)
{
    const struct stencil *stencil = &deducer->field->stencil;
    struct clue *const clues = deducer->field->clues;
    const bool *const compared = deducer->compared;
    ids_reserve(&deducer->units, MOST_AROUND);
    fact_id *unit = deducer->units.items + deducer->units.count;
    for (unsigned mask = stencil->mask, i = 0; mask; mask >>= 1, i++) {
        const spot at = cell + stencil->behind[i];
        const bool shown = clues[at].shown;
        const unsigned open = clues[at].open & ~(1U << i);
        clues[at].open = open & 0x7fff;
        int8_t *left = value ? &clues[at].mines : &clues[at].safes;
        const int8_t now = *left = (int8_t)(*left - shown);
        if (now < 0)
            deducer->contradiction = at;
        *unit = at;
        unit += (now == 0) & (open != 0);
        if (compared[at])
            mark_stale(deducer, at, false);
    }
    deducer->units.count = (size_t)(unit - deducer->units.items);
}

/* Takes a cell out of the listed facts that count it, or with a `step` of 1 puts it back. */
static void update_lists(struct deducer *deducer, spot cell, uint8_t value, int step)
{
    const struct minefield *field = deducer->field;
    for (struct walk fact = walk_list((struct walk){0}, field->facts_of, cell); walk_on(&fact);) {
        struct listed_fact *listed = &field->listed[fact.at - field->masked];
        if (!listed->shown)
            continue;
        listed->left.open += step;
        const int32_t now = *(value ? &listed->left.mines : &listed->left.safes) += step;
        if (step > 0)
            continue;
        if (now < 0)
            deducer->contradiction = fact.at;
        if (!now && listed->left.open)
            ids_add(&deducer->units, fact.at);
        mark_stale(deducer, fact.at, listed->left.open > MOST_AROUND);
    }
}

/* Closes an open cell, and takes it out of the facts that count it. */
static void prove(struct deducer *deducer, struct deduction why, uint8_t value)
{
    struct minefield *field = deducer->field;
    if (deducer->logs)
        log_deduction(&deducer->log, why);
    field->values[why.cell] = value;
    field->open--;
    field->mines += value;
    close_in_masks(deducer, why.cell, value);
    if (minefield_has_lists(field))
        update_lists(deducer, why.cell, value, -1);
}

static inline void prove_all(struct deducer *deducer, struct walk cell, fact_id fact,
                             fact_id partner, bool value)
{
    while (walk_on(&cell))
        prove(deducer, (struct deduction){cell.at, fact, partner}, value);
}

void deduce_give(struct deducer *deducer, spot cell, uint8_t value)
{
    if (minefield_is_open(deducer->field, cell))
        prove(deducer, (struct deduction){.cell = cell}, value);
    else if (deducer->field->values[cell] != value)
        deducer->contradiction = minefield_mark(deducer->field, cell, value);
}

/* Inlined in propagate(), it takes about 3% off the making of a puzzle. */
inline bool deduce_single(struct deducer *deducer, fact_id fact)
{
    const struct fact left = minefield_fact(deducer->field, fact);
    if (!is_unit(left))
        return false;
    prove_all(deducer, minefield_cells(deducer->field, fact), fact, 0, left.mines > 0);
    return true;
}

static void propagate(struct deducer *deducer)
{
    while (deducer->units.count && !deducer->contradiction)
        deduce_single(deducer, deducer->units.items[--deducer->units.count]);
}

/* The shared cells of two facts hold at most the safes of one and the mines of the other. If that
 * just fills them, the first has only mines of its own and the second only safe cells. Two facts
 * prove nothing else that one alone would not. Returns the value of the cells that only `here`
 * counts, or MINE_UNKNOWN. */
static inline uint8_t weigh_pair(struct deducer *deducer, fact_id here, fact_id there, int shared)
{
    const struct fact a = minefield_fact(deducer->field, here);
    const struct fact b = minefield_fact(deducer->field, there);
    const int full = a.safes + b.mines, empty = a.mines + b.safes;
    if (full > shared && empty > shared)
        return MINE_UNKNOWN;
    if (full < shared || empty < shared) {
        deducer->contradiction = here;
        deducer->partner = there;
        return MINE_UNKNOWN;
    }
    return a.open == shared && b.open == shared ? MINE_UNKNOWN : full == shared;
}

/* The bits set in a mask: spread to nibbles, then summed. Without -mpopcnt the builtin is a call.
 */
static inline int count_bits(uint64_t mask)
{
    return (int)((mask * 0x200040008001 & 0x111111111111111) * 0x111111111111111 >> 56 & 0xf);
}

static inline struct walk unshared(const struct minefield *field, spot clue, unsigned shared)
{
    return (struct walk){
        .mask = field->clues[clue].open & ~shared, .centre = clue, .offsets = field->stencil.ahead};
}

/* Compares a clue with its neighbours from the `*next` on, up to the first move. */
static inline bool pair_by_masks(struct deducer *deducer, spot here, size_t *next)
{
    const struct minefield *field = deducer->field;
    const unsigned open = field->clues[here].open;
    while (open && *next < deducer->overlap_count) {
        const struct overlap overlap = deducer->overlaps[(*next)++];
        const spot there = here + overlap.offset;
        const int shared = count_bits(field->clues[there].open & overlap.there);
        const uint8_t value = shared < 2 ? MINE_UNKNOWN : weigh_pair(deducer, here, there, shared);
        if (value == MINE_UNKNOWN)
            continue;
        const struct walk others = unshared(field, there, overlap.there);
        prove_all(deducer, unshared(field, here, overlap.here), here, there, value);
        prove_all(deducer, others, there, here, !value);
        return true;
    }
    return false;
}

/* Proves the open cells of `fact`, which may be the total, that `partner` does not count. */
static void prove_unshared(struct deducer *deducer, fact_id fact, fact_id partner, bool value)
{
    const struct minefield *field = deducer->field;
    if (!deducer->flagged)
        deducer->flagged = alloc_zeroed(field->size, sizeof(bool));
    const struct walk shared = partner ? minefield_cells(field, partner) : (struct walk){0};
    for (struct walk cell = shared; walk_on(&cell);)
        deducer->flagged[cell.at] = true;
    for (spot cell = 0; fact == FACT_TOTAL && cell < field->size; cell++)
        if (minefield_is_open(field, cell) && !deducer->flagged[cell])
            prove(deducer, (struct deduction){cell, fact, partner}, value);
    for (struct walk cell = minefield_cells(field, fact); walk_on(&cell);)
        if (!deducer->flagged[cell.at])
            prove(deducer, (struct deduction){cell.at, fact, partner}, value);
    for (struct walk cell = shared; walk_on(&cell);)
        deducer->flagged[cell.at] = false;
}

static bool pair_by_counting(struct deducer *deducer, fact_id here)
{
    const struct minefield *field = deducer->field;
    struct ids *met = &deducer->met;
    if (!minefield_binds(field, here) || (!deducer->logs && deducer->effort < 0))
        return false;
    for (struct walk cell = minefield_cells(field, here); walk_on(&cell);)
        for (struct walk fact = minefield_facts(field, cell.at); walk_on(&fact); deducer->effort--)
            if (!deducer->shared[fact.at]++)
                ids_add(met, fact.at);
    uint8_t value = MINE_UNKNOWN;
    fact_id there = 0;
    for (size_t i = 0; i < met->count && value == MINE_UNKNOWN; i++)
        if (deducer->shared[there = met->items[i]] > 1)
            value = weigh_pair(deducer, here, there, (int)deducer->shared[there]);
    while (met->count)
        deducer->shared[met->items[--met->count]] = 0;
    if (value == MINE_UNKNOWN)
        return false;
    prove_unshared(deducer, here, there, value);
    prove_unshared(deducer, there, here, !value);
    return true;
}

/* Makes the first move of a fact with any other. It is complete only where neither has a move of
 * its own. */
static bool deduce_pair(struct deducer *deducer, fact_id fact)
{
    return minefield_has_lists(deducer->field) ? pair_by_counting(deducer, fact)
                                               : pair_by_masks(deducer, fact, &(size_t){0});
}

/* Makes every move of a fact with another, and what single facts make of each. */
static inline void compare_with_neighbours(struct deducer *deducer, fact_id fact)
{
    const bool by_masks = !minefield_has_lists(deducer->field);
    deducer->compared[fact] = true;
    for (size_t next = 0; !deducer->contradiction && (by_masks ? pair_by_masks(deducer, fact, &next)
                                                               : pair_by_counting(deducer, fact));)
        propagate(deducer);
}

/* The next fact to compare, or 0. */
static inline fact_id take_stale(struct deducer *deducer)
{
    struct ids *stale = &deducer->stale[!deducer->stale[0].count];
    return deducer->pairs && stale->count && !deducer->contradiction ? stale->items[--stale->count]
                                                                     : 0;
}

void deduce_run(struct deducer *deducer)
{
    propagate(deducer);
    for (fact_id fact; (fact = take_stale(deducer));)
        compare_with_neighbours(deducer, fact);
}

bool deduce_step(struct deducer *deducer)
{
    while (deducer->units.count && !deducer->contradiction)
        if (deduce_single(deducer, deducer->units.items[--deducer->units.count]))
            return true;
    for (fact_id fact; (fact = take_stale(deducer));) {
        deducer->compared[fact] = true;
        if (deduce_pair(deducer, fact)) {
            notice(deducer, fact); /* it may have more */
            return true;
        }
    }
    return false;
}

void deduce_from(struct deducer *deducer, spot cell, uint8_t value)
{
    deduce_give(deducer, cell, value);
    deduce_run(deducer);
}

/* The total shares all of a fact's cells. Fact 0 has none, and so pairs the total with nothing. */
bool deduce_by_total(struct deducer *deducer, size_t total)
{
    const struct minefield *field = deducer->field;
    const int64_t mines = (int64_t)(total - field->mines), safes = (int64_t)field->open - mines;
    assert(mines >= 0 && safes >= 0);
    for (fact_id fact = 0; fact < (deducer->pairs ? field->facts : 1); fact++) {
        const struct fact left = minefield_fact(field, fact);
        const bool rest_is_safe = mines + left.safes == left.open;
        if ((rest_is_safe || safes + left.mines == left.open) && (size_t)left.open < field->open) {
            prove_unshared(deducer, FACT_TOTAL, left.open ? fact : 0, !rest_is_safe);
            return true;
        }
    }
    return false;
}

/* Lists the offsets at which two clues share two cells or more, in reading order. */
static void find_overlaps(struct deducer *deducer, const struct stencil *stencil)
{
    struct overlap all[MOST_AROUND * MOST_AROUND];
    size_t count = 0;
    for (unsigned i = 0; stencil->mask >> i; i++)
        for (unsigned k = 0; stencil->mask >> k; k++) {
            const spot offset = stencil->ahead[i] - stencil->ahead[k];
            size_t place = 0;
            while (place < count && (int32_t)all[place].offset < (int32_t)offset)
                place++;
            if (place == count || all[place].offset != offset) {
                for (size_t later = count++; later > place; later--)
                    all[later] = all[later - 1];
                all[place] = (struct overlap){.offset = offset};
            }
            all[place].here |= (uint16_t)(1 << i);
            all[place].there |= (uint16_t)(1 << k);
        }
    for (size_t i = 0; i < count; i++)
        if (all[i].offset && count_bits(all[i].here) > 1)
            deducer->overlaps[deducer->overlap_count++] = all[i];
}

/* With `eager`, single facts are used as it goes, while they are in the cache. */
static void apply_givens(struct deducer *deducer, bool eager)
{
    const struct minefield *field = deducer->field;
    for (fact_id at = 0; at < field->facts && !deducer->contradiction; at++) {
        for (uint8_t value = 0; field->marks && at < field->size && value <= 1; value++)
            if (field->marks[at] >> value & 1)
                deduce_give(deducer, at, value);
        if (minefield_is_shown(field, at)) {
            if (field->safe_clues && at < field->size)
                deduce_give(deducer, at, MINE_SAFE);
            notice(deducer, at);
        }
        if (eager && deducer->units.count)
            propagate(deducer);
    }
}

static struct deducer deducer_of(struct minefield *field)
{
    struct deducer deducer = {field, .compared = alloc_zeroed(field->facts, sizeof(bool))};
    if (minefield_has_lists(field)) {
        const int64_t entries = field->facts_of.starts[field->size];
        deducer.shared = alloc_zeroed(field->facts, sizeof *deducer.shared);
        deducer.effort = BASE_EFFORT + ENTRY_EFFORT * (entries + field->size);
    } else {
        find_overlaps(&deducer, &field->stencil);
    }
    return deducer;
}

struct deducer deduce_start(struct minefield *field)
{
    struct deducer deducer = deducer_of(field);
    deducer.pairs = true;
    apply_givens(&deducer, true);
    for (fact_id fact = 0; fact < field->facts && !deducer.contradiction; fact++)
        if (minefield_binds(field, fact)) {
            compare_with_neighbours(&deducer, fact);
            deduce_run(&deducer);
        }
    return deducer;
}

struct deducer deduce_new(struct minefield *field)
{
    struct deducer deducer = deducer_of(field);
    apply_givens(&deducer, false);
    deducer.logs = true;
    deducer.units.count = 0;
    for (fact_id fact = field->facts; fact--;)
        if (minefield_is_shown(field, fact)) {
            deducer.compared[fact] = true;
            notice(&deducer, fact);
        }
    return deducer;
}

void deduce_free(struct deducer *deducer)
{
    free(deducer->log.items);
    free(deducer->units.items);
    free(deducer->stale[0].items);
    free(deducer->stale[1].items);
    free(deducer->compared);
    free(deducer->shared);
    free(deducer->met.items);
    free(deducer->flagged);
}

void deduce_show(struct deducer *deducer, spot clue, size_t mines)
{
    if (deducer->field->safe_clues)
        deduce_give(deducer, clue, MINE_SAFE);
    minefield_show(deducer->field, clue, mines, mines);
    deducer->compared[clue] = true;
    notice(deducer, clue);
}

static void reopen(struct deducer *deducer, spot cell)
{
    struct minefield *field = deducer->field;
    const uint8_t value = field->values[cell];
    field->values[cell] = MINE_UNKNOWN;
    field->open++;
    field->mines -= value;
    for (unsigned mask = field->stencil.mask, i = 0; mask; mask >>= 1, i++) {
        struct clue *clue = &field->clues[cell + field->stencil.behind[i]];
        int8_t *left = value ? &clue->mines : &clue->safes;
        *left = (int8_t)(*left + clue->shown);
        const unsigned open = clue->open | (unsigned)clue->shown << i;
        clue->open = open & 0x7fff;
    }
    if (minefield_has_lists(field))
        update_lists(deducer, cell, value, 1);
}

void deduce_undo(struct deducer *deducer, size_t kept)
{
    while (deducer->log.count > kept)
        reopen(deducer, deducer->log.items[--deducer->log.count].cell);
    for (struct ids *stale = deducer->stale; stale < deducer->stale + 2; stale++)
        while (stale->count)
            deducer->compared[stale->items[--stale->count]] = true;
    deducer->units.count = 0;
    deducer->contradiction = deducer->partner = 0;
}
