/* A fact over a few cells is written directly, and a longer one as a totalizer. But a 3x3 block is
 * the sum of its three rows, and again of its three columns, each counted in unary and shared with
 * the clues beside it. That takes under half of the direct clauses, and lets CaDiCaL learn about
 * overlaps. */
#include "mine/field/sat.h"

#include <assert.h>
#include <ccadical.h>

#include "base/util.h"
#include "mine/field/totalizer.h"

enum { SATISFIABLE = 10, SIDE = 3 };

/* Up to here, direct clauses are no more numerous than a totalizer's, or than those for the strips
 * of a block. */
enum { MOST_DIRECT = 6, MOST_DIRECT_IN_BLOCK = 5 };

/* A number from 0 to `size`, in unary. */
struct number {
    int size;
    int above[SIDE]; /* above[k]: it is greater than k */
};

struct sat {
    CCaDiCaL *solver;
    const struct region *region;
    const uint8_t *layout;
    int variables;
    int holding; /* 0, or the literal that holds the cells beyond the rim */
    /* The counts of rows and columns of three, by their first open cell and its place in them. */
    struct number (*strips)[2][SIDE];
};

/* The formulas are small, short-lived and close to a solution already, so CaDiCaL does best to keep
 * its phases and not simplify: that halved its time on 100x100 boards with half hidden. With
 * `factor`, version 3 would abort on variables that were not declared; older ones ignore the name.
 */
static const struct {
    const char *name;
    int value;
} OPTIONS[] = {
    {"quiet", 1},   {"profile", 0},       {"lucky", 0},  {"inprocessing", 0},
    {"rephase", 0}, {"stabilizeonly", 1}, {"factor", 0},
};

struct sat *sat_new(const struct region *region, const uint8_t *layout)
{
    struct sat *sat = alloc_array(1, sizeof *sat);
    *sat = (struct sat){ccadical_init(), region, layout, .variables = (int)region->cells.count};
    if (region->field->stencil.is_block)
        sat->strips = alloc_zeroed(region->cells.count, sizeof *sat->strips);
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++)
        ccadical_set_option(sat->solver, OPTIONS[i].name, OPTIONS[i].value);
    return sat;
}

void sat_free(struct sat *sat)
{
    ccadical_release(sat->solver);
    free(sat->strips);
    free(sat);
}

static uint8_t in_layout(const struct sat *sat, spot cell)
{
    return sat->layout ? sat->layout[cell] : MINE_SAFE;
}

/* CaDiCaL tries "true" first, so every variable is true where the layout is kept. */
int sat_literal(const struct sat *sat, spot cell, uint8_t value)
{
    const int variable = (int)sat->region->places[cell];
    assert(variable);
    return value == in_layout(sat, cell) ? variable : -variable;
}

int sat_new_variables(struct sat *sat, int count)
{
    sat->variables += count;
    return sat->variables - count + 1;
}

void sat_add_clause(struct sat *sat, const int *literals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (literals[i])
            ccadical_add(sat->solver, literals[i]);
    ccadical_add(sat->solver, 0);
}

void sat_add_literal(struct sat *sat, int literal, int condition)
{
    sat_add_clause(sat, (int[]){literal, -condition}, 2);
}

static struct number complement(struct number number)
{
    struct number rest = {.size = number.size};
    for (int k = 0; k < number.size; k++)
        rest.above[k] = -number.above[number.size - 1 - k];
    return rest;
}

/* Forbids each way for the terms from `next` on to reach `sum`. Term i owns clause[i + 2]. */
static void forbid(struct sat *sat, const struct number *terms, size_t count, size_t next, int sum,
                   int *clause)
{
    if (sum <= 0) {
        sat_add_clause(sat, clause, next + 2);
        return;
    }
    for (int part = 0; next < count && part <= terms[next].size && part <= sum; part++) {
        clause[next + 2] = part ? -terms[next].above[part - 1] : 0;
        forbid(sat, terms, count, next + 1, sum - part, clause);
    }
}

static void add_sum(struct sat *sat, const struct number *terms, size_t count,
                    struct cardinality bounds)
{
    struct number complements[MOST_DIRECT];
    int clause[MOST_DIRECT + 2] = {-bounds.conditions[0], -bounds.conditions[1]}, size = 0;
    for (size_t i = 0; i < count; i++) {
        complements[i] = complement(terms[i]);
        size += terms[i].size;
    }
    forbid(sat, terms, count, 0, bounds.high + 1, clause);
    forbid(sat, complements, count, 0, size - bounds.low + 1, clause);
}

/* The mines in the open cells of one row of a block, or with `upright` of one column. */
static struct number count_strip(struct sat *sat, spot clue, bool upright, int index)
{
    struct walk cell = minefield_cells(sat->region->field, clue);
    cell.mask &= upright ? 0111U << index : 07U << SIDE * index;
    const struct walk cells = cell;
    struct number terms[SIDE + 1] = {0};
    int count = 0, mines = 0;
    for (; walk_on(&cell); mines += in_layout(sat, cell.at))
        terms[count++] = (struct number){1, {sat_literal(sat, cell.at, MINE_PRESENT)}};
    if (count < 2)
        return terms[0];

    const int first = __builtin_ctz(cells.mask), place = upright ? first / SIDE : first % SIDE;
    struct number *strip = &sat->strips[sat->region->places[walk_first(cells)] - 1][upright][place];
    if (!strip->size) {
        for (; strip->size < count; strip->size++)
            strip->above[strip->size] = (mines > strip->size ? 1 : -1) * ++sat->variables;
        terms[count] = complement(*strip);
        add_sum(sat, terms, (size_t)count + 1, (struct cardinality){count, count});
    }
    return *strip;
}

static void add_block(struct sat *sat, spot clue, struct cardinality bounds)
{
    for (int upright = 0; upright <= 1; upright++) {
        struct number terms[SIDE];
        for (int index = 0; index < SIDE; index++)
            terms[index] = count_strip(sat, clue, upright, index);
        add_sum(sat, terms, SIDE, bounds);
    }
}

static void add_cardinality(struct sat *sat, const int *literals, int count,
                            struct cardinality bounds)
{
    if (bounds.low <= 0 && bounds.high >= count)
        return;
    if (bounds.low > count || bounds.high < 0 || bounds.low > bounds.high) {
        sat_add_clause(sat, (int[]){-bounds.conditions[0], -bounds.conditions[1]}, 2);
    } else if (count <= MOST_DIRECT) {
        struct number terms[MOST_DIRECT];
        for (int i = 0; i < count; i++)
            terms[i] = (struct number){1, {literals[i]}};
        add_sum(sat, terms, (size_t)count, bounds);
    } else {
        totalizer_add(sat, literals, (size_t)count, bounds);
    }
}

/* A long fact may have cells beyond the rim. They can take any of its mines, unless they are held.
 */
void sat_add_fact(struct sat *sat, fact_id fact, int condition)
{
    const struct region *region = sat->region;
    const struct fact left = minefield_fact(region->field, fact);
    const int least = fact_least(left);
    if (sat->strips && fact < region->field->masked && left.open > MOST_DIRECT_IN_BLOCK) {
        add_block(sat, fact, (struct cardinality){least, left.mines, .conditions = {condition}});
        return;
    }
    int few[MOST_AROUND], count = 0, held = 0;
    int *literals = left.open > MOST_AROUND ? alloc_array((size_t)left.open, sizeof(int)) : few;
    for (struct walk cell = minefield_cells(region->field, fact); walk_on(&cell);)
        if (region->places[cell.at])
            literals[count++] = sat_literal(sat, cell.at, MINE_PRESENT);
        else
            held += in_layout(sat, cell.at);
    const int beyond = left.open - count;
    add_cardinality(sat, literals, count,
                    (struct cardinality){least - beyond, left.mines, {condition}, count});
    if (beyond) {
        sat->holding = sat->holding ? sat->holding : ++sat->variables;
        add_cardinality(sat, literals, count,
                        (struct cardinality){
                            least - held, left.mines - held, {condition, sat->holding}, count});
    }
    if (literals != few)
        free(literals);
}

void sat_add_facts(struct sat *sat)
{
    for (size_t i = 0; i < sat->region->facts.count; i++)
        sat_add_fact(sat, sat->region->facts.items[i], 0);
}

void sat_add_total(struct sat *sat, int low, int high, int drift)
{
    const struct ids *cells = &sat->region->cells;
    int *literals = alloc_array(cells->count, sizeof *literals);
    for (size_t i = 0; i < cells->count; i++)
        literals[i] = sat_literal(sat, cells->items[i], MINE_PRESENT);
    add_cardinality(sat, literals, (int)cells->count,
                    (struct cardinality){low, high, .drift = drift});
    free(literals);
}

void sat_assume(struct sat *sat, int literal)
{
    ccadical_assume(sat->solver, literal);
}

void sat_hold_rim(struct sat *sat)
{
    for (size_t i = sat->region->inner; i < sat->region->cells.count; i++)
        sat_assume(sat, (int)i + 1);
    if (sat->holding)
        sat_assume(sat, sat->holding);
}

bool sat_solve(struct sat *sat)
{
    return ccadical_solve(sat->solver) == SATISFIABLE;
}

bool sat_try(struct sat *sat, int conflicts)
{
    ccadical_limit(sat->solver, "conflicts", conflicts);
    return sat_solve(sat);
}

uint8_t sat_value(const struct sat *sat, spot cell)
{
    return in_layout(sat, cell) ^ (ccadical_val(sat->solver, (int)sat->region->places[cell]) < 0);
}

void sat_read_model(const struct sat *sat, uint8_t *model)
{
    const spot *cells = sat->region->cells.items;
    for (size_t i = 0; i < sat->region->inner; i++)
        model[cells[i]] = sat_value(sat, cells[i]);
}

bool sat_blames(const struct sat *sat, int literal)
{
    return ccadical_failed(sat->solver, literal);
}

bool sat_blames_rim(const struct sat *sat)
{
    for (size_t i = sat->region->inner; i < sat->region->cells.count; i++)
        if (sat_blames(sat, (int)i + 1))
            return true;
    return sat->holding && sat_blames(sat, sat->holding);
}
