#include "input/cells.h"

#include "base/alloc.h"
#include "base/utf8.h"
#include "input/diagnosis.h"
#include "input/entries.h"
#include "input/misfit.h"
#include "input/number.h"
#include "input/spacing.h"
#include "input/text.h"

struct cursor {
    const struct sheet *sheet;
    const struct alphabet *alphabet;
    struct problem *problem, *later_problem; /* the second takes any fault after a misfit */
    struct cell at;
    /* One of them grows row by row, so that a false width cannot claim memory. */
    struct buffer bytes;
    struct entries entries;
    struct decimal_marks marks;
    struct diagnosis diagnosis;
};

static bool read_cell(struct cursor *cursor, struct span token)
{
    int64_t value;
    if (!alphabet_look_up(cursor->alphabet, token, &value)) {
        if (!diagnosis_add(&cursor->diagnosis, cursor->sheet, cursor->at, token))
            return false;
        cursor->problem = cursor->later_problem;
        value = 0;
    }
    if (cursor->alphabet->real)
        number_watch_marks(&cursor->marks, token);
    else if (token.size >= strlen("1.23e4"))
        misfit_note_rounding(cursor->sheet->reader, token);
    if (cursor->alphabet->weighted)
        entries_add(&cursor->entries, cursor->at, value);
    else
        *buffer_extend(&cursor->bytes, 1) = (char)value;
    cursor->at.col++;
    return true;
}

/* Translates a run of digits, or returns false. Unlike the table's loop, this one vectorises, and a
 * fully clued grid needs no other. */
static bool translate_digits(unsigned digits, struct span run, uint8_t *restrict out)
{
    uint8_t largest = 0;
    for (size_t i = 0; i < run.size; i++) {
        out[i] = (uint8_t)(run.at[i] - '0');
        largest = out[i] > largest ? out[i] : largest;
    }
    return largest < digits;
}

/* Reads as many cells of one byte as the run starts with, and returns the rest. */
static struct span read_bytes(struct cursor *cursor, struct span run)
{
    const uint8_t *values = cursor->alphabet->values;
    uint8_t *out = (uint8_t *)buffer_reserve(&cursor->bytes, run.size);
    size_t good = translate_digits(cursor->alphabet->digits, run, out) ? run.size : 0;
    for (uint8_t entry; good < run.size && (entry = values[(uint8_t)run.at[good]]);)
        out[good++] = entry - ALPHABET_VALID;
    cursor->bytes.size += good;
    cursor->at.col += good;
    return span_after(run, good);
}

static bool read_run(struct cursor *cursor, struct span run)
{
    if (!cursor->alphabet->weighted)
        run = read_bytes(cursor, run);
    for (struct span symbol; (symbol = utf8_first(run)).size; run = span_after(run, symbol.size))
        if (!read_cell(cursor, symbol))
            return false;
    return true;
}

static bool fill_to(struct cursor *cursor, size_t col, const char *symbol)
{
    while (cursor->at.col < col)
        if (!read_cell(cursor, span_of(symbol)))
            return false;
    return true;
}

/* In a board of declared width, one ellipsis stands for the dots that fill the row. */
static bool read_packed(struct cursor *cursor, struct span text)
{
    const struct sheet *sheet = cursor->sheet;
    const bool fillable = sheet->width && cursor->alphabet->subject == ALPHABET_BOARD;
    const struct span after = fillable ? span_past(text, TEXT_ELLIPSIS) : (struct span){0};
    if (!after.at)
        return read_run(cursor, text);
    const struct span before = span_first(text, text.size - after.size - strlen(TEXT_ELLIPSIS));
    if (span_past(after, TEXT_ELLIPSIS).at)
        return problem_at(cursor->problem, sheet_place(sheet, cursor->at.row),
                          "more than one ellipsis (" TEXT_ELLIPSIS "), so the dots could be shared "
                          "out in several ways. Write the dots.");
    if (before.size + after.size >= sheet->width)
        return problem_at(cursor->problem, sheet_place(sheet, cursor->at.row),
                          "the row is full without its ellipsis (" TEXT_ELLIPSIS "). Write the "
                          "dots, and check the header.");
    return reader_has_room(sheet->reader, sheet->count, sheet->width,
                           (double)sheet->count * (double)sheet->width) &&
           read_run(cursor, before) && fill_to(cursor, sheet->width - after.size, ".") &&
           read_run(cursor, after);
}

/* Reads as many cells of one byte, each before one separator, as the walk has next. */
static void read_separated_bytes(struct cursor *cursor, struct token_walk *walk)
{
    if (!walk->rest.at || cursor->alphabet->weighted)
        return;
    const uint8_t *values = cursor->alphabet->values;
    const char separator = walk->separator, *at = walk->rest.at, *end = at + walk->rest.size;
    uint8_t *out = (uint8_t *)buffer_reserve(&cursor->bytes, walk->rest.size / 2);
    size_t count = 0;
    for (; end - at > 1; at++) {
        if (*at == ' ')
            continue;
        const uint8_t entry = values[(uint8_t)*at];
        if (!entry || at[1] != separator || *at == separator || *at == '"')
            break;
        out[count++] = entry - ALPHABET_VALID;
        at++;
    }
    cursor->bytes.size += count;
    cursor->at.col += count;
    walk->rest = (struct span){at, (size_t)(end - at)};
}

static bool read_row(struct cursor *cursor, const struct sheet_row *row, size_t width)
{
    if (!row->array && alphabet_has_space(cursor->alphabet))
        return read_run(cursor, row->text) && fill_to(cursor, width, " ");
    if (!row->array && !row->separator)
        return read_packed(cursor, span_trim(row->text, " \t"));
    struct token_walk walk = token_walk(row);
    if (cursor->sheet->has_names)
        token_next(&walk);
    while (read_separated_bytes(cursor, &walk), token_next(&walk))
        if (!read_cell(cursor, walk.token))
            return false;
    return true;
}

static bool check_width(const struct cursor *cursor, size_t width)
{
    const struct sheet *sheet = cursor->sheet;
    const size_t found = cursor->at.col;
    return found == width ||
           problem_at(cursor->problem, sheet_place(sheet, cursor->at.row),
                      "has %zu cell%s, but %s %zu. Give every row the same number%s.", found,
                      found == 1 ? "" : "s",
                      sheet->has_names ? "the table's columns are"
                      : sheet->width   ? "the header declares"
                                       : "the first row has",
                      width, cursor->alphabet->values['?'] ? ", with ? for what is not known" : "");
}

/* In characters. */
static size_t longest_row(const struct sheet *sheet)
{
    size_t longest = 0;
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        size_t length = row->array ? token_count(row) : 0;
        for (size_t i = 0; i < row->text.size; i++)
            length += (row->text.at[i] & 0xc0) != 0x80;
        longest = max_size(longest, length);
    }
    return longest;
}

static bool read_rows(struct cursor *cursor, size_t *width)
{
    const struct sheet *sheet = cursor->sheet;
    if (alphabet_has_space(cursor->alphabet)) {
        *width = *width ? *width : longest_row(sheet);
        if (!reader_has_room(sheet->reader, sheet->count, *width,
                             (double)sheet->count * (double)*width))
            return false;
    }
    size_t text_size = 0;
    for (size_t i = 0; i < sheet->count && !cursor->alphabet->weighted; i++)
        text_size += sheet->rows[i].text.size;
    buffer_reserve(&cursor->bytes, text_size);
    for (; cursor->at.row < sheet->count; cursor->at = (struct cell){cursor->at.row + 1, 0}) {
        if (!read_row(cursor, &sheet->rows[cursor->at.row], *width))
            return false;
        if (!cursor->at.row && !*width)
            *width = cursor->at.col;
        if (!check_width(cursor, *width))
            return false;
    }
    return true;
}

static void diagnose(struct cursor *cursor, size_t width)
{
    struct unknowns *unknowns = &cursor->diagnosis.unknowns;
    size_t nonzero = cursor->entries.count;
    for (size_t i = 0; i < cursor->bytes.size; i++)
        nonzero += cursor->bytes.bytes[i] != 0;
    unknowns->has_value[0] = nonzero + unknowns->uses < cursor->at.row * width + cursor->at.col;
    unknowns->has_value[1] = nonzero;
    diagnosis_advise(&cursor->diagnosis, cursor->sheet, width);
}

/* 1,234 has two readings where the comma may mark decimals. */
static bool check_marks(const struct reader *reader, struct decimal_marks marks)
{
    if (marks.has_comma && marks.has_point)
        return problem_at(reader->problem, (struct place){.field = reader->field},
                          "some weights have a comma and others a point, so one of the two "
                          "separates thousands. Write no separator of thousands.");
    if (marks.has_comma && !marks.is_surely_decimal)
        reader_note(reader,
                    "Commas were read as decimal marks. If they separate thousands, remove them.");
    return true;
}

bool cells_read(struct sheet *sheet, struct matrix *matrix)
{
    const struct reader *reader = sheet->reader;
    struct problem later;
    struct cursor cursor = {sheet, reader->alphabet, reader->problem, &later};
    size_t width = sheet->width;
    const bool read = spacing_settle(sheet) && read_rows(&cursor, &width) &&
                      !cursor.diagnosis.has_misfit && check_marks(reader, cursor.marks);
    if (read && !cursor.alphabet->weighted) {
        *matrix = matrix_of_grid((struct grid){sheet->count, width, (uint8_t *)cursor.bytes.bytes});
        return true;
    }
    if (read)
        *matrix = entries_to_matrix(&cursor.entries, reader, sheet->count, width);
    else
        diagnose(&cursor, width);
    buffer_free(&cursor.bytes);
    free(cursor.entries.items);
    return read;
}
