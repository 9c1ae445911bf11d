#include "input/input.h"

#include "input/formats/format.h"
#include "input/table/table.h"
#include "input/table/title.h"
#include "input/text.h"

/* The first that recognises a text reads it. What none does is lines of cells. */
static const struct format *const formats[] = {
    &format_puzz_link, &format_game_id,  &format_other_link, &format_matrix_market,
    &format_r_matrix,  &format_brackets, &format_display,    &format_markdown};

static const struct format *format_of(const struct reader *reader, struct span text)
{
    text = span_trim(text, TEXT_BLANKS);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->recognise(reader, text))
            return formats[i];
    return NULL;
}

bool input_is_announced(const struct reader *reader, struct span text)
{
    return format_of(reader, text);
}

static bool read_format(struct reader *reader, const struct format *format, struct span text)
{
    const struct span core = span_trim(text, TEXT_BLANKS);
    reader->lines_above += text_locate(text, (size_t)(core.at - text.at)).line - 1;
    return format->read(reader, core);
}

/* For a text that was refused as rows: reads it if a format starts at or under its titles. */
static bool retry_as_format(struct reader *reader, struct span text)
{
    struct line_cursor lines = {.rest = text};
    const struct format *format;
    bool skipped = false;
    for (struct span line; !(format = format_of(reader, lines.rest));) {
        if (lines.number >= MOST_TITLES || !line_next(&lines, &line) ||
            !title_is_prose(reader->alphabet, line))
            return false;
        skipped |= !title_read_total(reader, line);
    }
    reader_start_over(reader);
    reader->lines_above += lines.number;
    if (skipped)
        reader_note(reader, TITLE_NOTE);
    return read_format(reader, format, lines.rest);
}

bool input_read_text(struct reader *reader, struct span text)
{
    const struct format *format = format_of(reader, text);
    if (format)
        return read_format(reader, format, text);
    struct sheet sheet = {.reader = reader};
    sheet_add_lines(&sheet, text);
    const bool read = table_read(reader, sheet);
    sheet_free(&sheet);
    return read || retry_as_format(reader, text);
}

/* An array of strings may be the lines of any file. Leaves nothing if it has other items. */
static struct buffer lines_of(const cJSON *array)
{
    struct buffer text = {0};
    const cJSON *item = array->child;
    for (; cJSON_IsString(item); item = item->next) {
        buffer_add_span(&text, span_trim_end(json_text(item), "\r\n"));
        buffer_add(&text, "\n");
    }
    if (item)
        buffer_free(&text);
    return text;
}

/* Rows come first, as they are the usual thing. What they took for a title or for names may yet
 * belong to a format. */
static bool read_items(struct reader *reader, const cJSON *array)
{
    const size_t notes = reader->notes->size;
    struct sheet sheet = {.reader = reader};
    bool read = sheet_add_items(&sheet, array) && table_read(reader, sheet);
    const bool is_plain = read && reader->input.cells.rows == sheet.count;
    sheet_free(&sheet);
    if (is_plain)
        return true;
    struct buffer text = lines_of(array);
    if (text.size && (!read || input_is_announced(reader, buffer_span(&text)))) {
        reader->notes->size = notes;
        read = retry_as_format(reader, buffer_span(&text));
    }
    buffer_free(&text);
    return read;
}

bool input_read_json(struct reader *reader, const cJSON *value)
{
    if (cJSON_IsString(value)) {
        struct span text = json_text(value);
        reader->lines_above = text_unfence(&text);
        return input_read_text(reader, text);
    }
    if (!cJSON_IsArray(value))
        return problem_at(reader->problem, (struct place){.field = reader->field},
                          "%s. Give an array of rows, or one string with a line for each row.",
                          value ? "wrong type" : "the field is missing");
    return read_items(reader, value);
}
