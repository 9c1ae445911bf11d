#include "base/matrix.h"

#include <stdlib.h>

void matrix_free(struct matrix *matrix)
{
    grid_free(&matrix->grid);
    free(matrix->entries);
    *matrix = (struct matrix){0};
}

const struct entry *matrix_find_negative(const struct matrix *matrix)
{
    for (size_t i = 0; i < matrix->count; i++)
        if (matrix->entries[i].weight < 0)
            return &matrix->entries[i];
    return NULL;
}

size_t matrix_seek(const struct matrix *matrix, struct cell at)
{
    size_t low = 0;
    for (size_t high = matrix->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const struct entry *entry = &matrix->entries[middle];
        if (entry->row < at.row || (entry->row == at.row && entry->col < at.col))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void matrix_bar(struct matrix *matrix, struct cell at)
{
    const size_t i = matrix_seek(matrix, at);
    if (matrix->grid.cells)
        grid_row(&matrix->grid, at.row)[at.col] = 0;
    else if (i < matrix->count && matrix->entries[i].row == at.row &&
             matrix->entries[i].col == at.col)
        matrix->entries[i].weight = 0;
}

void matrix_compact(struct matrix *matrix)
{
    size_t kept = 0;
    matrix->weighted = false;
    for (size_t i = 0; i < matrix->count; i++) {
        if (!matrix->entries[i].weight)
            continue;
        matrix->weighted |= matrix->entries[i].weight != 1;
        matrix->entries[kept++] = matrix->entries[i];
    }
    matrix->count = kept;
}
