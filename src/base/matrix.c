#include "base/matrix.h"

#include <stdlib.h>

void matrix_free(struct matrix *matrix)
{
    grid_free(&matrix->grid);
    free(matrix->entries);
    free(matrix->reals);
    *matrix = (struct matrix){0};
}

const struct entry *matrix_find_negative(const struct matrix *matrix)
{
    for (size_t i = 0; i < matrix->count; i++)
        if (matrix->entries[i].weight < 0)
            return &matrix->entries[i];
    return NULL;
}
