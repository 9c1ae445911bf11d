#include "mine/play/position.h"

#include <math.h>

#include "mine/field/deduce.h"
#include "mine/questions/layouts.h"

/* A wider diagram would make too large a chain. */
enum { MOST_NODES = 1 << 17 };

static struct id_lists transposed(struct id_lists lists, size_t count, size_t range)
{
    struct id_lists result = {alloc_zeroed(range + 2, sizeof(uint32_t)),
                              alloc_array(lists.starts[count], sizeof(uint32_t))};
    for (size_t i = 0; i < lists.starts[count]; i++)
        result.starts[lists.items[i] + 2]++;
    for (size_t i = 2; i < range + 2; i++)
        result.starts[i] += result.starts[i - 1];
    for (uint32_t list = 0; list < count; list++)
        for (size_t i = lists.starts[list]; i < lists.starts[list + 1]; i++)
            result.items[result.starts[lists.items[i] + 1]++] = list;
    return result;
}

/* Closes the certain cells, and returns those that are covered and safe. */
static struct ids close_certain(struct minefield *field, const struct mine_puzzle *puzzle,
                                const double *marginals)
{
    struct ids safe = {0};
    struct deducer deducer = deduce_new(field);
    for (size_t row = 0, i = 0; row < puzzle->clues.rows; row++)
        for (spot col = 0; col < puzzle->clues.cols; col++, i++) {
            const spot cell = plane_row(&field->plane, row) + col;
            if (marginals[i] == 0 || marginals[i] == 1)
                deduce_give(&deducer, cell, marginals[i] == 1);
            if (marginals[i] == 0 && puzzle->clues.cells[i] == MINE_UNKNOWN &&
                (!puzzle->given.cells || puzzle->given.cells[i] == MINE_UNKNOWN))
                ids_add(&safe, cell);
        }
    deduce_free(&deducer);
    return safe;
}

/* Builds the diagram, and returns the open cells in their order. */
static struct ids order_cells(struct position *position, const struct minefield *field)
{
    struct ids order = {0};
    struct region region = region_new(field);
    bool *taken = alloc_zeroed(field->size, sizeof *taken);
    for (spot cell = 0; cell < field->size && !position->diagram.too_wide; cell++) {
        if (!minefield_is_open(field, cell) || taken[cell] ||
            !walk_first(minefield_facts(field, cell)))
            continue;
        region_move(&region, cell, SIZE_MAX, NULL);
        diagram_append(&position->diagram, schedule_with_care(&region));
        while (order.count < position->diagram.cells.count) {
            taken[position->diagram.cells.items[order.count]] = true;
            ids_add(&order, position->diagram.cells.items[order.count]);
        }
    }
    position->layers = order.count;
    if (position->layers && !position->diagram.too_wide)
        diagram_trim(&position->diagram);
    for (spot cell = 0; cell < field->size; cell++)
        if (minefield_is_open(field, cell) && !taken[cell])
            ids_add(&order, cell);
    position->undecided = order.count;
    free(taken);
    region_free(&region);
    return order;
}

/* `observers` are the covered cells in their order, and gets the facts too. */
static void link_observers(struct position *position, const struct minefield *field,
                           struct ids *observers)
{
    uint32_t *numbers = alloc_array(field->size, sizeof *numbers);
    for (uint32_t i = 0; i < position->undecided; i++)
        numbers[observers->items[i]] = i;
    for (fact_id fact = 0; fact < field->facts; fact++)
        if (minefield_binds(field, fact))
            ids_add(observers, fact);
    position->observers = observers->count;
    uint32_t *starts = alloc_zeroed(observers->count + 1, sizeof *starts);
    struct ids seen = {0};
    ids_reserve(&seen, 1);
    for (size_t i = 0; i < observers->count; i++) {
        for (struct walk cell = minefield_all_cells(field, observers->items[i]); walk_on(&cell);)
            if (minefield_is_open(field, cell.at) && cell.at != observers->items[i])
                ids_add(&seen, numbers[cell.at]);
        starts[i + 1] = (uint32_t)seen.count;
    }
    position->sees = (struct id_lists){starts, seen.items};
    position->seen_by = transposed(position->sees, position->observers, position->count);
    free(numbers);
}

bool position_init(struct position *position, const struct mine_puzzle *puzzle,
                   const struct solutions *solutions, const struct budget *budget)
{
    struct layouts *layouts = layouts_new(puzzle, solutions, budget, NULL);
    if (!layouts)
        return false;
    mpz_srcptr count = layouts_count(layouts);
    *position = (struct position){.layouts = mpz_fits_uint_p(count) ? mpz_get_ui(count) : SIZE_MAX,
                                  .diagram = diagram_new(SIZE_MAX, MOST_NODES)};
    double *marginals = layouts_marginals(layouts);
    layouts_free(layouts);

    struct minefield field = puzzle_field_for_play(puzzle);
    const struct ids safe = close_certain(&field, puzzle, marginals);
    struct ids cells = order_cells(position, &field);
    for (size_t i = 0; i < safe.count; i++)
        ids_add(&cells, safe.items[i]);
    position->count = cells.count;
    position->mines = puzzle->total - field.mines;
    position->cells = alloc_array(cells.count, sizeof *position->cells);
    position->safety = alloc_array(cells.count, sizeof *position->safety);
    for (size_t i = 0; i < cells.count; i++) {
        const struct cell at = position->cells[i] = plane_cell(&field.plane, cells.items[i]);
        const double safety = 1 - marginals[at.row * puzzle->clues.cols + at.col];
        position->safety[i] = i < position->undecided ? fmin(safety, nextafter(1, 0)) : 1;
    }
    link_observers(position, &field, &cells);
    free(cells.items);
    free(safe.items);
    free(marginals);
    minefield_free(&field);
    return true;
}

void position_free(struct position *position)
{
    free(position->cells);
    free(position->safety);
    free(position->sees.starts);
    free(position->sees.items);
    free(position->seen_by.starts);
    free(position->seen_by.items);
    diagram_free(&position->diagram);
}
