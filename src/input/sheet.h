/* Rows that are all cells. Each format of rows gathers them on a sheet, which reads them. */
#pragma once

#include "input/reader.h"
#include "input/row.h"

/* A copy with other `rows` and `count` is a part of it, and is not freed. */
struct sheet {
    const struct reader *reader;
    struct sheet_row *rows;
    size_t count, capacity;
    size_t width;             /* what a header declared, else 0 */
    bool is_settled;          /* the rows came with their separators */
    bool has_names;           /* each row starts with its name */
    bool lost_rows_of_spaces; /* they were taken for blank lines */
    bool lost_empty_lines;
    bool lost_end_marks; /* a stray separator ended every row */
};

void sheet_add(struct sheet *sheet, struct sheet_row row);

/* Add a row for each line of a text, or each item of an array. */
void sheet_add_lines(struct sheet *sheet, struct span text);
bool sheet_add_items(struct sheet *sheet, const cJSON *array);

/* Without its first rows. */
struct sheet sheet_after(const struct sheet *sheet, size_t rows);

/* Without the rows of separators alone that a spreadsheet leaves at the end. */
struct sheet sheet_unpadded(const struct sheet *sheet);

void sheet_free(struct sheet *sheet);

/* The place of a row that counts from 0, for a problem. A field's rows need no line. */
static inline struct place sheet_place(const struct sheet *sheet, size_t row)
{
    const struct reader *reader = sheet->reader;
    const size_t line =
        reader->field || !sheet->rows[row].line ? 0 : sheet->rows[row].line + reader->lines_above;
    return (struct place){reader->field, line, row + 1, 0};
}
