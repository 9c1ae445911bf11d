/* Makes puzzles, and games that need no guess. The folder's only public header. */
#pragma once

#include "base/context.h"
#include "mine/hint/walkthrough.h"

struct generate_order {
    struct geometry geometry;
    enum mine_grade max_grade;
    size_t rows, cols; /* at least 1 */
    struct grid
        picture; /* no grid, or the layout, in that size; then it has no total and is no game */
    bool has_total;
    size_t total; /* of mines; any value, but 0 without `has_total` */
    bool is_game; /* needs safe clues and a total */
    struct cell start;
    unsigned level; /* 0 for any; or else `max_grade` is the level's, and it is no game */
};

struct generated {
    struct grid mines;
    struct grid clues; /* of a game, its opening */
    struct grid given; /* no grid, unless the clues alone cannot fix the picture */
    enum mine_grade grade;
    unsigned level; /* the nearest found to the order's, or 0 if that is */
    bool is_padded; /* that level took many more clues than the puzzle needs */
};

struct generate_cost {
    double bytes, seconds;
};

/* The most mines that a random layout has room for. */
size_t generate_room(const struct generate_order *order);

/* Whether the board is two cells across, and no clue can tell those two apart. */
bool generate_needs_even_total(const struct generate_order *order);

/* The least that the order takes. Any size may be asked about. */
struct generate_cost generate_least_cost(const struct generate_order *order);

/* A puzzle has one layout without the total, within `max_grade`, and no given cell to spare. Nor
 * has it a clue to spare, unless that keeps it down to its level. In a game, opening the cells that
 * are proved safe, with the total, clears the board. False only for a total with which no layout
 * was found: none may exist, as for one mine on 2x2.
 *
 * Close to linear in the cells, but less so for a picture of noise or of a fine pattern.
 * GRADE_SEARCH is exponential at worst. */
bool generate_puzzle(const struct generate_order *order, const struct context *context,
                     struct generated *made);

void generated_free(struct generated *made);
