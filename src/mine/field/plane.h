/* Where the cells of a board lie in an array. The engines work by spots alone, and use the plane
 * only to choose a good order and to hand a layout back as a grid. */
#pragma once

#include "base/grid.h"

/* A cell's index in the array, which also has a margin. Offsets between spots wrap around. */
typedef uint32_t spot;

struct plane {
    size_t rows, cols;
    spot origin; /* the first cell */
    /* Two rows down is this many spots on. It is odd on hexagons, which gives every cell its
     * neighbours at the same offsets. */
    spot pitch;
};

static inline spot plane_spot(const struct plane *plane, struct cell cell)
{
    return (spot)(plane->origin + (cell.row * plane->pitch + 1) / 2 + cell.col);
}

static inline spot plane_row(const struct plane *plane, size_t row)
{
    return plane_spot(plane, (struct cell){row, 0});
}

static inline struct cell plane_cell(const struct plane *plane, spot at)
{
    const size_t row = 2 * (at - plane->origin) / plane->pitch;
    return (struct cell){row, at - plane_row(plane, row)};
}

/* Copy items of `size` bytes from an array by spot to one in reading order, and back. */
void plane_gather(const struct plane *plane, const void *by_spot, void *in_order, size_t size);
void plane_scatter(const struct plane *plane, const void *in_order, void *by_spot, size_t size);

/* A new grid of the values, which are by spot. */
struct grid plane_grid(const struct plane *plane, const uint8_t *values);
