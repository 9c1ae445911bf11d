/* The shape of a board: which cells a clue counts. */
#pragma once

#include "mine/field/minefield.h"

/* A rule is one row: its name here and in the API, its traits, and the [rows, cols] offsets that a
 * clue counts. On a staggered board, odd rows lie half a cell to the right, and the offsets are
 * those of an even row. */
/* clang-format off */
#define MINE_RULES(RULE)                                                                 \
    RULE(MINE_CROSS, "cross", 0,                                                         \
         {-1, 0}, {0, -1}, {0, 0}, {0, 1}, {1, 0})                                       \
    RULE(MINE_SQUARE, "square", 0,                                                       \
         {-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1})   \
    RULE(MINE_MINESWEEPER, "minesweeper", RULE_SAFE_CLUES,                               \
         {-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1})           \
    RULE(MINE_HEX, "hex", RULE_SAFE_CLUES | RULE_STAGGERED,                              \
         {-1, -1}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 0})                            \
    RULE(MINE_KNIGHT, "knight", RULE_SAFE_CLUES,                                         \
         {-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1})
/* clang-format on */

enum { RULE_SAFE_CLUES = 1, RULE_STAGGERED = 2 };

#define RULE_CONSTANT(constant, ...) constant,
enum mine_rule { MINE_RULES(RULE_CONSTANT) };

enum { MOST_NEIGHBOURS = MOST_AROUND - 1 };

struct offset {
    int32_t rows, cols;
};

struct shape {
    size_t count;
    struct offset offsets[MOST_NEIGHBOURS]; /* no two alike */
};

/* The zero value is a plain board under MINE_CROSS. */
struct geometry {
    enum mine_rule rule;
    bool wrap; /* opposite edges join; a staggered board then has an even number of rows */
    struct shape neighbours; /* in place of the rule's shape, unless it has no offsets */
};

/* Whether a cell that shows a clue is safe. */
bool geometry_has_safe_clues(const struct geometry *geometry);

bool geometry_is_staggered(const struct geometry *geometry);

/* Whether it is this rule with its own shape, and edges that do not join. */
bool geometry_is_plain(const struct geometry *geometry, enum mine_rule rule);

/* The highest number that a clue can show on a large board. */
unsigned geometry_largest_clue(const struct geometry *geometry);

/* The offsets of a clue's cells, in reading order. If a clue's own cell is safe, that is among
 * them: it adds nothing to the count. Returns how many. */
size_t geometry_offsets(const struct geometry *geometry, struct offset offsets[MOST_AROUND]);

/* A geometry on a board of some size, made ready for geometry_around(). */
struct neighbourhood {
    size_t rows, cols;
    bool wrap, staggered;
    bool repeats; /* two offsets may reach one cell */
    size_t count;
    struct offset offsets[MOST_AROUND];
};

struct neighbourhood geometry_neighbourhood(const struct geometry *geometry, size_t rows,
                                            size_t cols);

/* The cells of the clue at a cell, once each, as indexes in reading order. Returns how many. */
size_t geometry_around(const struct neighbourhood *near, struct cell at, size_t cells[MOST_AROUND]);
