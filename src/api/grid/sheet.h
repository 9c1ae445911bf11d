/* The one grid reader. JSON and contest text each gather their rows on a sheet; the sheet works out
 * how they are written, and reads them. */
#pragma once

#include <cjson/cJSON.h>

#include "api/grid/alphabet.h"
#include "base/grid.h"

struct sheet_row {
    struct span text;   /* borrowed, and folded */
    const cJSON *array; /* or the row is this array of cells */
    uint32_t line;      /* in contest text, else 0 */
    char separator;     /* ' ', '\t', ',' or ';'; 0 if packed. Set by sheet_settle_forms. */
};

struct sheet {
    const struct alphabet *alphabet;
    const char *field; /* NULL in contest text */
    size_t width;      /* what a contest header declared, else 0 */
    struct sheet_row *rows;
    size_t count, capacity;
};

void sheet_add(struct sheet *sheet, struct sheet_row row);

/* Reads the rows into a new grid, which may be empty. */
bool sheet_read(struct sheet *sheet, struct grid *grid, struct problem *problem);

void sheet_free(struct sheet *sheet);

/* The first step of sheet_read: sets each row's separator, and refuses what has two readings. */
bool sheet_settle_forms(struct sheet *sheet, struct problem *problem);

/* The place of a row that counts from 0, for a problem. */
static inline struct place sheet_place(const struct sheet *sheet, size_t row)
{
    return (struct place){sheet->field, sheet->rows[row].line, row + 1, 0};
}
