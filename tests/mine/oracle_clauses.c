/* Cell i is variable i + 1. */
#include <ccadical.h>

#include "oracle.h"
#include "sample.h"

enum { SATISFIABLE = 10 };

static int literal(size_t cell, bool mine)
{
    return (mine ? 1 : -1) * ((int)cell + 1);
}

/* Of up to three literals; the rest are 0. */
static void add_clause(CCaDiCaL *solver, int a, int b, int c)
{
    for (const int *next = (int[]){a, b, c, 0}; *next; next++)
        ccadical_add(solver, *next);
    ccadical_add(solver, 0);
}

/* Forbids every choice of `most` + 1 of the cells to all be `value`. */
static void add_at_most(CCaDiCaL *solver, const uint32_t *cells, size_t count, int most, bool value)
{
    for (unsigned subset = 0; subset < 1U << count; subset++) {
        if (__builtin_popcount(subset) != most + 1)
            continue;
        for (size_t i = 0; i < count; i++)
            if (subset >> i & 1)
                ccadical_add(solver, literal(cells[i], !value));
        ccadical_add(solver, 0);
    }
}

/* Variable reached + k says that at least k of the cells so far are `value`. */
static void add_counter(CCaDiCaL *solver, const struct ids *cells, int most, bool value,
                        int *variables)
{
    int before = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const size_t cell = cells->items[i];
        const int reached = *variables + 1;
        *variables += most + 2;
        add_clause(solver, literal(cell, !value), reached + 1, 0);
        for (int k = 1; before && k <= most; k++) {
            add_clause(solver, -(before + k), reached + k, 0);
            add_clause(solver, -(before + k), literal(cell, !value), reached + k + 1);
        }
        add_clause(solver, -(reached + most + 1), 0, 0);
        before = reached;
    }
}

struct encoder {
    CCaDiCaL *solver;
    int variables;
};

static void add_bounds(void *state, struct bounded *bounded)
{
    struct encoder *encoder = state;
    const struct ids *cells = &bounded->cells;
    if (bounded->least > cells->count) {
        add_clause(encoder->solver, 0, 0, 0);
        return;
    }
    for (int value = 0; value <= 1; value++) {
        const size_t most = value ? bounded->most : cells->count - bounded->least;
        if (most < cells->count && cells->count <= MOST_COUNTED)
            add_at_most(encoder->solver, cells->items, cells->count, (int)most, value);
        else if (most < cells->count)
            add_counter(encoder->solver, cells, (int)most, value, &encoder->variables);
    }
}

static void encode(CCaDiCaL *solver, const struct mine_puzzle *puzzle)
{
    struct encoder encoder = {solver, (int)grid_area(&puzzle->clues)};
    visit_bounds(puzzle, add_bounds, &encoder);
    struct bounded total = {.least = puzzle->total, puzzle->total};
    for (uint32_t i = 0; puzzle->has_total && i < grid_area(&puzzle->clues); i++)
        ids_add(&total.cells, i);
    if (puzzle->has_total)
        add_bounds(&encoder, &total);
    free(total.cells.items);
}

static void release_changed_cells(CCaDiCaL *solver, struct solutions *answer)
{
    for (size_t i = 0; i < grid_area(&answer->forced); i++)
        if (answer->forced.cells[i] != (ccadical_val(solver, literal(i, true)) > 0))
            answer->forced.cells[i] = MINE_UNKNOWN;
}

static struct solutions solve(const struct mine_puzzle *puzzle, bool finds_forced)
{
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    encode(solver, puzzle);
    struct solutions answer = {0};
    if (ccadical_solve(solver) == SATISFIABLE) {
        answer.verdict = MINE_UNIQUE;
        answer.forced = grid_new(puzzle->clues.rows, puzzle->clues.cols);
        for (size_t i = 0; i < grid_area(&answer.forced); i++)
            answer.forced.cells[i] = ccadical_val(solver, literal(i, true)) > 0;
    }
    for (size_t i = 0; finds_forced && i < grid_area(&answer.forced); i++) {
        if (answer.forced.cells[i] == MINE_UNKNOWN)
            continue;
        ccadical_assume(solver, literal(i, !answer.forced.cells[i]));
        if (ccadical_solve(solver) == SATISFIABLE) {
            release_changed_cells(solver, &answer);
            answer.forced.cells[i] = MINE_UNKNOWN;
            answer.verdict = MINE_MULTIPLE;
        }
    }
    ccadical_release(solver);
    return answer;
}

struct solutions by_direct_clauses(const struct mine_puzzle *puzzle)
{
    return solve(puzzle, true);
}

struct solutions one_by_direct_clauses(const struct mine_puzzle *puzzle)
{
    return solve(puzzle, false);
}
