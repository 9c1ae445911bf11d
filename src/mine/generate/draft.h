/* A puzzle in the making: its layout, and a deducer that is solving it. Then the steps that work on
 * it, one file for each. */
#pragma once

#include "mine/field/deduce.h"
#include "mine/field/region.h"
#include "mine/generate/generate.h"

enum { ROUGHNESSES = 5 };

struct draft {
    const struct generate_order *order;
    uint64_t random;
    unsigned roughness; /* below ROUGHNESSES: the higher, the fewer clues give their cells away */
    struct minefield blank; /* the board, with every clue hidden */
    struct minefield field;
    struct deducer deducer;
    struct ids cells; /* of the board, in reading order */
    uint8_t *layout;  /* by spot */
    uint8_t *clues;   /* by spot: the mines that a clue there counts */
    bool *reserved;   /* by spot: cells that stay safe */
    bool *marked;     /* by spot: cells that the puzzle gives */
    size_t mines;     /* in the layout */
};

/* No mines and no clues. A draft may not be moved. */
void draft_init(struct draft *draft, const struct generate_order *order, uint64_t seed);
void draft_free(struct draft *draft);

/* Hides every clue and reopens every cell. */
void draft_restart(struct draft *draft);

/* Restarts, shows every clue that the rule allows, and deduces what follows. */
void draft_show_all(struct draft *draft);

/* Changes a cell of the layout. Unless the cell is open, the draft must then be restarted. */
void draft_flip(struct draft *draft, spot cell);

/* Has the puzzle give an open cell, and deduces what follows. */
void draft_mark(struct draft *draft, spot cell);

/* Shows a cell's clue, which in a game also closes the cell. */
static inline void draft_show(struct draft *draft, spot at)
{
    deduce_show(&draft->deducer, at, draft->clues[at]);
}

static inline bool draft_may_show(const struct draft *draft, spot at)
{
    return !draft->field.safe_clues || !draft->layout[at];
}

static inline bool draft_is_open(const struct draft *draft, spot cell)
{
    return minefield_is_open(&draft->field, cell);
}

/* Lays the order's total, or a usual fraction of mines, on a draft that has none, outside its
 * reserved cells. With safe clues every such layout is equally likely; other rules get islands. */
void terrain_lay(struct draft *draft);

/* Change the layout where the deducer sticks, until it gets through: with all clues, or as a game
 * from its start. Both keep the order's total, and fail if they find no way to. */
bool perturb_puzzle(struct draft *draft);
bool perturb_game(struct draft *draft);

/* All clues and the draft's marks must settle its layout, within the order's grade. Keeps only the
 * marks that are needed with all clues, and shows only the clues that are needed with those. */
void thin_draft(struct draft *draft);

/* Whether every layout of the region's field agrees with this one, which is by spot, on up to
 * MOST_AROUND open cells. Moves the region about. */
bool implied_cells(struct region *region, const uint8_t *layout, const spot *cells, size_t count);

/* Shows more of the draft's clues in the puzzle that was made of it, to bring that down to the
 * order's level and never below. Sets the `level` that it then has. */
void level_lower(struct draft *draft, struct generated *made);

/* Play the draft as a game, in which each cell that is proved safe shows its clue: from the start,
 * or from an earlier result. That is how many entries of the deducer's log have been played. */
size_t play_start(struct draft *draft);
size_t play_on(struct draft *draft, size_t played);

/* The grade of a game that pairs and the total clear. */
enum mine_grade play_grade(struct draft *draft);

/* Leaves the draft showing what the first click opens. */
void play_opening(struct draft *draft);
