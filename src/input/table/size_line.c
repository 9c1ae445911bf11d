#include "input/table/size_line.h"

#include "base/utf8.h"
#include "input/cells.h"

/* "4x3" or "4x3x10", with the width first. */
static size_t read_product(struct span line, size_t numbers[static 3])
{
    enum { LONGEST = 64 };
    size_t count = 0;
    struct span rest = span_trim(line, " \t,;\"");
    for (; rest.at && rest.size <= LONGEST && count < 3; count++)
        if (!span_to_size(span_trim(span_cut(&rest, span_has(rest, 'X') ? 'X' : 'x'), " "),
                          &numbers[count]))
            return 0;
    return rest.at || count < 2 ? 0 : count;
}

static size_t numbers_in_row(const struct sheet *sheet, size_t row, size_t numbers[static 3])
{
    return row < sheet->count && !sheet->rows[row].array
               ? row_numbers(sheet->rows[row].text, numbers, 3)
               : 0;
}

bool size_line_find(const struct sheet *sheet, struct size_line *size)
{
    if (!sheet->count || sheet->rows->array || sheet->is_settled)
        return false;
    const struct alphabet *alphabet = sheet->reader->alphabet;
    const struct sheet_row *last = &sheet->rows[sheet->count - 1];
    size_t numbers[3] = {0}, next[3] = {0};
    size_t count = read_product(sheet->rows->text, numbers);
    *size = (struct size_line){numbers[1], numbers[0], 1, .is_certain = count};
    if (!count) {
        count = numbers_in_row(sheet, 0, numbers);
        /* The number of cases, above one case. */
        if (count == 1 && numbers[0] == 1 && numbers_in_row(sheet, 1, next) > 1) {
            count = numbers_in_row(sheet, size->above++, numbers);
            size->is_certain = true;
        }
        size->rows = numbers[0];
        size->cols = numbers[count > 1];
    }
    size->has_total = count == 3;
    size->third = numbers[2];
    if (alphabet->subject == ALPHABET_BOARD && count == 2 && !last->array &&
        row_is_end_mark(last->text) && sheet->count > size->above)
        *size = (struct size_line){numbers[0],    numbers[0],          size->above,       1,
                                   .has_k = true, .third = numbers[1], .is_certain = true};
    size->rows_match = size->rows == sheet->count - size->above - size->below;
    if (size->has_total && alphabet->subject != ALPHABET_CLUES)
        return false;
    /* A row such as 010 is no number. */
    return size->is_certain ||
           (count && size->rows && span_trim_start(sheet->rows->text, " \t").at[0] != '0');
}

bool size_line_read(struct reader *reader, const struct sheet *sheet, struct size_line size)
{
    struct input *input = &reader->input;
    struct sheet rows = sheet_after(sheet, size.above);
    rows.count -= size.below;
    if (size.rows_match && (size.has_k || alphabet_has_space(reader->alphabet)))
        rows.width = size.cols;
    if (!cells_read(&rows, &input->cells))
        return false;
    const struct sheet_row *line = &sheet->rows[size.above - 1];
    const struct place at = line->line ? reader_line(reader, line->line) : sheet_place(sheet, 0);
    if (!size.rows_match || input->cells.cols != size.cols)
        return problem_at(
            reader->problem, at,
            "'%s' declares a size of %zu by %zu, but the rows under it are %zu by %zu. Correct "
            "it%s.",
            excerpt_of(line->text).text, size.rows, size.cols, input->cells.rows, input->cells.cols,
            size.is_certain ? "" : ", or if it is a row, make it like the others");
    if (size.has_total && input->has_total && input->total != size.third)
        return problem_at(reader->problem, at,
                          "declares %zu mines, but the title says %zu. Leave one out.", size.third,
                          input->total);
    input->has_total |= size.has_total;
    input->has_k = size.has_k;
    if (size.has_total || size.has_k)
        *(size.has_k ? &input->k : &input->total) = size.third;
    return true;
}

bool size_line_could_be_cells(const struct sheet *sheet, struct size_line size)
{
    const struct span text = sheet->rows->text;
    return !size.is_certain && row_numbers(text, (size_t[3]){0}, 3) == size.cols &&
           (size.cols == 1 || sheet->rows[1].separator) &&
           alphabet_spells(sheet->reader->alphabet, text);
}

bool size_line_is_likely(const struct sheet *sheet, struct size_line size,
                         const struct matrix *cells)
{
    const struct span text = sheet->rows->text;
    const struct sheet_row *next = &sheet->rows[sheet->count > 1];
    const size_t numbers = row_numbers(text, (size_t[3]){0}, 3);
    if (size.is_certain)
        return true;
    if (!cells->rows) /* the rows under it have a fault of their own */
        return size.rows_match && (next->array || size.cols <= next->text.size);
    const bool is_header = sheet->reader->header == HEADER_YES;
    if (numbers == 1 &&
        (is_header || size.rows == 1 || (!size.rows_match && size.cols != cells->cols)))
        return false;
    /* A contest's "n k" stands above a square board. */
    if (is_header && numbers == 2 && size.rows_match && cells->cols == size.rows &&
        sheet->reader->alphabet->subject == ALPHABET_BOARD)
        return false;
    /* Column numbers, a row with a bad cell, and a packed one with a space are as wide as rows. */
    if (next->array || next->separator || is_header)
        return cells->cols != numbers;
    return (text.size != cells->cols && text.size != next->text.size) ||
           (numbers > 1 && !alphabet_spells(sheet->reader->alphabet, text));
}
