/* A Markdown table: cells between bars, with a rule such as |---|---| under its header. */
#include "input/formats/format.h"
#include "input/table/labels.h"
#include "input/table/table.h"
#include "input/text.h"

/* |-|-| would be hidden clues. */
static bool is_rule(const struct alphabet *alphabet, struct span line)
{
    return span_has(line, '|') && !span_trim(line, "|+-: \t").size &&
           span_past(line, alphabet->values['-'] ? "--" : "-").at;
}

static bool recognise(const struct reader *reader, struct span text)
{
    enum { LONGEST_HEAD = 1 << 16 };
    struct line_cursor lines = {.rest = span_first(text, LONGEST_HEAD)};
    const struct span head = span_trim(line_take(&lines), " \t");
    return !reader->alphabet->values['|'] && span_has(head, '|') &&
           ((span_starts_with(head, "|") && span_ends_with(head, "|")) ||
            is_rule(reader->alphabet, line_take(&lines)));
}

static struct span without_outer_bars(struct span line)
{
    line = span_trim(line, " \t");
    line = span_after(line, span_starts_with(line, "|"));
    line.size -= span_ends_with(line, "|");
    return line;
}

/* Markdown demands a header, so people leave it empty, or put their first row there. */
static enum header_choice judge_header(const struct reader *reader, struct sheet *sheet)
{
    if (!span_trim(sheet->rows->text, "| \t").size) {
        *sheet = sheet_after(sheet, 1);
        return HEADER_NO;
    }
    if (reader->header != HEADER_UNSAID)
        return reader->header;
    struct token_walk walk = token_walk(sheet->rows);
    for (size_t col = 0; token_next(&walk); col++)
        if (!alphabet_holds(reader->alphabet, walk.token) ||
            (!col && !walk.token.size && labels_may_head(sheet)))
            return HEADER_YES;
    reader_note(
        reader,
        "The table's header could be cells, and was read as cells. If it is not, add " ADD_HEADER
        ".");
    return HEADER_NO;
}

static bool read_table(struct reader *reader, struct span text)
{
    struct sheet sheet = {reader, .is_settled = true};
    struct line_cursor lines = {.rest = text};
    bool has_rule = false;
    size_t above = 0;
    for (struct span line; line_next(&lines, &line); above = lines.number) {
        if (sheet.count == 1 && !has_rule && is_rule(reader->alphabet, line))
            has_rule = true;
        else
            sheet_add(&sheet,
                      (struct sheet_row){without_outer_bars(line), NULL, (uint32_t)lines.number,
                                         '|', lines.number > above + 1});
    }
    struct sheet table = sheet;
    const enum header_choice said = reader->header;
    if (has_rule)
        reader->header = judge_header(reader, &table);
    const bool read = table_read(reader, table);
    reader->header = said;
    sheet_free(&sheet);
    return read;
}

const struct format format_markdown = {recognise, read_table};
