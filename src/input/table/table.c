#include "input/table/table.h"

#include "input/cells.h"
#include "input/misfit.h"
#include "input/number.h"
#include "input/spacing.h"
#include "input/table/labels.h"
#include "input/table/size_line.h"
#include "input/table/title.h"
#include "input/text.h"
#include "input/unknowns.h"

/* A blank line under every row is only double spacing. */
static bool joins_blocks(const struct sheet *sheet)
{
    size_t gaps = 0;
    for (size_t i = 1; i < sheet->count; i++)
        gaps += sheet->rows[i].after_blank;
    return gaps && gaps + 1 < sheet->count;
}

/* A spreadsheet saves an empty cell of a single column as an empty line. */
static bool may_have_lost_cells(const struct sheet *sheet)
{
    const struct reader *reader = sheet->reader;
    return sheet->lost_empty_lines && reader->input.cells.cols == 1 && reader->alphabet->empty &&
           !alphabet_has_space(reader->alphabet);
}

/* Whether each row is packed, but would be one cell too, as 1.0, -1 or a weight of 12 would. */
static bool may_be_one_column(const struct sheet *sheet)
{
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->count; row++)
        if (row->array || row->separator ||
            !alphabet_holds(sheet->reader->alphabet, span_trim(row->text, " \t")))
            return false;
    return sheet->reader->input.cells.cols > 1 && !sheet->reader->alphabet->symbol_count;
}

/* Under weights, 0.5 alone on a line is more likely a decimal than three packed cells. */
static bool check_no_decimals(const struct sheet *sheet)
{
    const struct reader *reader = sheet->reader;
    size_t decimal = sheet->count;
    for (size_t i = sheet->count; i-- && reader->alphabet->weighted && !reader->alphabet->real;) {
        const struct span text = span_trim(sheet->rows[i].text, " \t");
        const enum number_form form = text.size ? number_read(text, &(int64_t){0}) : NUMBER_NONE;
        if (!form)
            return true;
        decimal = form == NUMBER_FRACTION && span_has(text, '0') ? i : decimal;
    }
    return decimal == sheet->count ||
           misfit_refuse(reader->alphabet, span_trim(sheet->rows[decimal].text, " \t"),
                         sheet_place(sheet, decimal), reader->problem);
}

static void note_margin(const struct reader *reader)
{
    struct problem note;
    problem_set(&note, PROBLEM_NONE, "Spaces around the rows were dropped as a margin.");
    unknowns_offer_key(reader->alphabet, "space", &note);
    reader_note(reader, note.detail);
}

static void note_second_readings(const struct reader *reader, const struct sheet *sheet)
{
    if (reader->alphabet->subject == ALPHABET_MARKS || !sheet->count)
        return;
    if (!alphabet_has_space(reader->alphabet) && spacing_has_margin(sheet))
        note_margin(reader);
    if (labels_may_lead(sheet))
        reader_note(reader,
                    "The first column could be row numbers, but was read as cells. If it is "
                    "not cells, remove it.");
    if (may_have_lost_cells(sheet))
        reader_note(reader, "Empty lines were skipped. If they are cells of this one column, "
                            "write a symbol on each.");
    if (joins_blocks(sheet))
        reader_note(reader, "Blocks with a blank line between them were joined into one grid. If "
                            "they are separate, send each by itself.");
    if (may_be_one_column(sheet))
        reader_note(reader, "Each character was read as a cell. For one column of numbers, put "
                            "each in brackets, as in [[1], [0]].");
    if (reader->header == HEADER_UNSAID && labels_may_head(sheet))
        reader_note(reader, "The first row could be column numbers, but was read as cells. If it "
                            "is not cells, add " ADD_HEADER ".");
}

static bool read_plain(struct reader *reader, struct sheet sheet)
{
    if (!check_no_decimals(&sheet))
        return false;
    if (cells_read(&sheet, &reader->input.cells)) {
        note_second_readings(reader, &sheet);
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

/* Whether every row, even the first, starts with a name and goes on as cells. */
static bool has_only_row_names(const struct sheet *sheet)
{
    if (sheet->count < 2 || sheet->reader->header == HEADER_NO || !labels_lead(sheet))
        return false;
    struct span first = sheet->rows->text;
    const struct span name = span_cut(&first, row_find_separator(span_trim(first, " ")));
    return first.at && span_trim(first, ROW_SEPARATORS).size &&
           alphabet_spells(sheet->reader->alphabet, first) && text_longest_word(name) > 1 &&
           !unknowns_add(&(struct unknowns){0}, name) && !is_labelled(sheet, 0);
}

static bool refuse_row_names(const struct sheet *sheet)
{
    struct reader headed = *sheet->reader;
    headed.header = HEADER_YES;
    struct sheet table = *sheet;
    table.reader = &headed;
    problem_at(headed.problem, sheet_place(sheet, 0),
               "each row starts with a name, and the first row looks like the others. If the "
               "columns have no names, add " ADD_ROW_NAMES ".");
    return is_labelled(&table, 0) &&
           problem_add(headed.problem, "If the first row names them, add " ADD_HEADER ".");
}

/* Whether it is more than two lines, each of two whole numbers. */
static bool lists_pairs(const struct sheet *sheet)
{
    size_t rows = 0;
    while (rows < sheet->count && row_numbers(sheet->rows[rows].text, (size_t[2]){0}, 2) == 2)
        rows++;
    return rows == sheet->count && rows > 2 && sheet->reader->alphabet->subject == ALPHABET_BOARD;
}

/* Whether it starts as a Matrix Market file does under its banner: with a size and a number of
 * entries, and then so many lines that each start with a place within that size. */
static bool lists_coordinates(const struct sheet *sheet)
{
    size_t size[3], at[2];
    if (sheet->reader->alphabet->subject != ALPHABET_BOARD || sheet->count < 3 ||
        sheet->is_settled || row_numbers(sheet->rows->text, size, 3) != 3 ||
        size[2] != sheet->count - 1)
        return false;
    for (size_t i = 1; i < sheet->count; i++) {
        struct span rest = sheet->rows[i].text;
        for (size_t side = 0; side < 2; side++)
            if (!span_to_size(span_word(&rest, ROW_SEPARATORS), &at[side]) || at[side] > size[side])
                return false;
    }
    return true;
}

#define COORDINATES                                                                                \
    "lines of coordinates, put '%%MatrixMarket matrix coordinate pattern general' above them, or " \
    "'integer' for 'pattern' if they have values."

bool table_read(struct reader *reader, struct sheet sheet)
{
    const size_t titles = count_titles(reader, &sheet);
    const bool are_coordinates = lists_coordinates(&sheet);
    if (!read_under_titles(reader, sheet, titles)) {
        if (are_coordinates)
            problem_at(reader->problem, reader_line(reader, 1), "%s",
                       "the Matrix Market banner is missing. To give a size and " COORDINATES);
        else if (has_only_row_names(&sheet))
            refuse_row_names(&sheet);
        else if (reader->problem->col && lists_pairs(&sheet))
            problem_add(
                reader->problem,
                "If the lines are coordinates, give them as cells, or as a Matrix Market file.");
        return false;
    }
    if (are_coordinates)
        reader_note(reader,
                    "The lines were read as rows of weights. If they are a size and " COORDINATES);
    /* The last title may be the header that the user spoke of. */
    const bool has_header = reader->header == HEADER_YES && !reader->input.names[ROWS].count;
    if (reader->header != HEADER_NO && titles > has_header)
        reader_note(reader, TITLE_NOTE);
    return true;
}
