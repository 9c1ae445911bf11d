#include "mine/linear/linear.h"

#include <string.h>

#include "base/alloc.h"
#include "mine/geometry/layout.h"
#include "mine/linear/lattice.h"

/* A depth-first search along "if this line is at `level`, so is that one". */
struct tour {
    int level;
    size_t *group; /* by line: 0 until it is reached */
    size_t *tried; /* by line: how many of its crossings */
    size_t *finished, count;
};

static void tour_lines(struct lattice *lattice, struct tour *tour, size_t start)
{
    if (tour->group[start] || lattice->levels[start] != EITHER)
        return;
    tour->group[start] = start + 1;
    lattice->stack[lattice->stacked++] = start;
    while (lattice->stacked) {
        const size_t line = lattice->stack[lattice->stacked - 1];
        const bool is_row = line < lattice->base.rows;
        if (tour->tried[line] == (is_row ? lattice->base.cols : lattice->base.rows)) {
            tour->finished[tour->count++] = lattice->stack[--lattice->stacked];
            continue;
        }
        const struct cell at = lattice_crossing(lattice, line, tour->tried[line]++);
        const size_t other = is_row ? lattice->base.rows + at.col : at.row;
        const int row_level = is_row ? tour->level : EITHER - tour->level;
        if (!tour->group[other] && lattice->levels[other] == EITHER &&
            !lattice_allows(lattice, at, row_level, EITHER - row_level)) {
            tour->group[other] = start + 1;
            lattice->stack[lattice->stacked++] = other;
        }
    }
}

/* A cell between two undecided lines is the same with both low as with both high. It is forced only
 * if they always move together: if they are strongly connected, which Kosaraju's method tells. */
static void release_crossings(struct lattice *lattice, struct grid *forced)
{
    const size_t count = lattice->count, rows = lattice->base.rows;
    size_t *space = alloc_zeroed(6 * count, sizeof *space);
    struct tour up = {HIGH, space, space + count, space + 2 * count, 0};
    struct tour down = {LOW, space + 3 * count, space + 4 * count, space + 5 * count, 0};
    for (size_t line = 0; line < count; line++)
        tour_lines(lattice, &up, line);
    while (up.count)
        tour_lines(lattice, &down, up.finished[--up.count]);
    for (size_t row = 0; row < forced->rows; row++)
        for (size_t col = 0; lattice_wave(row) && down.group[row] && col < forced->cols; col++)
            if (lattice_wave(col) && down.group[rows + col] &&
                down.group[rows + col] != down.group[row])
                grid_row(forced, row)[col] = MINE_UNKNOWN;
    free(space);
}

static void add_solutions(struct lattice *lattice, enum goal goal, struct solutions *solutions)
{
    struct grid lowest = lattice_layout(lattice, LOW);
    if (!layout_solves(lattice->puzzle, &lowest)) {
        grid_free(&lowest);
        return;
    }
    solutions_add(solutions, lowest, goal);
    if (!memchr(lattice->levels, EITHER, lattice->count))
        return;
    solutions_add(solutions, lattice_layout(lattice, HIGH), goal);
    if (goal >= GOAL_MOVE)
        release_crossings(lattice, &solutions->forced);
}

struct solutions linear_solve_square(const struct mine_puzzle *puzzle, enum goal goal)
{
    struct lattice lattice = lattice_new(puzzle);
    struct solutions solutions = {.method = "square"};
    for (lattice.corner = 0; lattice.corner <= 1; lattice.corner++)
        if (lattice_settle(&lattice))
            add_solutions(&lattice, goal, &solutions);
    lattice_free(&lattice);
    return solutions;
}
