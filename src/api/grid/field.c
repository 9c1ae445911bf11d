#include "api/grid/field.h"

#include "api/grid/sheet.h"
#include "api/json.h"
#include "api/text.h"

static void gather_lines(struct sheet *sheet, struct span text)
{
    struct lines lines = {.rest = text};
    for (struct span line; lines_next(&lines, &line);)
        sheet_add(sheet, (struct sheet_row){.text = line});
}

/* Empty strings at either end are what splitting a text at its line ends leaves behind. */
static bool gather_array(struct sheet *sheet, const cJSON *array, struct problem *problem)
{
    bool after_gap = false;
    for (const cJSON *item = array->child; item; item = item->next) {
        struct place at = {.field = sheet->field, .row = sheet->count + 1};
        struct sheet_row row = {0};
        if (cJSON_IsArray(item))
            row.array = item;
        else if (cJSON_IsString(item))
            row.text = span_trim_end(json_text(item), " \r\n");
        else
            return problem_at(problem, at, "a row must be a string, or an array of cells.");
        if (!row.array && !row.text.size)
            after_gap = sheet->count;
        else if (after_gap)
            return problem_at(problem, at,
                              "the string is empty, and may be a blank line or a row of empty "
                              "cells. Remove it, or write its cells.");
        else
            sheet_add(sheet, row);
    }
    return true;
}

static bool gather(struct sheet *sheet, const cJSON *value, struct problem *problem)
{
    if (cJSON_IsArray(value))
        return gather_array(sheet, value, problem);
    if (!cJSON_IsString(value))
        return problem_at(problem, (struct place){.field = sheet->field},
                          "%s. Give an array of rows, or one string with a line for each row.",
                          value ? "wrong type" : "the field is missing");
    gather_lines(sheet, json_text(value));
    return true;
}

bool field_to_grid(struct field field, const struct alphabet *alphabet, struct grid *grid,
                   struct problem *problem)
{
    struct sheet sheet = {.alphabet = alphabet, .field = field.name};
    bool read = gather(&sheet, field.value, problem) && sheet_read(&sheet, grid, problem);
    sheet_free(&sheet);
    return read;
}
