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
static void add_at_most(CCaDiCaL *solver, const size_t *cells, size_t count, int most, bool value)
{
    for (unsigned subset = 0; subset < 1U << count; subset++) {
        if (__builtin_popcount(subset) != (most < 0 ? 0 : most + 1))
            continue;
        for (size_t i = 0; i < count; i++)
            if (subset >> i & 1)
                ccadical_add(solver, literal(cells[i], !value));
        ccadical_add(solver, 0);
    }
}

/* Variable reached + k says that at least k of the cells so far are `value`. */
static void add_counter(CCaDiCaL *solver, size_t area, int most, bool value, int *variables)
{
    int before = 0;
    for (size_t cell = 0; cell < area; cell++) {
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

static void encode(CCaDiCaL *solver, const struct mine_puzzle *puzzle)
{
    const size_t area = grid_area(&puzzle->clues);
    for (size_t i = 0; i < area; i++) {
        if (puzzle->known.cells && puzzle->known.cells[i] != MINE_UNKNOWN)
            add_clause(solver, literal(i, puzzle->known.cells[i]), 0, 0);
        const int clue = puzzle->clues.cells[i];
        if (clue == MINE_UNKNOWN)
            continue;
        size_t cells[MOST_COUNTED];
        const size_t count = counted_cells(puzzle, i, cells);
        add_at_most(solver, cells, count, clue, true);
        add_at_most(solver, cells, count, (int)count - clue, false);
        if (puzzle->rule == MINE_MINESWEEPER)
            add_clause(solver, literal(i, false), 0, 0);
    }
    int variables = (int)area;
    if (puzzle->has_total && puzzle->total > area) {
        add_clause(solver, 0, 0, 0);
    } else if (puzzle->has_total) {
        add_counter(solver, area, (int)puzzle->total, true, &variables);
        add_counter(solver, area, (int)(area - puzzle->total), false, &variables);
    }
}

static void release_changed_cells(CCaDiCaL *solver, struct mine_answer *answer)
{
    for (size_t i = 0; i < grid_area(&answer->forced); i++)
        if (answer->forced.cells[i] != (ccadical_val(solver, literal(i, true)) > 0))
            answer->forced.cells[i] = MINE_UNKNOWN;
}

struct mine_answer by_direct_clauses(const struct mine_puzzle *puzzle)
{
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    encode(solver, puzzle);
    struct mine_answer answer = {0};
    if (ccadical_solve(solver) == SATISFIABLE) {
        answer.verdict = MINE_UNIQUE;
        answer.forced = grid_new(puzzle->clues.rows, puzzle->clues.cols);
        for (size_t i = 0; i < grid_area(&answer.forced); i++)
            answer.forced.cells[i] = ccadical_val(solver, literal(i, true)) > 0;
    }
    for (size_t i = 0; puzzle->explain && i < grid_area(&answer.forced); i++) {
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
