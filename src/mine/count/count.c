#include "mine/count/census.h"

#include <assert.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "mine/count/isolated.h"
#include "mine/count/paths.h"
#include "mine/field/deduce.h"

/* A diagram with this many nodes a cell is narrow: any search would take longer over it. */
enum { CELL_NODES = 256 };

struct census {
    struct minefield field; /* its values also hold the last layout */
    bool by_mines;          /* without a total, every layout is taken to have no mines */
    struct isolated isolated;
    struct paths *parts;
    size_t count, capacity;
    /* One for each part, and then at `count + i` the product of those at 2i and 2i + 1. The last is
     * that of all parts. */
    struct factor *factors;
    struct factor rest, board; /* the isolated cells, and all open cells */
};

static bool add_part(struct census *census, const struct region *region, size_t most_nodes)
{
    struct diagram diagram = diagram_new(SIZE_MAX, most_nodes + CELL_NODES * region->inner);
    if (region->inner)
        diagram_append(&diagram, schedule_with_care(region));
    if (diagram.too_wide) {
        diagram_free(&diagram);
        return false;
    }
    census->parts =
        alloc_grow(census->parts, &census->capacity, census->count + 1, sizeof(struct paths));
    census->parts[census->count++] = paths_new(diagram, census->by_mines);
    return true;
}

/* The first part is empty, so that there always is one. */
static bool find_parts(struct census *census, size_t most_nodes)
{
    const struct minefield *field = &census->field;
    struct region region = region_new(field);
    bool *taken = alloc_zeroed(field->size, sizeof *taken);
    bool fits = add_part(census, &region, most_nodes);
    for (spot at = 0; fits && at < field->size; at++) {
        spot clues[BLOCK];
        if (field->values[at] != MINE_UNKNOWN || taken[at])
            continue;
        if (!minefield_clues_of(field, at, clues)) {
            spots_add(&census->isolated.cells, at);
            continue;
        }
        region_move(&region, at, SIZE_MAX, NULL);
        for (size_t i = 0; i < region.inner; i++)
            taken[region.cells.items[i]] = true;
        fits = add_part(census, &region, most_nodes);
    }
    free(taken);
    region_free(&region);
    return fits;
}

static struct factor *all_parts(const struct census *census)
{
    return &census->factors[2 * census->count - 2];
}

/* Leaves out the terms with more than `mines`. */
static void multiply_parts(struct census *census, size_t mines)
{
    struct factor *factors = census->factors = alloc_array(2 * census->count - 1, sizeof *factors);
    for (size_t i = 0; i < census->count; i++) {
        const struct spread spread = census->parts[i].spreads[ROOT];
        factors[i] = factor_new(spread.low, spread.size);
        for (size_t k = 0; k < spread.size; k++)
            paths_count(&census->parts[i], spread.low + k, factors[i].ways[k]);
    }
    for (size_t i = 0; i + 1 < census->count; i++) {
        const struct factor *a = &factors[2 * i], *b = a + 1;
        const size_t low = a->low + b->low, size = min_size(a->size + b->size - 1, mines - low + 1);
        factors[census->count + i] = factor_new(low, size);
        factor_multiply(&factors[census->count + i], a, b);
    }
}

struct census *census_new(const struct mine_puzzle *puzzle, size_t most_nodes, mpz_t count)
{
    struct census *census = alloc_array(1, sizeof *census);
    *census = (struct census){minefield_new(puzzle), .by_mines = puzzle->has_total,
                              .isolated.by_mines = puzzle->has_total};
    struct deducer deducer = deduce_start(&census->field, puzzle);
    assert(!deducer.contradiction);
    deduce_free(&deducer);
    if (!find_parts(census, most_nodes)) {
        census_free(census);
        return NULL;
    }
    size_t mines = puzzle->has_total ? puzzle->total : 0;
    for (spot at = 0; puzzle->has_total && at < census->field.size; at++)
        mines -= census->field.values[at] == MINE_PRESENT;
    multiply_parts(census, mines);
    const struct factor *parts = all_parts(census);
    census->rest = isolated_count(&census->isolated, excess(mines + 1, parts->low + parts->size),
                                  mines - parts->low);
    census->board = factor_new(mines, 1);
    factor_multiply(&census->board, parts, &census->rest);
    mpz_set(count, census->board.ways[0]);
    return census;
}

void census_free(struct census *census)
{
    if (census->factors) {
        for (size_t i = 0; i < 2 * census->count - 1; i++)
            factor_free(&census->factors[i]);
        factor_free(&census->rest);
        factor_free(&census->board);
    }
    for (size_t i = 0; i < census->count; i++)
        paths_free(&census->parts[i]);
    free(census->factors);
    free(census->parts);
    free(census->isolated.cells.items);
    minefield_free(&census->field);
    free(census);
}

/* Splits each product, from the board down to the parts. */
static void pass_down(struct census *census,
                      void (*split)(const struct factor *, struct factor *, struct factor *))
{
    struct factor *factors = census->factors;
    split(&census->board, all_parts(census), &census->rest);
    for (size_t i = census->count - 1; i--;)
        split(&factors[census->count + i], &factors[2 * i], &factors[2 * i + 1]);
}

void census_chances(struct census *census, double *chances)
{
    const struct minefield *field = &census->field;
    assert(census->board.flows[0] == 0);
    census->board.flows[0] = 1;
    pass_down(census, factor_split_flows);
    double *by_spot = alloc_array(field->size, sizeof *by_spot);
    for (spot at = 0; at < field->size; at++)
        by_spot[at] = field->values[at];
    for (size_t i = 0; i < census->count; i++)
        paths_chances(&census->parts[i], census->factors[i].flows, by_spot);
    const double chance = isolated_chance(&census->isolated, &census->rest);
    for (size_t i = 0; i < census->isolated.cells.count; i++)
        by_spot[census->isolated.cells.items[i]] = chance;
    for (size_t row = 0; row < field->rows; row++)
        memcpy(chances + row * field->cols, by_spot + minefield_spot(field, (struct cell){row, 0}),
               field->cols * sizeof *chances);
    free(by_spot);
}

struct grid census_layout(struct census *census, mpz_srcptr rank, uint64_t *seed)
{
    const struct minefield *field = &census->field;
    census->board.mines = census->board.low;
    mpz_set(census->board.rank, rank);
    pass_down(census, factor_split_rank);
    for (size_t i = 0; i < census->count; i++)
        paths_follow(&census->parts[i], census->factors[i].mines, census->factors[i].rank,
                     field->values);
    isolated_fill(&census->isolated, &census->rest, seed, field->values);
    struct grid layout = grid_new(field->rows, field->cols);
    for (size_t row = 0; row < field->rows; row++)
        memcpy(grid_row(&layout, row), field->values + minefield_spot(field, (struct cell){row, 0}),
               field->cols);
    return layout;
}
