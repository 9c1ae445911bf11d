/* A line that declares a grid's size: "3 4", "3 4 10" or "4x3x10" with a total, "4" for a square,
 * and the header of one contest case. */
#pragma once

#include "input/sheet.h"

#define SIZE_LINE_NOTE "The first line was read as the size. If it is cells, add " ADD_NO_HEADER "."

struct size_line {
    size_t rows, cols;
    size_t above, below; /* the lines before and after the cells; the size is the last above */
    bool has_total, has_k;
    size_t third;    /* the total, or k */
    bool rows_match; /* as many lines follow */
    bool is_certain; /* it could not be meant as cells */
};

/* Whether the sheet starts with what could be one. */
bool size_line_find(const struct sheet *sheet, struct size_line *size);

/* Reads the cells under it, which must match. If they are good but do not, they are left in
 * `reader->input`. */
bool size_line_read(struct reader *reader, const struct sheet *sheet, struct size_line size);

/* After size_line_read() has succeeded: whether the line would pass for one of the rows. */
bool size_line_could_be_cells(const struct sheet *sheet, struct size_line size);

/* After size_line_read() has failed: whether its complaint is the one to make. */
bool size_line_is_likely(const struct sheet *sheet, struct size_line size,
                         const struct matrix *cells);
