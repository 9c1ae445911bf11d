#include "input/reader.h"

#include "base/alloc.h"

struct grid input_take_grid(struct input *input)
{
    const struct grid grid = input->cells.grid;
    input->cells.grid = (struct grid){0};
    return grid;
}

void input_free(struct input *input)
{
    matrix_free(&input->cells);
    names_free(&input->names[ROWS]);
    names_free(&input->names[COLS]);
    free(input->own_col);
    *input = (struct input){0};
}

void reader_note(const struct reader *reader, const char *sentence)
{
    if (!span_past(buffer_span(reader->notes), sentence).at)
        buffer_printf(reader->notes, "%s\n", sentence);
}

struct problem reader_start_over(struct reader *reader)
{
    const struct problem problem = *reader->problem;
    *reader->problem = (struct problem){0};
    matrix_free(&reader->input.cells);
    names_free(&reader->input.names[ROWS]);
    names_free(&reader->input.names[COLS]);
    return problem;
}

bool reader_has_room(const struct reader *reader, size_t rows, size_t cols, double bytes)
{
    return (bytes <= (double)reader->room && max_size(rows, cols) <= INT32_MAX) ||
           problem_set(reader->problem, PROBLEM_MEMORY_LIMIT,
                       "A size of %zu by %zu cannot fit the memory limit of %zu MB.", rows, cols,
                       reader->room / MEGABYTE);
}
