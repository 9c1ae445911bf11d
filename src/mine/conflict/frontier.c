/* Put the facts in a row. The frontier at a gap in it is the cells that facts on both sides count,
 * and each side is summed up by the values that it allows them. A pass backwards records those for
 * all facts behind each gap. A pass forwards carries them for the facts kept so far, and drops the
 * next fact if the two sides clash without it. A fact that stays cannot be spared later either. */
#include "mine/conflict/methods.h"

#include "mine/diagram/counts.h"
#include "mine/diagram/schedule.h"
#include "mine/diagram/state_set.h"

/* Values tried: a tenth of a second's worth, and what a chain seven cells wide needs for each fact.
 */
enum { BASE_EFFORT = 1 << 20, FACT_EFFORT = 1 << 13 };

/* A fact about the frontier, whose cells take turns in the bits of a word. */
struct stage {
    fact_id fact;
    int least, most;
    uint64_t cells, safe; /* those that it counts, and one that it keeps safe besides */
    uint64_t first, last; /* those that no earlier fact counts, and no later one */
    /* By cell: its bit, and that of its next elder twin or 0. Twins are alike to every fact. */
    uint64_t bits[MOST_AROUND], elders[MOST_AROUND];
};

/* What one side of a gap allows. */
struct side {
    uint64_t *values; /* of the frontier */
    /* For each: behind a gap, the mines that the cells there can hold. Before it, those that they
     * must. */
    struct count_set *mines;
    size_t count;
};

struct pass {
    int sign; /* what a mine adds to a side's counts */
    struct run_pool pool;
    int64_t effort_left;
    /* The side that was made last. */
    struct state_set values;
    struct count_set *mines;
    size_t capacity;
};

static void allow(struct pass *pass, uint64_t values, struct count_set mines)
{
    const size_t known = pass->values.count, number = state_set_intern(&pass->values, &values);
    if (number == pass->capacity)
        pass->mines = alloc_grow(pass->mines, &pass->capacity, number + 1, sizeof mines);
    pass->mines[number] =
        number < known ? counts_union(&pass->pool, pass->mines[number], mines) : mines;
}

static struct side copy_last_side(const struct pass *pass)
{
    const size_t count = pass->values.count;
    const struct side side = {alloc_array(count, sizeof *side.values),
                              alloc_array(count, sizeof *side.mines), count};
    for (size_t i = 0; i < count; i++) {
        side.values[i] = pass->values.items[i];
        side.mines[i] = pass->mines[i];
    }
    return side;
}

static void side_free(struct side *side)
{
    free(side->values);
    free(side->mines);
}

/* The values of some of a stage's cells in which no twin has a mine unless its elder does. */
static size_t list_values(const struct stage *stage, uint64_t cells,
                          uint64_t values[1 << MOST_AROUND])
{
    size_t count = 1;
    values[0] = 0;
    for (size_t k = 0; k < MOST_AROUND; k++) {
        const uint64_t bit = stage->bits[k] & cells, elder = stage->elders[k];
        for (size_t i = bit ? count : 0; i--;)
            if ((values[i] & elder) == elder)
                values[count++] = values[i] | bit;
    }
    return count;
}

/* Makes the side that is across a stage from another, in either direction, with or without its
 * fact. */
static void cross_stage(struct pass *pass, const struct side *from, const struct stage *stage,
                        bool forwards, bool holds)
{
    const uint64_t leaving = forwards ? stage->last : stage->first;
    uint64_t entering[1 << MOST_AROUND];
    const size_t ways = list_values(stage, forwards ? stage->first : stage->last, entering);
    state_set_reset(&pass->values, 1, pass->effort_left > 0 ? from->count : 0);
    for (size_t i = 0; i < from->count && pass->effort_left > 0;
         i++, pass->effort_left -= (int64_t)ways)
        for (size_t way = 0; way < ways; way++) {
            const uint64_t values = from->values[i] | entering[way];
            const int held = __builtin_popcountll(values & stage->cells);
            if (holds && (held < stage->least || held > stage->most || values & stage->safe))
                continue;
            const int mines = pass->sign * __builtin_popcountll(values & stage->last);
            allow(pass, values & ~leaving, counts_plus(from->mines[i], forwards ? -mines : mines));
        }
}

/* Whether the side that was made last fits another. */
static bool sides_meet(const struct pass *pass, const struct side *other)
{
    for (size_t i = 0; i < other->count; i++) {
        const uint32_t entry = *state_set_entry(&pass->values, &other->values[i]);
        if (entry && counts_meet(&pass->pool, pass->mines[entry - 1], other->mines[i]))
            return true;
    }
    return false;
}

static struct side empty_side(struct pass *pass, struct run mines)
{
    state_set_reset(&pass->values, 1, 1);
    allow(pass, 0, counts_range(&pass->pool, mines));
    return copy_last_side(pass);
}

static enum frontier_result keep_needed(struct pass *pass, const struct stage *stages, size_t count,
                                        struct run wanted, struct ids *needed)
{
    struct side *behind = alloc_array(count + 1, sizeof *behind);
    behind[count] = empty_side(pass, (struct run){0, 0});
    for (size_t i = count; i--;) {
        cross_stage(pass, &behind[i + 1], &stages[i], false, true);
        behind[i] = copy_last_side(pass);
    }
    struct side before = empty_side(pass, wanted);
    const bool conflicts = !sides_meet(pass, behind);
    for (size_t i = 0; conflicts && i < count; i++) {
        cross_stage(pass, &before, &stages[i], true, false);
        if (sides_meet(pass, &behind[i + 1])) {
            cross_stage(pass, &before, &stages[i], true, true);
            ids_add(needed, stages[i].fact);
        }
        side_free(&before);
        before = copy_last_side(pass);
    }
    side_free(&before);
    for (size_t i = 0; i <= count; i++)
        side_free(&behind[i]);
    free(behind);
    return pass->effort_left <= 0 ? FRONTIER_TOO_WIDE
           : conflicts            ? FRONTIER_MINIMAL
                                  : FRONTIER_SOLVABLE;
}

/* Takes each fact of a component when a diagram's schedule has placed all its cells. */
static void add_in_order(const struct region *region, struct ids *ordered)
{
    struct schedule schedule = schedule_with_care(region);
    const struct touch *touch = schedule.touches;
    for (const struct turn *turn = schedule.turns; turn < schedule.turns + schedule.count; turn++) {
        minefield_add_marks(region->field, turn->cell, ordered);
        for (struct walk fact = minefield_facts(region->field, turn->cell); walk_on(&fact); touch++)
            if (!touch->cells_left)
                ids_add(ordered, fact.at);
    }
    schedule_free(&schedule);
}

static struct ids put_in_order(struct minefield *part, const struct ids *facts)
{
    /* Any fact may go, so the order must suit the facts that leave their cells most freedom. */
    for (const fact_id *fact = facts->items; fact < facts->items + facts->count; fact++)
        if (!minefield_is_mark(part, *fact)) {
            const size_t half = (size_t)(minefield_fact(part, *fact).open + 1) / 2;
            minefield_show(part, *fact, half, half);
        }
    struct ids ordered = {0};
    struct region region = region_new(part);
    bool *placed = alloc_zeroed(part->size, sizeof *placed);
    for (size_t i = 0; i < facts->count; i++) {
        const spot seed = walk_first(cells_of_any(part, facts->items[i]));
        if (!seed || placed[seed])
            continue;
        region_move(&region, seed, SIZE_MAX, NULL);
        for (size_t k = 0; k < region.inner; k++)
            placed[region.cells.items[k]] = true;
        add_in_order(&region, &ordered);
    }
    free(placed);
    region_free(&region);
    return ordered;
}

static bool is_singled_out(const struct minefield *part, spot cell)
{
    return part->marks[cell] || (part->safe_clues && minefield_is_shown(part, cell));
}

/* What becomes of a cell as the stages are set. */
struct use {
    uint32_t facts_left;
    uint8_t bit; /* 1 + its number, or 0 */
};

/* Gives each new cell of the stage's fact one of the `vacant` bits, and takes back those it is last
 * to use. */
static void place_cells(const struct minefield *part, struct stage *stage, struct use *uses,
                        uint64_t *vacant)
{
    spot cells[MOST_AROUND];
    size_t k = 0;
    for (struct walk cell = cells_of_any(part, stage->fact); walk_on(&cell); cells[k++] = cell.at) {
        struct use *use = &uses[cell.at];
        if (!use->bit)
            use->bit = (uint8_t)__builtin_ffsll((long long)*vacant);
        const uint64_t bit = (uint64_t)1 << (use->bit - 1);
        stage->cells |= stage->bits[k] = bit;
        for (size_t elder = 0; elder < k && !is_singled_out(part, cell.at); elder++)
            if (!is_singled_out(part, cells[elder]) &&
                minefield_are_twins(part, cells[elder], cell.at))
                stage->elders[k] = stage->bits[elder];
        stage->first |= bit & *vacant;
        stage->last |= --use->facts_left ? 0 : bit;
        stage->safe |= part->safe_clues && cell.at == stage->fact ? bit : 0;
        *vacant &= ~bit;
    }
    *vacant |= stage->last;
}

/* Gives each cell a bit from its first fact to its last. False if the bits run out. */
static bool set_stages(const struct minefield *field, const struct minefield *part,
                       const struct ids *facts, struct stage *stages)
{
    struct use *uses = alloc_zeroed(field->size, sizeof *uses);
    for (size_t i = 0; i < facts->count; i++)
        for (struct walk cell = cells_of_any(field, facts->items[i]); walk_on(&cell);)
            uses[cell.at].facts_left++;
    uint64_t vacant = UINT64_MAX;
    size_t i = 0;
    for (; i < facts->count && __builtin_popcountll(vacant) >= MOST_AROUND; i++) {
        const fact_id fact = facts->items[i];
        const struct fact left =
            minefield_is_mark(field, fact)
                ? (struct fact){1, mark_value(field, fact), !mark_value(field, fact)}
                : minefield_fact(field, fact);
        stages[i] = (struct stage){fact, fact_least(left), left.mines};
        place_cells(part, &stages[i], uses, &vacant);
    }
    free(uses);
    return i == facts->count;
}

/* The mines that the total leaves for the cells that the facts count. */
static struct run mines_wanted(const struct minefield *field, const struct stage *stages,
                               size_t count)
{
    const int32_t mines = (int32_t)(field->total - field->mines);
    int32_t others = (int32_t)field->open;
    for (size_t i = 0; i < count; i++)
        others -= __builtin_popcountll(stages[i].last);
    return (struct run){mines - others, mines};
}

enum frontier_result frontier_minimise(const struct minefield *field, bool with_total,
                                       struct ids *facts)
{
    if (!are_short(field, facts))
        return FRONTIER_TOO_WIDE;
    struct minefield part = minefield_part(field, facts->items, facts->count);
    const struct ids ordered = put_in_order(&part, facts);
    const size_t count = ordered.count;
    struct stage *stages = alloc_array(count, sizeof *stages);
    struct pass pass = {with_total, .effort_left = BASE_EFFORT + FACT_EFFORT * (int64_t)count};
    struct ids needed = {0};
    enum frontier_result result = FRONTIER_TOO_WIDE;
    if (set_stages(field, &part, &ordered, stages))
        result = keep_needed(&pass, stages, count,
                             with_total ? mines_wanted(field, stages, count) : (struct run){0, 0},
                             &needed);
    const bool done = result == FRONTIER_MINIMAL;
    free(done ? facts->items : needed.items);
    *facts = done ? needed : *facts;
    state_set_free(&pass.values);
    free(pass.mines);
    free(pass.pool.runs);
    free(stages);
    free(ordered.items);
    minefield_free(&part);
    return result;
}
