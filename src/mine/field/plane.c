#include "mine/field/plane.h"

#include <string.h>

#include "base/alloc.h"

void plane_gather(const struct plane *plane, const void *by_spot, void *in_order, size_t size)
{
    for (size_t row = 0; row < plane->rows; row++)
        memcpy((char *)in_order + row * plane->cols * size,
               (const char *)by_spot + plane_row(plane, row) * size, plane->cols * size);
}

void plane_scatter(const struct plane *plane, const void *in_order, void *by_spot, size_t size)
{
    for (size_t row = 0; row < plane->rows; row++)
        memcpy((char *)by_spot + plane_row(plane, row) * size,
               (const char *)in_order + row * plane->cols * size, plane->cols * size);
}

struct grid plane_grid(const struct plane *plane, const uint8_t *values)
{
    const struct grid grid = {plane->rows, plane->cols, alloc_array(plane->rows, plane->cols)};
    plane_gather(plane, values, grid.cells, 1);
    return grid;
}
