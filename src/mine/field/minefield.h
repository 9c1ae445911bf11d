/* All that the engines know of a puzzle: cells, and facts that say "these cells hold from a to b
 * mines". A cell is open until it has a value, and a fact keeps what it still asks of its open
 * cells.
 *
 * A huge grid cannot afford a list for each clue. So where every clue counts the same offsets, its
 * stencil, a clue is a bit mask over those, and a margin of safe cells stands for the edge. Any
 * other fact lists its cells. The walks at the end of this file hide the difference. */
#pragma once

#include <stdbool.h>

#include "base/alloc.h"
#include "mine/field/plane.h"

/* Cell values. MINE_UNKNOWN is an open cell, a hidden clue, or a cell that is not forced. */
enum { MINE_SAFE = 0, MINE_PRESENT = 1, MINE_UNKNOWN = 15 };

/* The clue of a cell has the number of its spot, and other facts come after the spots. 0 is no
 * fact. The total and the marks have numbers too, so that a list of reasons can name them. */
typedef uint32_t fact_id;
enum { FACT_TOTAL = 1 };

/* The cells of a clue: nine neighbours, and its own. */
enum { MOST_AROUND = 10 };

/* Spots or facts. Start from the zero value. */
struct ids {
    uint32_t *items;
    size_t count, capacity;
};

/* What is left of a fact: at most `mines` of its open cells are mines, and at most `safes` are
 * safe. The two add up to `open` if it is exact. One is negative if it is broken. All are 0 if
 * hidden. */
struct fact {
    int32_t open, mines, safes;
};

/* The same for a clue of the stencil, which is always exact. */
struct clue {
    uint16_t open : 15; /* bit i: the cell at offset ahead[i] is open */
    uint16_t shown : 1;
    int8_t mines, safes;
};

struct listed_fact {
    struct fact left;
    bool shown;
};

struct stencil {
    unsigned mask;            /* a bit for each offset */
    spot ahead[MOST_AROUND];  /* from a clue to its cells, in reading order */
    spot behind[MOST_AROUND]; /* and back */
    bool is_block;            /* it is the whole 3x3 block */
};

/* List i runs from items[starts[i]] to before items[starts[i + 1]]. */
struct id_lists {
    uint32_t *starts, *items;
};

struct minefield {
    struct plane plane;
    spot size;
    uint8_t *values;    /* by spot */
    size_t open, mines; /* how many cells are open, and how many are closed as mines */

    fact_id masked, facts; /* those below `masked` are clues of the stencil: all clues, or none */
    struct stencil stencil;
    struct clue *clues;
    struct listed_fact *listed; /* from `masked` on */
    struct id_lists cells_of;   /* by listed fact */
    struct id_lists facts_of;   /* by spot, of listed facts. NULL if there are none. */
    bool borrows_lists;

    /* The givens, which a deducer applies. */
    uint8_t *marks;  /* NULL, or by spot: bit v is set if a mark says that the value is v */
    bool safe_clues; /* a cell that shows a clue is safe, and is one of that clue's cells */

    bool has_total;
    size_t total; /* of mines in all cells; any value */
};

/* Every cell is open and every fact hidden. Without a stencil, clues are listed. There is room for
 * `others` more facts after the `size` spots. */
struct minefield minefield_new(struct plane plane, spot size, const struct stencil *stencil,
                               size_t others);

/* Takes over the cells of the listed facts, once, and puts them in reading order. No list has a
 * cell twice. */
void minefield_list(struct minefield *field, struct id_lists cells_of);

/* A field in the same state, which `field` must outlive. Costs O(cells). */
struct minefield minefield_copy(const struct minefield *field);

/* The same with only these facts, marks and total. Closed cells stay closed. */
struct minefield minefield_part(const struct minefield *field, const fact_id *facts, size_t count);

void minefield_free(struct minefield *field);

/* Has a fact say that its cells, closed ones too, hold `least` to `most` mines. For a clue the two
 * are equal. Once a deducer works on the field, use deduce_show(). */
void minefield_show(struct minefield *field, fact_id fact, size_t least, size_t most);
void minefield_hide(struct minefield *field, fact_id fact);

/* Adds the marks that a cell has. */
void minefield_add_marks(const struct minefield *field, spot cell, struct ids *marks);

/* Every fact that is shown and every mark, but not the total. */
struct ids minefield_all_given(const struct minefield *field);

/* Whether the same facts bind two open cells. */
bool minefield_are_twins(const struct minefield *field, spot a, spot b);

/* Sorts a list and drops its repeats. */
void ids_sort(struct ids *ids);

static inline void ids_reserve(struct ids *ids, size_t more)
{
    if (ids->count + more > ids->capacity)
        ids->items = alloc_grow(ids->items, &ids->capacity, ids->count + more, sizeof *ids->items);
}

static inline void ids_add(struct ids *ids, uint32_t id)
{
    ids_reserve(ids, 1);
    ids->items[ids->count++] = id;
}

static inline bool minefield_is_open(const struct minefield *field, spot cell)
{
    return field->values[cell] == MINE_UNKNOWN;
}

static inline bool minefield_has_lists(const struct minefield *field)
{
    return field->facts_of.starts;
}

/* Whether it has facts other than clues: totals of lines, or any groups of cells. */
static inline bool minefield_has_groups(const struct minefield *field)
{
    return field->facts > field->size;
}

static inline struct fact minefield_fact(const struct minefield *field, fact_id fact)
{
    if (fact >= field->masked)
        return field->listed[fact - field->masked].left;
    const struct clue clue = field->clues[fact];
    return (struct fact){clue.mines + clue.safes, clue.mines, clue.safes};
}

static inline bool minefield_is_shown(const struct minefield *field, fact_id fact)
{
    return fact < field->masked ? field->clues[fact].shown
                                : field->listed[fact - field->masked].shown;
}

/* The fewest mines that the open cells may hold. It is 0 or less if the fact asks for none. */
static inline int32_t fact_least(struct fact fact)
{
    return fact.open - fact.safes;
}

/* Whether a fact rules out some values of its open cells. Otherwise it is sure to hold. */
static inline bool minefield_binds(const struct minefield *field, fact_id fact)
{
    if (fact < field->masked)
        return field->clues[fact].open;
    const struct fact left = field->listed[fact - field->masked].left;
    return left.open && (left.mines < left.open || left.safes < left.open);
}

/* The number of the mark that says that a cell has a value, and the way back. */
static inline fact_id minefield_mark(const struct minefield *field, spot cell, uint8_t value)
{
    return field->facts + 2 * cell + value;
}

static inline bool minefield_is_mark(const struct minefield *field, fact_id fact)
{
    return fact >= field->facts;
}

static inline spot mark_cell(const struct minefield *field, fact_id mark)
{
    return (mark - field->facts) / 2;
}

static inline uint8_t mark_value(const struct minefield *field, fact_id mark)
{
    return (mark - field->facts) % 2;
}

/* Goes through cells or facts: those of the stencil, and then those of a list.
 *
 *     for (struct walk cell = minefield_cells(field, fact); walk_on(&cell);)
 *         use(cell.at);
 */
struct walk {
    uint32_t at;
    unsigned mask;
    spot centre;
    const spot *offsets;
    const uint32_t *next, *end;
    enum { WALK_ALL, WALK_OPEN, WALK_BINDING } filter; /* for the list */
    const struct minefield *field;
};

static inline __attribute__((always_inline)) bool walk_on(struct walk *walk)
{
    if (walk->mask) {
        walk->at = walk->centre + walk->offsets[__builtin_ctz(walk->mask)];
        walk->mask &= walk->mask - 1;
        return true;
    }
    while (walk->next != walk->end) {
        walk->at = *walk->next++;
        if (walk->filter == WALK_ALL ||
            (walk->filter == WALK_OPEN ? minefield_is_open(walk->field, walk->at)
                                       : minefield_binds(walk->field, walk->at)))
            return true;
    }
    return false;
}

static inline struct walk walk_list(struct walk walk, struct id_lists lists, size_t index)
{
    walk.next = lists.items + lists.starts[index];
    walk.end = lists.items + lists.starts[index + 1];
    return walk;
}

/* All cells of a fact, shown or not. Those of the margin, which are safe, may be among them. */
static inline struct walk minefield_all_cells(const struct minefield *field, fact_id fact)
{
    const struct walk walk = {.mask = fact < field->masked ? field->stencil.mask : 0,
                              .centre = fact,
                              .offsets = field->stencil.ahead,
                              .field = field};
    return fact < field->masked ? walk : walk_list(walk, field->cells_of, fact - field->masked);
}

/* The open cells of a fact that is shown. */
static inline struct walk minefield_cells(const struct minefield *field, fact_id fact)
{
    struct walk walk = minefield_all_cells(field, fact);
    walk.mask = fact < field->masked ? field->clues[fact].open : 0;
    walk.filter = WALK_OPEN;
    return walk;
}

/* All facts that count a cell, hidden ones too. */
static inline struct walk minefield_all_facts(const struct minefield *field, spot cell)
{
    const struct walk walk = {.mask = field->stencil.mask,
                              .centre = cell,
                              .offsets = field->stencil.behind,
                              .field = field};
    return minefield_has_lists(field) ? walk_list(walk, field->facts_of, cell) : walk;
}

/* The facts that bind an open cell. */
static inline struct walk minefield_facts(const struct minefield *field, spot cell)
{
    struct walk walk = minefield_all_facts(field, cell);
    walk.mask = 0;
    for (unsigned i = 0; field->stencil.mask >> i; i++)
        walk.mask |= (unsigned)(field->clues[cell + walk.offsets[i]].open != 0) << i;
    walk.filter = WALK_BINDING;
    return walk;
}

/* The first of a walk, or 0. */
static inline uint32_t walk_first(struct walk walk)
{
    return walk_on(&walk) ? walk.at : 0;
}

/* The mines that a layout, which is by spot, has in the cells of a walk. */
static inline int32_t walk_mines(struct walk cell, const uint8_t *layout)
{
    int32_t mines = 0;
    while (walk_on(&cell))
        mines += layout[cell.at];
    return mines;
}

/* Whether a layout gives a fact's open cells too many mines or too few. */
static inline bool minefield_misses(const struct minefield *field, const uint8_t *layout,
                                    fact_id fact)
{
    if (!minefield_binds(field, fact))
        return false;
    const struct fact left = minefield_fact(field, fact);
    const int32_t mines = walk_mines(minefield_cells(field, fact), layout);
    return mines > left.mines || mines < fact_least(left);
}
