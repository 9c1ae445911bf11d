#include "input/table/table.h"

#include "input/cells.h"
#include "input/misfit.h"
#include "input/table/doubts.h"
#include "input/table/labels.h"
#include "input/table/size_line.h"
#include "input/table/title.h"
#include "input/text.h"

static bool read_plain(struct reader *reader, struct sheet sheet)
{
    if (!doubts_check_decimals(&sheet))
        return false;
    if (cells_read(&sheet, &reader->input.cells)) {
        doubts_note(&sheet);
        return true;
    }
    return reader->header == HEADER_UNSAID && reader->problem->col && labels_may_head(&sheet) &&
           problem_add(reader->problem, "If the first row is column numbers, add " ADD_HEADER ".");
}

static bool read_under_header(struct reader *reader, const struct sheet *sheet, size_t above)
{
    const struct sheet rest = sheet_after(sheet, above), table = sheet_after(sheet, above - 1);
    if (!read_plain(reader, rest))
        return false;
    labels_keep_head(reader, &table);
    return true;
}

/* For a sheet with no size line, whose first `titles` rows are words. A title in the shape of a row
 * is more likely a row with a fault, or names that the user has to call a header. */
static bool read_unsized(struct reader *reader, const struct sheet *sheet, size_t titles)
{
    if (reader->header == HEADER_YES && sheet->count && (!titles || titles < sheet->count))
        return read_under_header(reader, sheet, max_size(titles, 1));
    if (!titles || titles == sheet->count)
        return read_plain(reader, *sheet);
    if (!read_plain(reader, sheet_after(sheet, titles)))
        return false;
    for (size_t i = 0; i < titles; i++) {
        if (title_is_shaped_as(sheet->rows[i].text, &sheet->rows[titles],
                               reader->input.cells.cols)) {
            reader_start_over(reader);
            return read_plain(reader, sheet_after(sheet, i));
        }
    }
    return true;
}

/* Whether it is one cell, drawn as a symbol. A 1 above it is then hardly a cell. */
static bool is_drawn(const struct sheet_row *row)
{
    const struct span text = span_trim(row->text, " \t");
    return span_is(text, "#") || span_is(text, ".");
}

/* For a sheet that was read as cells, whose first row could be a size line. The cells stand, unless
 * it took a legend to make cells of that line's x or spaces. */
static bool reconsider(struct reader *reader, const struct sheet *sheet, struct size_line size)
{
    const size_t cols = reader->input.cells.cols;
    const bool has_space = alphabet_has_space(reader->alphabet);
    if (!size.rows_match || (size.cols != cols && !has_space) ||
        (cols < 2 && !sheet->rows->line && !is_drawn(&sheet->rows[sheet->count - 1])))
        return true;
    const struct span line = sheet->rows->text;
    if (size.cols == cols && (text_longest_word(line) || (has_space && line.size != cols))) {
        reader_start_over(reader);
        reader_note(reader, SIZE_LINE_NOTE);
        return size_line_read(reader, sheet, size);
    }
    reader_note(reader, "The first row could be a size line, but was read as cells. If it is the "
                        "size, add " ADD_HEADER ".");
    return true;
}

/* For a sheet with what could be a size line under its titles. If neither reading holds, the
 * likelier one makes the complaint. */
static bool read_sized(struct reader *reader, const struct sheet *sheet, size_t titles,
                       struct size_line size)
{
    const struct sheet rest = sheet_after(sheet, titles);
    const bool cells_first = !titles && reader->header == HEADER_UNSAID;
    if (cells_first && read_plain(reader, rest))
        return reconsider(reader, &rest, size);
    const struct problem as_cells = reader_start_over(reader);
    if (size_line_read(reader, &rest, size)) {
        if (titles && reader->header == HEADER_UNSAID && size_line_could_be_cells(&rest, size))
            reader_note(reader, "The line under the title was read as the size. If it is cells, "
                                "remove the title.");
        return true;
    }
    const bool is_likely =
        size_line_is_likely(&rest, size, &reader->input.cells) &&
        !(cells_first && size.rows_match && size_line_could_be_cells(&rest, size));
    if (is_likely && !titles)
        return false;
    const struct problem as_size = reader_start_over(reader);
    if (!cells_first && read_unsized(reader, sheet, titles))
        return true;
    if (is_likely || cells_first)
        *reader->problem = is_likely ? as_size : as_cells;
    return false;
}

static bool is_labelled(const struct sheet *sheet, size_t titles)
{
    const struct sheet rest = sheet_after(sheet, titles), table = sheet_unpadded(&rest);
    return sheet->reader->header != HEADER_NO && labels_head(&table);
}

/* Moves a row that states the total out of the sheet. */
static bool take_total(struct reader *reader, struct sheet *sheet, size_t row)
{
    if (row >= sheet->count || !title_read_total(reader, sheet->rows[row].text))
        return false;
    memmove(sheet->rows + 1, sheet->rows, row * sizeof *sheet->rows);
    *sheet = sheet_after(sheet, 1);
    return true;
}

/* Takes the total from a title, or else from under the size line or the grid. Returns how many
 * titles are left. */
static size_t count_titles(struct reader *reader, struct sheet *sheet)
{
    const struct alphabet *alphabet = reader->alphabet;
    size_t titles = 0;
    for (size_t seen = 0; titles < sheet->count && seen < MOST_TITLES; seen++) {
        const struct span line = sheet->rows[titles].text;
        const bool is_gap = titles && !alphabet->empty && line.size && row_is_padding(line);
        if (take_total(reader, sheet, titles))
            continue;
        if (!(is_gap || title_is_prose(alphabet, line)) || is_labelled(sheet, titles))
            break;
        titles++;
    }
    if (!reader->input.has_total && !take_total(reader, sheet, titles + 1))
        take_total(reader, sheet, sheet->count - 1);
    return titles;
}

static bool read_under_titles(struct reader *reader, struct sheet sheet, size_t titles)
{
    const bool labelled = is_labelled(&sheet, titles);
    if (labelled || !(reader->alphabet->empty || alphabet_has_space(reader->alphabet)))
        sheet = sheet_unpadded(&sheet);
    titles = min_size(titles, sheet.count);
    const struct sheet rest = sheet_after(&sheet, titles);
    struct size_line size;
    if (reader->header == HEADER_NO)
        return labels_lead(&sheet) ? labels_read_rows(reader, &sheet) : read_plain(reader, sheet);
    if (rest.count && !misfit_check_scale(reader, rest.rows->text, sheet_place(&rest, 0)))
        return false;
    if (labelled)
        return labels_read(reader, &rest);
    return size_line_find(&rest, &size) ? read_sized(reader, &sheet, titles, size)
                                        : read_unsized(reader, &sheet, titles);
}

bool table_read(struct reader *reader, struct sheet sheet)
{
    const size_t titles = count_titles(reader, &sheet);
    if (!read_under_titles(reader, sheet, titles))
        return doubts_explain(&sheet);
    /* The last title may be the header that the user spoke of. */
    const bool has_header = reader->header == HEADER_YES && !reader->input.names[ROWS].count;
    if (reader->header != HEADER_NO && titles > has_header)
        reader_note(reader, TITLE_NOTE);
    return true;
}
