/* The breakout method: make a flip that lowers the weighted error of the facts, and where there is
 * none, make the unmet fact weigh more. */
#include "mine/search/first_layout.h"

#include "base/random.h"

/* Sweeps before giving up, unless the unmet facts fall by one part in PROGRESS. 16 sweeps left more
 * to mend, and 256 gained nothing. */
enum { PATIENCE = 64, PROGRESS = 12, FIRST_WEIGHT = 4 };

/* With groups, CaDiCaL may have the whole board to mend for one unmet fact. So the search also goes
 * on for so many turns a cell, which is what 200 queens need. */
enum { TURNS_WITH_GROUPS = 8 };

/* All zeros unless the fact binds. */
struct pull {
    int8_t gains[2]; /* by a cell's value: how much the weighted error falls if that cell flips */
    uint8_t weight : 7, listed : 1;
    int8_t excess; /* of a clue of the stencil: the layout's mines, less its own */
};

struct descent {
    const struct minefield *field;
    uint8_t *layout;
    struct pull *pulls; /* by fact */
    int32_t *mines;     /* by listed fact: the layout's */
    struct ids unmet;
    uint64_t seed;
};

/* The layout's mines in a fact, less the most that it allows, and less the fewest. */
struct margins {
    int32_t over_most, over_least;
};

static inline struct margins margins_of(const struct descent *descent, fact_id fact)
{
    const struct minefield *field = descent->field;
    if (fact < field->masked)
        return (struct margins){descent->pulls[fact].excess, descent->pulls[fact].excess};
    const struct fact left = minefield_fact(field, fact);
    const int32_t mines = descent->mines[fact - field->masked];
    return (struct margins){mines - left.mines, mines - fact_least(left)};
}

/* The mines that a fact has too many, or less than 0 for those that it lacks. */
static inline int32_t error_of(const struct descent *descent, fact_id fact)
{
    const struct margins margins = margins_of(descent, fact);
    return margins.over_most > 0    ? margins.over_most
           : margins.over_least < 0 ? margins.over_least
                                    : 0;
}

/* Gives a fact more mines, brings its gains up to date, and lists it if it is unmet. */
static inline void add_mines(struct descent *descent, fact_id fact, int32_t mines)
{
    struct pull *pull = &descent->pulls[fact];
    if (fact < descent->field->masked)
        pull->excess = (int8_t)(pull->excess + mines);
    else
        descent->mines[fact - descent->field->masked] += mines;
    const struct margins now = margins_of(descent, fact);
    pull->gains[MINE_SAFE] = (int8_t)(pull->weight * ((now.over_least < 0) - (now.over_most >= 0)));
    pull->gains[MINE_PRESENT] =
        (int8_t)(pull->weight * ((now.over_most > 0) - (now.over_least <= 0)));
    const bool joins = ((now.over_most > 0) | (now.over_least < 0)) & !pull->listed;
    ids_reserve(&descent->unmet, 1);
    descent->unmet.items[descent->unmet.count] = fact;
    descent->unmet.count += joins;
    pull->listed |= joins;
}

static inline int64_t gain(const struct descent *descent, spot cell, bool is_mine)
{
    int64_t sum = 0;
    for (struct walk fact = minefield_all_facts(descent->field, cell); walk_on(&fact);)
        sum += descent->pulls[fact.at].gains[is_mine];
    return sum;
}

static void flip(struct descent *descent, spot cell)
{
    const int32_t step = (descent->layout[cell] ^= 1) ? 1 : -1;
    for (struct walk fact = minefield_facts(descent->field, cell); walk_on(&fact);)
        add_mines(descent, fact.at, step);
}

/* The cells of a fact that have one value. Those of a mask are picked without a branch, as each is
 * a coin toss; those of a list are left to the caller. */
static inline struct walk cells_with(const struct descent *descent, fact_id fact, bool is_mine)
{
    struct walk cells = minefield_cells(descent->field, fact);
    unsigned mines = 0;
    for (unsigned i = 0; cells.mask && descent->field->stencil.mask >> i; i++)
        mines |= (unsigned)descent->layout[fact + cells.offsets[i]] << i;
    cells.mask &= is_mine ? mines : ~mines;
    return cells;
}

/* Flips the best of a fact's cells. False if none gains. A random low byte settles ties, and lets
 * half of the flips that gain nothing through. */
static bool flip_best(struct descent *descent, fact_id fact, bool is_mine)
{
    spot best = 0;
    int64_t best_score = INT8_MAX;
    for (struct walk cell = cells_with(descent, fact, is_mine); walk_on(&cell);) {
        if (descent->layout[cell.at] != is_mine)
            continue;
        const int64_t score =
            256 * gain(descent, cell.at, is_mine) + (uint8_t)random_next(&descent->seed);
        best = score > best_score ? cell.at : best;
        best_score = score > best_score ? score : best_score;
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
        left += descent->layout[cell.at] == is_mine && gain(descent, cell.at, is_mine) > 0;
    for (struct walk cell = minefield_cells(descent->field, fact); left && walk_on(&cell);)
        if (descent->layout[cell.at] == is_mine && gain(descent, cell.at, is_mine) > 0 &&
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
        if (error && !flip_best(descent, fact, error > 0) && descent->pulls[fact].weight < INT8_MAX)
            descent->pulls[fact].weight++;
        descent->pulls[fact].listed = false;
        add_mines(descent, fact, 0);
    }
    *spare = turns;
}

size_t descent_improve(const struct minefield *field, uint8_t *layout)
{
    struct descent descent = {field, layout, alloc_zeroed(field->facts, sizeof(struct pull)),
                              .mines = alloc_zeroed(field->facts - field->masked, sizeof(int32_t))};
    for (fact_id fact = 0; fact < field->facts; fact++)
        if (minefield_binds(field, fact)) {
            descent.pulls[fact] = (struct pull){
                .weight = FIRST_WEIGHT,
                .excess = fact < field->masked ? (int8_t)-field->clues[fact].mines : 0};
            add_mines(&descent, fact, walk_mines(minefield_cells(field, fact), layout));
        }
    struct ids spare = {0};
    const size_t least_turns = minefield_has_groups(field) ? TURNS_WITH_GROUPS * field->open : 0;
    size_t fewest = SIZE_MAX;
    for (size_t idle = 0, turns = 0;
         descent.unmet.count && (idle < PATIENCE || turns < least_turns); idle++) {
        turns += descent.unmet.count;
        sweep(&descent, &spare);
        if (descent.unmet.count < fewest - fewest / PROGRESS) {
            fewest = descent.unmet.count;
            idle = turns = 0;
        }
    }
    free(spare.items);
    free(descent.unmet.items);
    free(descent.mines);
    free(descent.pulls);
    return descent.unmet.count;
}
