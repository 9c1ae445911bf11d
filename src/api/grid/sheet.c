#include "api/grid/sheet.h"

#include <stdio.h>

#include "api/json.h"
#include "api/text.h"
#include "base/alloc.h"
#include "base/utf8.h"

struct reader {
    const struct sheet *sheet;
    struct problem *problem;
    struct buffer cells; /* grown row by row, so that a false width cannot claim memory */
    size_t row, row_start;
};

void sheet_add(struct sheet *sheet, struct sheet_row row)
{
    sheet->rows = alloc_grow(sheet->rows, &sheet->capacity, sheet->count + 1, sizeof row);
    sheet->rows[sheet->count++] = row;
}

void sheet_free(struct sheet *sheet)
{
    free(sheet->rows);
}

static struct place next_place(const struct reader *reader)
{
    struct place at = sheet_place(reader->sheet, reader->row);
    at.col = reader->cells.size - reader->row_start + 1;
    return at;
}

static bool refuse_cell(const struct reader *reader, struct span token)
{
    return alphabet_refuse(reader->sheet->alphabet, token, next_place(reader), reader->problem);
}

static bool read_cell(struct reader *reader, struct span token)
{
    unsigned char entry = alphabet_look_up(reader->sheet->alphabet, token);
    if (!entry)
        return refuse_cell(reader, token);
    *buffer_extend(&reader->cells, 1) = (char)(entry - ALPHABET_VALID);
    return true;
}

/* Translates a run of digits, or returns false. Unlike the table's loop, this one vectorises, and a
 * fully clued grid needs no other. An alphabet's digits start at 0, and stand for themselves. */
static bool translate_digits(const unsigned char *values, struct span run, uint8_t *restrict out)
{
    uint8_t largest = 0;
    for (size_t i = 0; i < run.size; i++) {
        out[i] = (uint8_t)(run.at[i] - '0');
        largest = out[i] > largest ? out[i] : largest;
    }
    return largest <= 9 && values['0' + largest];
}

static bool read_run(struct reader *reader, struct span run)
{
    const unsigned char *values = reader->sheet->alphabet->values;
    uint8_t *out = (uint8_t *)buffer_reserve(&reader->cells, run.size);
    size_t good = translate_digits(values, run, out) ? run.size : 0;
    for (unsigned char entry; good < run.size && (entry = values[(uint8_t)run.at[good]]);)
        out[good++] = entry - ALPHABET_VALID;
    reader->cells.size += good;
    if (good == run.size)
        return true;
    uint32_t code;
    size_t length = utf8_decode(span_after(run, good), &code);
    return refuse_cell(reader, (struct span){run.at + good, max_size(length, 1)});
}

static const char *find_ellipsis(struct span text)
{
    return memmem(text.at, text.size, TEXT_ELLIPSIS, strlen(TEXT_ELLIPSIS));
}

/* In a board of declared width, one ellipsis stands for the dots that fill the row. */
static bool read_packed(struct reader *reader, struct span text)
{
    const struct sheet *sheet = reader->sheet;
    bool fillable = sheet->width && sheet->alphabet == &alphabet_of_board;
    const char *ellipsis = fillable ? find_ellipsis(text) : NULL;
    if (!ellipsis)
        return read_run(reader, text);
    struct span before = {text.at, (size_t)(ellipsis - text.at)};
    struct span after = span_after(text, before.size + strlen(TEXT_ELLIPSIS));
    if (find_ellipsis(after))
        return problem_at(reader->problem, sheet_place(sheet, reader->row),
                          "more than one ellipsis (" TEXT_ELLIPSIS "), so the dots could be shared "
                          "out in several ways. Write the dots.");
    if (before.size + after.size >= sheet->width)
        return problem_at(reader->problem, sheet_place(sheet, reader->row),
                          "the row is full without its ellipsis (" TEXT_ELLIPSIS "). Write the "
                          "dots, and check the header.");
    size_t dots = sheet->width - before.size - after.size;
    if (!read_run(reader, before))
        return false;
    memset(buffer_extend(&reader->cells, dots), 0, dots);
    return read_run(reader, after);
}

static bool read_spaced(struct reader *reader, struct span text)
{
    const struct alphabet *alphabet = reader->sheet->alphabet;
    for (struct span token; (token = span_word(&text, " \t")).size;) {
        bool looks_packed = token.size > 1 && alphabet->values[(uint8_t)token.at[0]];
        if (looks_packed && !alphabet_look_up(alphabet, token))
            return problem_at(reader->problem, next_place(reader),
                              "'%s' is not one %s. If the row is packed, a space in it may stand "
                              "for %s, and remove other spaces.",
                              excerpt_of(token).text, alphabet->noun, alphabet->gap);
        if (!read_cell(reader, token))
            return false;
    }
    return true;
}

static bool read_delimited(struct reader *reader, struct span text, char separator)
{
    while (text.at) {
        struct span token = span_trim(span_cut(&text, separator), " \t");
        if (separator == ';' &&
            span_word(&(struct span){token.at, token.size}, ", \t").size != token.size)
            return problem_at(reader->problem, next_place(reader),
                              "the row mixes ; with another separator, so ; may end a cell or a "
                              "row. Use one separator, and a line for each row.");
        if (!read_cell(reader, token))
            return false;
    }
    return true;
}

/* A JSON value as it would be written in a separated row. */
static struct span token_of(const cJSON *value, char scratch[static 32])
{
    if (cJSON_IsString(value))
        return span_trim(json_text(value), " \t\r\n");
    if (cJSON_IsBool(value))
        return span_of(cJSON_IsTrue(value) ? "true" : "false");
    if (!cJSON_IsNumber(value))
        return span_of(cJSON_IsNull(value) ? "null" : cJSON_IsArray(value) ? "[...]" : "{...}");
    if (value->valueint >= 0 && value->valueint <= 9 && value->valueint == value->valuedouble)
        return (struct span){&"0123456789"[value->valueint], 1};
    snprintf(scratch, 32, "%.16g", value->valuedouble);
    return span_of(scratch);
}

static bool read_array(struct reader *reader, const cJSON *array)
{
    char scratch[32];
    for (const cJSON *value = array->child; value; value = value->next)
        if (!read_cell(reader, token_of(value, scratch)))
            return false;
    return true;
}

static bool read_row(struct reader *reader, const struct sheet_row *row)
{
    if (row->array)
        return read_array(reader, row->array);
    if (!row->separator)
        return read_packed(reader, span_trim(row->text, " \t"));
    if (row->separator == ' ')
        return read_spaced(reader, row->text);
    return read_delimited(reader, row->text, row->separator);
}

static bool check_width(const struct reader *reader, size_t width)
{
    const struct sheet *sheet = reader->sheet;
    size_t found = reader->cells.size - reader->row_start;
    if (found == width)
        return true;
    return problem_at(reader->problem, sheet_place(sheet, reader->row),
                      "has %zu cell%s, but %s %zu. %s", found, found == 1 ? "" : "s",
                      sheet->width ? "the header declares" : "the first row has", width,
                      alphabet_has_unknown(sheet->alphabet)
                          ? "Give every row the same number, with ? for what is not known."
                          : "Give every row the same number.");
}

bool sheet_read(struct sheet *sheet, struct grid *grid, struct problem *problem)
{
    if (!sheet_settle_forms(sheet, problem))
        return false;
    struct reader reader = {.sheet = sheet, .problem = problem};
    size_t width = sheet->width, text_size = 0;
    for (size_t i = 0; i < sheet->count; i++)
        text_size += sheet->rows[i].text.size;
    buffer_reserve(&reader.cells, text_size);
    for (; reader.row < sheet->count; reader.row++, reader.row_start = reader.cells.size) {
        bool read = read_row(&reader, &sheet->rows[reader.row]);
        if (!reader.row && !width)
            width = reader.cells.size;
        if (!read || !check_width(&reader, width)) {
            buffer_free(&reader.cells);
            return false;
        }
    }
    *grid = (struct grid){sheet->count, width, (uint8_t *)reader.cells.bytes};
    return true;
}
