#include "mine/geometry/rules.h"

#include <string.h>

#define RULE_ROW(constant, name, traits, ...) \
    [constant] = {                            \
        traits, {sizeof((struct offset[]){__VA_ARGS__}) / sizeof(struct offset), {__VA_ARGS__}}},

static const struct {
    unsigned traits;
    struct shape shape;
} RULES[] = {MINE_RULES(RULE_ROW)};

static const struct shape *shape_of(const struct geometry *geometry)
{
    return geometry->neighbours.count ? &geometry->neighbours : &RULES[geometry->rule].shape;
}

bool geometry_has_safe_clues(const struct geometry *geometry)
{
    return RULES[geometry->rule].traits & RULE_SAFE_CLUES;
}

bool geometry_is_staggered(const struct geometry *geometry)
{
    return RULES[geometry->rule].traits & RULE_STAGGERED && !geometry->neighbours.count;
}

bool geometry_is_plain(const struct geometry *geometry, enum mine_rule rule)
{
    return geometry->rule == rule && !geometry->wrap && !geometry->neighbours.count;
}

unsigned geometry_largest_clue(const struct geometry *geometry)
{
    struct offset offsets[MOST_AROUND];
    return (unsigned)geometry_offsets(geometry, offsets) - geometry_has_safe_clues(geometry);
}

static bool comes_before(struct offset a, struct offset b)
{
    return a.rows != b.rows ? a.rows < b.rows : a.cols < b.cols;
}

/* Adds an offset to a list in reading order, unless it is there. Returns the new length. */
static size_t insert(struct offset *offsets, size_t count, struct offset offset)
{
    size_t place = count;
    while (place && comes_before(offset, offsets[place - 1]))
        place--;
    if (place && !comes_before(offsets[place - 1], offset))
        return count;
    memmove(offsets + place + 1, offsets + place, (count - place) * sizeof offset);
    offsets[place] = offset;
    return count + 1;
}

size_t geometry_offsets(const struct geometry *geometry, struct offset offsets[MOST_AROUND])
{
    const struct shape *shape = shape_of(geometry);
    size_t count = 0;
    for (size_t i = 0; i < shape->count; i++)
        count = insert(offsets, count, shape->offsets[i]);
    return geometry_has_safe_clues(geometry) ? insert(offsets, count, (struct offset){0, 0})
                                             : count;
}

/* Offsets that go right round the board are cut short, and those that always leave it are dropped.
 */
struct neighbourhood geometry_neighbourhood(const struct geometry *geometry, size_t rows,
                                            size_t cols)
{
    struct neighbourhood near = {rows, cols, geometry->wrap, geometry_is_staggered(geometry)};
    struct offset offsets[MOST_AROUND];
    for (size_t i = 0, count = geometry_offsets(geometry, offsets); i < count; i++) {
        const size_t down = (size_t)labs(offsets[i].rows), across = (size_t)labs(offsets[i].cols);
        near.repeats |= near.wrap && (2 * down >= rows || 2 * across >= cols);
        if (near.wrap)
            near.offsets[near.count++] =
                (struct offset){(int32_t)(offsets[i].rows % (int64_t)rows),
                                (int32_t)(offsets[i].cols % (int64_t)cols)};
        else if (down < rows && across < cols + near.staggered)
            near.offsets[near.count++] = offsets[i];
    }
    return near;
}

/* A line that is less than `size` off the board, brought back onto it. */
static size_t wrapped(int64_t line, size_t size)
{
    return line < 0               ? (size_t)line + size
           : (size_t)line >= size ? (size_t)line - size
                                  : (size_t)line;
}

size_t geometry_around(const struct neighbourhood *near, struct cell at, size_t cells[MOST_AROUND])
{
    const int64_t shift = near->staggered && at.row % 2;
    size_t count = 0;
    for (const struct offset *offset = near->offsets; offset < near->offsets + near->count;
         offset++) {
        const int64_t row = (int64_t)at.row + offset->rows;
        const int64_t col = (int64_t)at.col + offset->cols + (shift & offset->rows);
        bool is_new = near->wrap || ((size_t)row < near->rows && (size_t)col < near->cols);
        cells[count] = wrapped(row, near->rows) * near->cols + wrapped(col, near->cols);
        for (size_t i = 0; near->repeats && i < count; i++)
            is_new &= cells[i] != cells[count];
        count += is_new;
    }
    return count;
}
