/* A fully clued `square` grid, reduced to one bit for each row and each column.
 *
 * The first row a, the first column b and their corner c fix a layout:
 *
 *     x[i][j] = base[i][j] + u(i) a[j] + u(j) b[i] - u(i) u(j) c,     u = 1, -1, 0, 1, -1, 0, ...
 *
 * where `base` is what an empty first row and column would give. Each cell must come out 0 or 1,
 * and 0 in the row and the column just outside the board. For a given corner that bounds the
 * difference of u(j) a[j] and -u(i) b[i], the levels of the cell's two lines. Bounds on differences
 * need no search: once no cell rules out a level, all lines low is a solution, and so is all high.
 * Every solution has the same number of mines. */
#pragma once

#include "mine/geometry/puzzle.h"

/* Sets of levels. */
enum { LOW = 1, HIGH = 2, EITHER = LOW | HIGH };

/* Lines are numbered from 0 for rows, and from `base.rows` for columns. */
struct lattice {
    const struct mine_puzzle *puzzle;
    struct grid base; /* modulo 256, and one row and column larger than the board */
    size_t count;
    int corner;
    uint8_t *levels;
    size_t *stack, stacked; /* room for every line */
};

struct lattice lattice_new(const struct mine_puzzle *puzzle);
void lattice_free(struct lattice *lattice);

/* u(index) */
int lattice_wave(size_t index);

/* The cell at `index` along a line. */
struct cell lattice_crossing(const struct lattice *lattice, size_t line, size_t index);

/* Whether a cell has a legal value with its row and its column at these levels. */
bool lattice_allows(const struct lattice *lattice, struct cell at, int row_level, int col_level);

/* Narrows the levels for the current corner, in O(cells). False if that shows there is no solution.
 * Otherwise there is one only if the layout at LOW is one. */
bool lattice_settle(struct lattice *lattice);

/* The layout with every undecided line at `level`. */
struct grid lattice_layout(const struct lattice *lattice, int level);
