#include "input/sheet.h"

#include "base/alloc.h"
#include "input/text.h"

void sheet_add(struct sheet *sheet, struct sheet_row row)
{
    sheet->rows = alloc_grow(sheet->rows, &sheet->capacity, sheet->count + 1, sizeof row);
    sheet->rows[sheet->count++] = row;
}

/* Adds a row of text, or returns false if it is a blank line. Where spaces are cells, none is. */
static bool add_text(struct sheet *sheet, struct sheet_row row)
{
    if (!alphabet_has_space(sheet->reader->alphabet) && !span_trim_start(row.text, " ").size) {
        sheet->lost_rows_of_spaces |= row.text.size > 0;
        return false;
    }
    sheet_add(sheet, row);
    return true;
}

/* Whether a line ends within quotes, given whether it starts so. A quote opens only a whole cell,
 * and "" within it closes and opens again. */
static bool ends_in_quotes(struct span line, bool is_open)
{
    for (size_t i = 0; i < line.size; i++)
        if (line.at[i] == '"')
            is_open = !is_open && (!i || span_set_holds(line.at[i - 1], ",;\t\""));
    return is_open;
}

/* Extends a line over the line ends within its quotes (RFC 4180). Returns false, and changes
 * nothing, if they never close. */
static bool extend_record(struct line_cursor *lines, struct span *record)
{
    struct line_cursor ahead = *lines;
    struct span line = *record;
    for (bool is_open = false; (is_open = ends_in_quotes(line, is_open)); line = line_take(&ahead))
        if (!ahead.rest.size)
            return false;
    record->size = (size_t)(line.at - record->at) + line.size;
    *lines = ahead;
    return true;
}

void sheet_add_lines(struct sheet *sheet, struct span text)
{
    bool after_blank = false;
    bool has_quotes = span_has(text, '"') && !sheet->reader->alphabet->values['"'];
    for (struct line_cursor lines = {.rest = text}; lines.rest.size;) {
        struct sheet_row row = {line_take(&lines), .after_blank = after_blank};
        row.line = (uint32_t)lines.number;
        has_quotes = has_quotes && extend_record(&lines, &row.text);
        after_blank = !add_text(sheet, row);
        sheet->lost_empty_lines |= !row.text.size;
    }
}

/* Empty strings at either end are what splitting a text at its line ends leaves behind. */
bool sheet_add_items(struct sheet *sheet, const cJSON *array)
{
    const struct reader *reader = sheet->reader;
    bool after_gap = false;
    for (const cJSON *item = array->child; item; item = item->next) {
        const struct place at = {.field = reader->field, .row = sheet->count + 1};
        bool added = true;
        if (cJSON_IsArray(item)) {
            sheet_add(sheet, (struct sheet_row){span_of(""), item});
        } else if (cJSON_IsString(item)) {
            /* The spaces before a line end stay, to be noted or read. */
            struct span text = json_text(item), core = span_trim_end(text, " \r\n");
            text.size = core.size + strspn(core.at + core.size, " ");
            added = add_text(sheet, (struct sheet_row){.text = text});
        } else {
            return problem_at(reader->problem, at, "a row must be a string, or an array of cells.");
        }
        if (added && after_gap)
            return problem_at(reader->problem, at,
                              "the string is empty, and may be a blank line or a row of empty "
                              "cells. Remove it, or write its cells.");
        after_gap = !added && sheet->count;
    }
    return true;
}

struct sheet sheet_after(const struct sheet *sheet, size_t rows)
{
    struct sheet part = *sheet;
    if (rows) {
        part.rows += rows;
        part.count -= rows;
    }
    return part;
}

struct sheet sheet_unpadded(const struct sheet *sheet)
{
    struct sheet part = *sheet;
    while (part.count > 1 && !part.rows[part.count - 1].array &&
           row_is_padding(part.rows[part.count - 1].text))
        part.count--;
    return part;
}

void sheet_free(struct sheet *sheet)
{
    free(sheet->rows);
}
