#include "input/table/doubts.h"

#include "input/misfit.h"
#include "input/number.h"
#include "input/spacing.h"
#include "input/table/labels.h"
#include "input/text.h"
#include "input/unknowns.h"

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

bool doubts_check_decimals(const struct sheet *sheet)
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

void doubts_note(const struct sheet *sheet)
{
    const struct reader *reader = sheet->reader;
    if (reader->alphabet->subject == ALPHABET_MARKS || !sheet->count)
        return;
    if (!alphabet_has_space(reader->alphabet) && spacing_has_margin(sheet))
        note_margin(reader);
    if (lists_coordinates(sheet))
        reader_note(reader,
                    "The lines were read as rows of weights. If they are a size and " COORDINATES);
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

/* Whether it is more than two lines, each of two whole numbers. */
static bool lists_pairs(const struct sheet *sheet)
{
    size_t rows = 0;
    while (rows < sheet->count && row_numbers(sheet->rows[rows].text, (size_t[2]){0}, 2) == 2)
        rows++;
    return rows == sheet->count && rows > 2 && sheet->reader->alphabet->subject == ALPHABET_BOARD;
}

/* Whether every row, even the first, starts with a name and goes on as cells. */
static bool has_only_row_names(const struct sheet *sheet)
{
    if (sheet->count < 2 || sheet->rows->array || sheet->reader->header == HEADER_NO ||
        !labels_lead(sheet) || labels_head(sheet))
        return false;
    struct span cells = sheet->rows->text;
    const struct span name = span_cut(&cells, row_find_separator(span_trim(cells, " ")));
    return !row_is_padding(cells) && alphabet_spells(sheet->reader->alphabet, cells) &&
           text_longest_word(name) > 1 && !unknowns_add(&(struct unknowns){0}, name);
}

static void refuse_row_names(const struct sheet *sheet)
{
    struct reader headed = *sheet->reader;
    headed.header = HEADER_YES;
    struct sheet table = *sheet;
    table.reader = &headed;
    problem_at(headed.problem, sheet_place(sheet, 0),
               "each row starts with a name, and the first row looks like the others. If the "
               "columns have no names, add " ADD_ROW_NAMES ".");
    if (labels_head(&table))
        problem_add(headed.problem, "If the first row names them, add " ADD_HEADER ".");
}

bool doubts_explain(const struct sheet *sheet)
{
    struct problem *problem = sheet->reader->problem;
    if (lists_coordinates(sheet))
        problem_at(problem, reader_line(sheet->reader, 1), "%s",
                   "the Matrix Market banner is missing. To give a size and " COORDINATES);
    else if (has_only_row_names(sheet))
        refuse_row_names(sheet);
    else if (problem->col && lists_pairs(sheet))
        problem_add(
            problem,
            "If the lines are coordinates, give them as cells, or as a Matrix Market file.");
    return false;
}
