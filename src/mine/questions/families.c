/* Two layouts of a fully clued `square` grid differ by u(j) b[i] + u(i) a[j], in the terms of
 * linear/lattice.h. So a line with u = 0 flips or stays whatever the others do. Those others are
 * tied by the cells where they cross. But if all layouts agree on the crossings of one row, `a` is
 * a multiple of u there, and each row flips or stays by itself too. The empty row just below the
 * board may be that row. The same holds for columns. */
#include "mine/questions/families.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "mine/count/marginal.h"
#include "mine/linear/lattice.h"
#include "mine/linear/linear.h"

static void add_family(struct families *families, struct family family, mpz_t count)
{
    families->items =
        alloc_grow(families->items, &families->capacity, families->count + 1, sizeof family);
    families->items[families->count++] = family;
    mpz_t size;
    mpz_init(size);
    mpz_setbit(size, family.flips);
    mpz_add(count, count, size);
    mpz_clear(size);
}

void families_add_layout(struct families *families, const struct grid *layout, mpz_t count)
{
    add_family(families, (struct family){.layout = grid_copy(layout)}, count);
}

static bool is_crossing(struct cell at)
{
    return lattice_wave(at.row) && lattice_wave(at.col);
}

/* The line with which a cell flips. Rows have even numbers and columns odd ones. */
static size_t line_of(const struct family *family, struct cell at)
{
    const bool by_col = is_crossing(at) ? family->by_cols : lattice_wave(at.row);
    return by_col ? 2 * at.col + 1 : 2 * at.row;
}

/* Numbers the family's lines. False unless one is forced that makes the others independent. */
static bool find_lines(struct family *family)
{
    const struct grid *forced = &family->forced;
    const size_t lines = 2 * max_size(forced->rows, forced->cols) + 2;
    size_t *bits = alloc_zeroed(lines, sizeof *bits);
    for (struct cell at = {0, 0}; at.row < forced->rows; at.row++)
        for (at.col = 0; at.col < forced->cols; at.col++)
            if (grid_row(forced, at.row)[at.col] == MINE_UNKNOWN)
                bits[line_of(family, at)] = 1;
    bool independent = false;
    for (size_t i = 0; i <= (family->by_cols ? forced->cols : forced->rows); i++)
        independent |= lattice_wave(i) && !bits[2 * i + family->by_cols];
    if (!independent) {
        free(bits);
        return false;
    }
    for (size_t line = 0; line < lines; line++)
        if (bits[line])
            bits[line] = family->flips++;
    family->bits = bits;
    return true;
}

static bool has_lines(const struct mine_puzzle *puzzle)
{
    return puzzle->geometry.rule == MINE_SQUARE && linear_applies(puzzle);
}

/* A cell that is not forced. Taking crossings along the shorter side soon leaves a line forced. */
static uint8_t *cell_to_mark(const struct mine_puzzle *puzzle, const struct grid *forced)
{
    const bool only_crossings = has_lines(puzzle), upright = forced->rows < forced->cols;
    for (size_t i = 0;; i++) {
        const struct cell at = upright ? (struct cell){i % forced->rows, i / forced->rows}
                                       : (struct cell){i / forced->cols, i % forced->cols};
        uint8_t *cell = &grid_row(forced, at.row)[at.col];
        if (*cell == MINE_UNKNOWN && (!only_crossings || is_crossing(at)))
            return cell;
    }
}

/* Adds the puzzle's layouts if they are one family. Otherwise returns its forced cells. */
static struct grid add_if_family(struct families *families, const struct mine_puzzle *puzzle,
                                 mpz_t count)
{
    struct solutions solutions = verdict_find(puzzle, GOAL_FORCED, NULL);
    struct family family = {solutions.mines, .forced = solutions.forced};
    grid_free(&solutions.alternative);
    bool found = solutions.verdict == MINE_UNIQUE;
    if (found)
        grid_free(&family.forced);
    for (int by_cols = 0; !found && by_cols <= 1 && has_lines(puzzle); by_cols++) {
        family.by_cols = by_cols;
        found = find_lines(&family);
    }
    if (!found) {
        grid_free(&family.layout);
        return family.forced;
    }
    add_family(families, family, count);
    return (struct grid){0};
}

void families_find(struct families *families, const struct mine_puzzle *puzzle, size_t enough,
                   mpz_t count)
{
    struct mine_puzzle part = *puzzle;
    size_t depth = 0, capacity = 0;
    struct grid *waiting =
        alloc_array(0, sizeof *waiting); /* the marks of the parts to be solved */
    struct grid forced = add_if_family(families, &part, count);
    while (forced.cells || depth) {
        if (forced.cells) {
            uint8_t *cell = cell_to_mark(puzzle, &forced);
            waiting = alloc_grow(waiting, &capacity, depth + 2, sizeof *waiting);
            *cell = MINE_SAFE;
            waiting[depth++] = grid_copy(&forced);
            *cell = MINE_PRESENT;
            waiting[depth++] = forced;
        }
        part.known = waiting[--depth];
        const bool wanted = !enough || mpz_cmp_ui(count, enough) < 0;
        forced = wanted ? add_if_family(families, &part, count) : (struct grid){0};
        grid_free(&part.known);
    }
    free(waiting);
}

void families_free(struct families *families)
{
    for (size_t i = 0; i < families->count; i++) {
        grid_free(&families->items[i].layout);
        grid_free(&families->items[i].forced);
        free(families->items[i].bits);
    }
    free(families->items);
}

static bool flips(const struct family *family, size_t cell)
{
    return family->flips && family->forced.cells[cell] == MINE_UNKNOWN;
}

void families_marginals(const struct families *families, double *marginals)
{
    size_t most = 0;
    for (size_t i = 0; i < families->count; i++)
        most = max_size(most, families->items[i].flips);
    double *weights = alloc_array(families->count, sizeof *weights);
    for (size_t i = 0; i < families->count; i++)
        weights[i] = above_zero(exp2(-(double)(most - families->items[i].flips)));
    for (size_t cell = 0; cell < grid_area(&families->items->layout); cell++) {
        double sums[2] = {0};
        for (size_t i = 0; i < families->count; i++) {
            const struct family *family = &families->items[i];
            const uint8_t value = family->layout.cells[cell];
            sums[value] += weights[i];
            sums[value ^ flips(family, cell)] += weights[i];
        }
        marginals[cell] = marginal_of(sums[MINE_SAFE], sums[MINE_PRESENT]);
    }
    free(weights);
}

struct grid families_layout(const struct families *families, mpz_srcptr rank)
{
    mpz_t rest, size;
    mpz_init_set(rest, rank);
    mpz_init(size);
    const struct family *family = families->items;
    for (; mpz_sgn(rest) && mpz_sizeinbase(rest, 2) > family->flips; family++) {
        mpz_ui_pow_ui(size, 2, family->flips);
        mpz_sub(rest, rest, size);
    }
    struct grid layout = grid_copy(&family->layout);
    for (struct cell at = {0, 0}; family->flips && at.row < layout.rows; at.row++)
        for (at.col = 0; at.col < layout.cols; at.col++)
            if (flips(family, at.row * layout.cols + at.col))
                grid_row(&layout, at.row)[at.col] ^=
                    (uint8_t)mpz_tstbit(rest, family->bits[line_of(family, at)]);
    mpz_clears(rest, size, NULL);
    return layout;
}
