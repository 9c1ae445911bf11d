#include "mine/field/minefield.h"

#include <assert.h>
#include <string.h>

#include "base/util.h"

struct minefield minefield_new(struct plane plane, spot size, const struct stencil *stencil,
                               size_t others)
{
    if (3 * (size_t)size + others > UINT32_MAX) /* each spot numbers a clue and two marks */
        alloc_fail();
    struct minefield field = {
        .plane = plane,
        .size = size,
        .values = alloc_zeroed(size, sizeof *field.values),
        .open = plane.rows * plane.cols,
        .masked = stencil ? size : 0,
        .facts = (fact_id)(size + others),
        .stencil = stencil ? *stencil : (struct stencil){0},
    };
    field.clues = alloc_zeroed(field.masked, sizeof *field.clues);
    field.listed = alloc_zeroed(field.facts - field.masked, sizeof *field.listed);
    for (size_t row = 0; row < plane.rows; row++)
        memset(field.values + plane_row(&plane, row), MINE_UNKNOWN, plane.cols);
    return field;
}

/* Turns lists inside out by a counting sort: item `base + j` of list i becomes item `new_base + i`
 * of list j. The new lists are in rising order. */
static struct id_lists transpose(struct id_lists from, uint32_t count, uint32_t base,
                                 uint32_t new_count, uint32_t new_base)
{
    const uint32_t entries = from.starts[count];
    const struct id_lists to = {alloc_zeroed(new_count + 1, sizeof *to.starts),
                                alloc_array(entries, sizeof *to.items)};
    for (uint32_t k = 0; k < entries; k++)
        to.starts[from.items[k] - base]++;
    for (uint32_t j = 0; j < new_count; j++)
        to.starts[j + 1] += to.starts[j];
    for (uint32_t i = count; i--;)
        for (uint32_t k = from.starts[i]; k < from.starts[i + 1]; k++)
            to.items[--to.starts[from.items[k] - base]] = new_base + i;
    return to;
}

void minefield_list(struct minefield *field, struct id_lists cells_of)
{
    const uint32_t listed = field->facts - field->masked;
    field->facts_of = transpose(cells_of, listed, 0, field->size, field->masked);
    free(cells_of.starts);
    free(cells_of.items);
    field->cells_of = transpose(field->facts_of, field->size, field->masked, listed, 0);
}

static void *copy_of(const void *items, size_t count, size_t size)
{
    return memcpy(alloc_array(count, size), items, count * size);
}

struct minefield minefield_copy(const struct minefield *field)
{
    struct minefield copy = *field;
    copy.borrows_lists = true;
    copy.values = copy_of(field->values, field->size, 1);
    copy.marks = field->marks ? copy_of(field->marks, field->size, 1) : NULL;
    copy.clues = copy_of(field->clues, field->masked, sizeof *field->clues);
    copy.listed = copy_of(field->listed, field->facts - field->masked, sizeof *field->listed);
    return copy;
}

struct minefield minefield_part(const struct minefield *field, const fact_id *facts, size_t count)
{
    struct minefield part = *field;
    part.borrows_lists = true;
    part.has_total = false;
    part.values = copy_of(field->values, field->size, 1);
    part.marks = alloc_zeroed(field->size, 1);
    part.clues = alloc_zeroed(field->masked, sizeof *field->clues);
    part.listed = alloc_zeroed(field->facts - field->masked, sizeof *field->listed);
    for (const fact_id *fact = facts; fact < facts + count; fact++)
        if (*fact == FACT_TOTAL)
            part.has_total = true;
        else if (*fact < field->masked)
            part.clues[*fact] = field->clues[*fact];
        else if (*fact < field->facts)
            part.listed[*fact - field->masked] = field->listed[*fact - field->masked];
        else
            part.marks[mark_cell(field, *fact)] |= (uint8_t)(1 << mark_value(field, *fact));
    return part;
}

void minefield_free(struct minefield *field)
{
    free(field->values);
    free(field->marks);
    free(field->clues);
    free(field->listed);
    if (field->borrows_lists)
        return;
    free(field->cells_of.starts);
    free(field->cells_of.items);
    free(field->facts_of.starts);
    free(field->facts_of.items);
}

static void show_masked(struct minefield *field, spot clue, int mines)
{
    unsigned mask = 0;
    int open = 0;
    for (unsigned i = 0; field->stencil.mask >> i; i++) {
        const uint8_t value = field->values[clue + field->stencil.ahead[i]];
        mask |= (unsigned)(value == MINE_UNKNOWN) << i;
        open += value == MINE_UNKNOWN;
        mines -= value == MINE_PRESENT;
    }
    field->clues[clue] = (struct clue){mask & 0x7fff, true, (int8_t)mines, (int8_t)(open - mines)};
}

void minefield_show(struct minefield *field, fact_id fact, size_t least, size_t most)
{
    if (fact < field->masked) {
        assert(least == most && most <= MOST_AROUND);
        show_masked(field, fact, (int)most);
        return;
    }
    int32_t open = 0, mines = 0;
    for (struct walk cell = minefield_all_cells(field, fact); walk_on(&cell);) {
        open += minefield_is_open(field, cell.at);
        mines += field->values[cell.at] == MINE_PRESENT;
    }
    const size_t possible = (size_t)open + (size_t)mines;
    const struct fact left = {open, (int32_t)min_size(most, possible) - mines,
                              open + mines - (int32_t)min_size(least, possible + 1)};
    field->listed[fact - field->masked] = (struct listed_fact){left, true};
}

void minefield_hide(struct minefield *field, fact_id fact)
{
    if (fact < field->masked)
        field->clues[fact] = (struct clue){0};
    else
        field->listed[fact - field->masked] = (struct listed_fact){0};
}

void minefield_add_marks(const struct minefield *field, spot cell, struct ids *marks)
{
    for (uint8_t value = 0; field->marks && value <= 1; value++)
        if (field->marks[cell] >> value & 1)
            ids_add(marks, minefield_mark(field, cell, value));
}

struct ids minefield_all_given(const struct minefield *field)
{
    struct ids facts = {0};
    for (fact_id fact = 0; fact < field->facts; fact++) {
        if (fact < field->size)
            minefield_add_marks(field, fact, &facts);
        if (minefield_is_shown(field, fact))
            ids_add(&facts, fact);
    }
    return facts;
}

bool minefield_are_twins(const struct minefield *field, spot a, spot b)
{
    struct walk of_a = minefield_facts(field, a), of_b = minefield_facts(field, b);
    while (walk_on(&of_a))
        if (!walk_on(&of_b) || of_a.at != of_b.at)
            return false;
    return !walk_on(&of_b);
}

static int ascending(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void ids_sort(struct ids *ids)
{
    if (!ids->count)
        return;
    qsort(ids->items, ids->count, sizeof *ids->items, ascending);
    size_t kept = 1;
    for (size_t i = 1; i < ids->count; i++)
        if (ids->items[i] != ids->items[kept - 1])
            ids->items[kept++] = ids->items[i];
    ids->count = kept;
}
