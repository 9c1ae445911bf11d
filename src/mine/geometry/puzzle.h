/* A puzzle in its users' terms, and the names of its facts. */
#pragma once

#include "mine/geometry/rules.h"

/* In `row_totals` and `col_totals`, a line that has none. */
#define MINE_NO_TOTAL SIZE_MAX

/* Some cells, no two alike, that hold `least` to `most` mines. */
struct mine_group {
    size_t first, count; /* in the puzzle's `group_cells` */
    size_t least, most;  /* any values, in that order */
};

/* A copy shares its arrays. All but the geometry and the clues may be left zero. */
struct mine_puzzle {
    struct geometry geometry;
    struct grid clues; /* at least 1x1; cells are 0 to 9, or MINE_UNKNOWN */
    struct grid known; /* no grid, or the player's marks in the size of `clues` */
    struct grid given; /* the same for the puzzle's own marks */
    bool has_total;
    size_t total;                    /* mines on the whole board; any value */
    size_t *row_totals, *col_totals; /* NULL, or one for each line; any values */
    struct mine_group *groups;
    size_t group_count;
    uint32_t *group_cells; /* indexes in reading order */
};

enum mine_fact_kind {
    MINE_FACT_CLUE,
    MINE_FACT_KNOWN,
    MINE_FACT_GIVEN,
    MINE_FACT_ROW_TOTAL,
    MINE_FACT_COL_TOTAL,
    MINE_FACT_GROUP,
    MINE_FACT_TOTAL
};

struct mine_fact {
    enum mine_fact_kind kind;
    union {
        struct cell at; /* of a clue or a mark */
        size_t index;   /* of a line or a group */
    };
};

/* Clues and marks in reading order, and then the other kinds in their order. */
struct mine_facts {
    struct mine_fact *items; /* owned */
    size_t count;
};

/* Whether it has no totals of lines and no groups. */
static inline bool puzzle_has_only_clues(const struct mine_puzzle *puzzle)
{
    return !puzzle->row_totals && !puzzle->col_totals && !puzzle->group_count;
}

/* Frees every array of a puzzle that owns them. */
void puzzle_free(struct mine_puzzle *puzzle);

/* The puzzle as facts. Every cell is open: a deducer applies the givens. */
struct minefield puzzle_field(const struct mine_puzzle *puzzle);

/* The same, with room for deduce_show() to show the clues that are hidden. */
struct minefield puzzle_field_for_play(const struct mine_puzzle *puzzle);

/* What a fact, a mark or the total of the puzzle's field is called. A mark that is in both `known`
 * and `given` is called known. */
struct mine_fact puzzle_name_fact(const struct mine_puzzle *puzzle, const struct minefield *field,
                                  fact_id fact);

/* The same for a list that has none twice. */
struct mine_facts puzzle_name_facts(const struct mine_puzzle *puzzle, const struct minefield *field,
                                    const struct ids *facts);
