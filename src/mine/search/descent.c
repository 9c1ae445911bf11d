/* The breakout method: make a flip that lowers the weighted error of the facts, and where there is
 * none, make the unmet fact weigh more. */
#include "mine/search/first_layout.h"

#include "base/random.h"

/* Sweeps without a new best before giving up. 16 left more to mend, and 256 gained nothing. */
enum { PATIENCE = 64, FIRST_WEIGHT = 4 };

/* With groups, CaDiCaL may have the whole board to mend for one unmet fact. So the search also goes
 * on for so many turns a cell, which is what 200 queens need. */
enum { TURNS_WITH_GROUPS = 8 };

struct pull {
    int32_t excess;  /* the layout's mines, less the most that the fact allows */
    uint16_t weight; /* 0 unless the fact binds */
    bool listed;
};

struct descent {
    const struct minefield *field;
    uint8_t *layout;
    struct pull *pulls; /* by fact */
    struct ids unmet;
    uint64_t seed;
};

/* How far below its most a fact may be. */
static inline int32_t slack_of(const struct minefield *field, fact_id fact)
{
    const struct fact left = minefield_fact(field, fact);
    return left.mines - fact_least(left);
}

/* The mines that a fact has too many, or less than 0 for those that it lacks. */
static inline int32_t error_of(const struct descent *descent, fact_id fact)
{
    const int32_t excess = descent->pulls[fact].excess, slack = slack_of(descent->field, fact);
    return excess > 0 ? excess : excess < -slack ? excess + slack : 0;
}

static inline void list_if_unmet(struct descent *descent, fact_id fact)
{
    struct pull *pull = &descent->pulls[fact];
    if (error_of(descent, fact) && !pull->listed) {
        pull->listed = true;
        ids_add(&descent->unmet, fact);
    }
}

/* How much the weighted error falls if a cell flips. */
static inline int64_t gain(const struct descent *descent, spot cell)
{
    const bool is_mine = descent->layout[cell];
    int64_t sum = 0;
    for (struct walk fact = minefield_all_facts(descent->field, cell); walk_on(&fact);) {
        const struct pull pull = descent->pulls[fact.at];
        const int32_t slack = slack_of(descent->field, fact.at);
        const int32_t wanted = is_mine ? pull.excess : -pull.excess - slack;
        sum += (int64_t)pull.weight * ((wanted > 0) - (wanted + slack <= 0));
    }
    return sum;
}

static void flip(struct descent *descent, spot cell)
{
    descent->layout[cell] ^= 1;
    for (struct walk fact = minefield_facts(descent->field, cell); walk_on(&fact);) {
        descent->pulls[fact.at].excess += descent->layout[cell] ? 1 : -1;
        list_if_unmet(descent, fact.at);
    }
}

/* Flips the best of a fact's cells. False if each would make things worse. */
static bool flip_best(struct descent *descent, fact_id fact, bool is_mine)
{
    spot best = 0;
    int64_t best_gain = 0;
    for (struct walk cell = minefield_cells(descent->field, fact); walk_on(&cell);) {
        if (descent->layout[cell.at] != is_mine)
            continue;
        const int64_t cell_gain = gain(descent, cell.at);
        if (cell_gain > best_gain || (cell_gain == best_gain && random_next(&descent->seed) & 1)) {
            best = cell.at;
            best_gain = cell_gain;
        }
    }
    if (best)
        flip(descent, best);
    return best;
}

/* Makes up a large error in one pass, with cells drawn evenly from those that gain. */
static void flip_many(struct descent *descent, fact_id fact, bool is_mine)
{
    size_t left = 0;
    for (struct walk cell = minefield_cells(descent->field, fact); walk_on(&cell);)
        left += descent->layout[cell.at] == is_mine && gain(descent, cell.at) > 0;
    for (struct walk cell = minefield_cells(descent->field, fact); left && walk_on(&cell);)
        if (descent->layout[cell.at] == is_mine && gain(descent, cell.at) > 0 &&
            random_below(&descent->seed, left--) < (size_t)abs(error_of(descent, fact)))
            flip(descent, cell.at);
}

/* Gives each unmet fact one turn. */
static void sweep(struct descent *descent, struct ids *spare)
{
    const struct ids turns = descent->unmet;
    descent->unmet = (struct ids){spare->items, 0, spare->capacity};
    for (size_t i = 0; i < turns.count; i++) {
        const fact_id fact = turns.items[i];
        if (abs(error_of(descent, fact)) > MOST_AROUND)
            flip_many(descent, fact, error_of(descent, fact) > 0);
        const int32_t error = error_of(descent, fact);
        if (error && !flip_best(descent, fact, error > 0) &&
            descent->pulls[fact].weight < UINT16_MAX)
            descent->pulls[fact].weight++;
        descent->pulls[fact].listed = false;
        list_if_unmet(descent, fact);
    }
    *spare = turns;
}

size_t descent_improve(const struct minefield *field, uint8_t *layout)
{
    struct descent descent = {field, layout,
                              .pulls = alloc_zeroed(field->facts, sizeof(struct pull))};
    for (fact_id fact = 0; fact < field->facts; fact++)
        if (minefield_binds(field, fact)) {
            const int32_t mines = walk_mines(minefield_cells(field, fact), layout);
            descent.pulls[fact] =
                (struct pull){mines - minefield_fact(field, fact).mines, .weight = FIRST_WEIGHT};
            list_if_unmet(&descent, fact);
        }
    struct ids spare = {0};
    const size_t least_turns = minefield_has_groups(field) ? TURNS_WITH_GROUPS * field->open : 0;
    size_t fewest = SIZE_MAX;
    for (size_t idle = 0, turns = 0;
         descent.unmet.count && (idle < PATIENCE || turns < least_turns); idle++) {
        turns += descent.unmet.count;
        sweep(&descent, &spare);
        if (descent.unmet.count < fewest) {
            fewest = descent.unmet.count;
            idle = turns = 0;
        }
    }
    free(spare.items);
    free(descent.unmet.items);
    free(descent.pulls);
    return descent.unmet.count;
}
