#include "input/cells.h"

#include <math.h>

#include "base/alloc.h"
#include "base/utf8.h"
#include "input/entries.h"
#include "input/misfit.h"
#include "input/number.h"
#include "input/spacing.h"
#include "input/text.h"
#include "input/unknowns.h"

struct cursor {
    const struct sheet *sheet;
    const struct alphabet *alphabet;
    struct problem *problem;
    struct cell at;
    /* One of them grows row by row, so that a false width cannot claim memory. */
    struct buffer bytes;
    struct entries entries;
    struct decimal_marks marks;

    /* The first token that is no cell is refused. If it is a symbol the reading goes on, with
     * `problem` pointing elsewhere, so that one legend can explain all the symbols. */
    struct unknowns unknowns;
    struct problem *later_problem;
    struct cell first_misfit;
    bool has_misfit, has_word;
    size_t in_row, in_col, at_ends; /* uses in the row of the first, in its column, and as ends */
};

static struct place next_place(const struct cursor *cursor)
{
    struct place at = sheet_place(cursor->sheet, cursor->at.row);
    at.col = cursor->at.col + 1;
    return at;
}

/* For a token that is no cell: says so in better words if the row's separators are to blame. */
static bool blame_separators(const struct cursor *cursor, struct span token)
{
    const struct alphabet *alphabet = cursor->alphabet;
    const struct sheet *sheet = cursor->sheet;
    const struct sheet_row *row = &sheet->rows[cursor->at.row];
    const bool is_number =
        !isnan(number_read_real(token)) &&
        (alphabet->weighted || (span_has(token, '0') && text_has_any(token, ".,")));
    if (row->separator == ';' && text_has_any(token, ", \t") && !is_number && !sheet->has_names)
        return !problem_at(cursor->problem, next_place(cursor),
                           "the row mixes ; with another separator, so ; may end a cell or a "
                           "row. Use one separator, and a line for each row.");
    if (sheet->is_settled || token.size <= 1 || is_number || !alphabet_spells(alphabet, token))
        return false;
    if (sheet->lost_end_marks && token_count(row) == 1)
        return !problem_at(cursor->problem, sheet_place(sheet, cursor->at.row),
                           "every row ends with '%c', which is no part of a packed row. Remove it.",
                           row->separator);
    /* Where every row has as many tokens, they are cells that a legend or weights could explain. */
    const struct sheet_row *other = row == sheet->rows ? row + sheet->count - 1 : sheet->rows;
    if (row->separator != ' ' || (other != row && other->separator &&
                                  token_count(other) == token_count(row) && token_count(row) > 2))
        return false;
    problem_at(cursor->problem, next_place(cursor),
               "'%s' is not one %s. If the row is packed, a space in it may stand for %s, and "
               "remove other spaces.",
               excerpt_of(token).text, alphabet->kind->noun, alphabet->kind->gap);
    unknowns_offer_key(alphabet, "space", cursor->problem);
    if (alphabet->subject == ALPHABET_BOARD && !alphabet->weighted &&
        number_read(token, &(int64_t){0}))
        problem_add(cursor->problem, "%s", misfit_of_weight(alphabet, token));
    return true;
}

/* Whether it is punctuation with which a program may end its rows. */
static bool ends_its_row(const struct cursor *cursor, struct span token)
{
    const struct span row = span_trim_end(cursor->sheet->rows[cursor->at.row].text, " \t");
    return row.size && token.size == 1 && token.at == row.at + row.size - 1 &&
           span_set_holds(token.at[0], "!$%^~>");
}

/* A word, or something as long as a date. */
static bool may_be_a_name(struct span token)
{
    const bool starts_with_digit = text_has_any(span_first(token, 1), TEXT_DIGITS);
    return isnan(number_read_real(token)) && !span_is(token, "inf") &&
           (text_longest_word(token) > starts_with_digit || token.size >= strlen("20-01-01"));
}

/* Returns whether the reading may go on. */
static bool meet_misfit(struct cursor *cursor, struct span token)
{
    token = alphabet_unquote(token);
    const struct cell at = cursor->at;
    if (!cursor->has_misfit && blame_separators(cursor, token))
        return false;
    const bool is_symbol = unknowns_add(&cursor->unknowns, token);
    if (!cursor->has_misfit) {
        misfit_refuse(cursor->alphabet, token, next_place(cursor), cursor->problem);
        cursor->problem = cursor->later_problem;
        cursor->first_misfit = at;
        cursor->has_misfit = true;
    }
    cursor->has_word |= !is_symbol && at.row == cursor->first_misfit.row && may_be_a_name(token);
    cursor->in_row += at.row == cursor->first_misfit.row;
    cursor->in_col += at.col == cursor->first_misfit.col;
    cursor->at_ends += ends_its_row(cursor, token);
    return is_symbol;
}

static bool read_cell(struct cursor *cursor, struct span token)
{
    int64_t value;
    if (!alphabet_look_up(cursor->alphabet, token, &value)) {
        if (!meet_misfit(cursor, token))
            return false;
        value = 0;
    }
    if (cursor->alphabet->weighted) {
        misfit_note_rounding(cursor->sheet->reader, token);
        number_watch_marks(&cursor->marks, token);
        entries_add(&cursor->entries, cursor->at, value);
    } else {
        *buffer_extend(&cursor->bytes, 1) = (char)value;
    }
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

static bool is_mostly_cells(const struct alphabet *alphabet, const struct sheet_row *row)
{
    size_t cells = 0, others = 0;
    for (struct token_walk walk = token_walk(row);
         (row->array || row->separator) && token_next(&walk);)
        ++*(walk.token.size && alphabet_holds(alphabet, walk.token) ? &cells : &others);
    return cells && cells >= others;
}

/* For a sheet that holds what looks like a name. */
static void offer_header(const struct cursor *cursor, struct problem *problem)
{
    const struct sheet *sheet = cursor->sheet;
    const struct cell at = cursor->first_misfit;
    if (sheet->has_names || sheet->count < 2 || cursor->alphabet->subject == ALPHABET_MARKS)
        return;
    if (at.row && !at.col)
        problem_add(problem, "If the line is a title, move it to the top.");
    else if (!at.row && !is_mostly_cells(cursor->alphabet, sheet->rows))
        problem_add(problem, "If the first row is not cells, add " ADD_HEADER ".");
    else if (!at.row && !at.col)
        problem_add(problem, "If each row starts with its name, add " ADD_ROW_NAMES ".");
}

/* Adds to the refusal of a token what the whole sheet suggests. */
static void advise(struct cursor *cursor, size_t width, struct problem *problem)
{
    struct unknowns *unknowns = &cursor->unknowns;
    const struct sheet *sheet = cursor->sheet;
    size_t nonzero = cursor->entries.count;
    for (size_t i = 0; i < cursor->bytes.size; i++)
        nonzero += cursor->bytes.bytes[i] != 0;
    unknowns->has_value[1] = nonzero;
    unknowns->has_value[0] = nonzero + unknowns->uses < cursor->at.row * width + cursor->at.col;
    const size_t uses = unknowns->uses;
    const struct cell at = cursor->first_misfit;
    /* Various letters that fill one row, or the first column, and stand nowhere else are names. */
    const bool are_names = unknowns->count > 1 && sheet->count > 1 && !sheet->has_names &&
                           ((cursor->in_row == uses && uses >= width) ||
                            (cursor->in_col == uses && !at.col && unknowns->count == sheet->count));
    const bool is_a_corner = uses == 1 && !at.row && !at.col && !strcmp(unknowns->keys[0], "empty");
    if (cursor->has_word || are_names)
        offer_header(cursor, problem);
    else if (uses && cursor->at_ends == uses && uses + 1 >= sheet->count)
        problem_add(problem, "It only ends rows, so it is hardly a cell. Remove it from each.");
    else if (!is_a_corner || sheet->has_names || sheet->count < 2)
        unknowns_offer(cursor->alphabet, unknowns, problem);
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
    struct cursor cursor = {sheet, reader->alphabet, reader->problem, .later_problem = &later};
    size_t width = sheet->width;
    const bool read = spacing_settle(sheet) && read_rows(&cursor, &width) && !cursor.has_misfit &&
                      check_marks(reader, cursor.marks);
    if (read && !cursor.alphabet->weighted) {
        *matrix = matrix_of_grid((struct grid){sheet->count, width, (uint8_t *)cursor.bytes.bytes});
        return true;
    }
    if (read)
        *matrix = entries_to_matrix(&cursor.entries, reader, sheet->count, width);
    else if (cursor.has_misfit && reader->problem->type == PROBLEM_INVALID_REQUEST)
        advise(&cursor, width, reader->problem);
    buffer_free(&cursor.bytes);
    free(cursor.entries.items);
    return read;
}
