#include "input/diagnosis.h"

#include <math.h>

#include "base/utf8.h"
#include "input/misfit.h"
#include "input/number.h"
#include "input/text.h"

enum { MOST_BARE_SYMBOLS = 3 }; /* in a board that has no other cells: yes, no and oneself */

/* Returns false, with the problem set, if the row's separators are to blame for a misfit. */
static bool check_separators(const struct sheet *sheet, struct place at, struct span token)
{
    const struct alphabet *alphabet = sheet->reader->alphabet;
    struct problem *problem = sheet->reader->problem;
    const struct sheet_row *row = &sheet->rows[at.row - 1];
    const bool is_number = !isnan(number_read_real(token));
    const bool is_decimal = is_number && span_has(token, '0') && text_has_any(token, ".,");
    if (sheet->is_settled || token.size <= 1 || is_decimal || (is_number && alphabet->weighted))
        return true;
    if (row->separator == ';' && text_has_any(token, ", \t"))
        return problem_at(problem, at,
                          "the row mixes ; with another separator, so ; may end a cell or a row. "
                          "Use one separator, and a line for each row.");
    if (!alphabet_spells(alphabet, token))
        return true;
    if (sheet->lost_end_marks && token_count(row) == 1)
        return problem_at(problem, at,
                          "every row ends with '%c', which is no part of a packed row. Remove it.",
                          row->separator);
    /* Where every row has as many tokens, they are cells that a legend or weights could explain. */
    const struct sheet_row *other = row == sheet->rows ? row + sheet->count - 1 : sheet->rows;
    if (row->separator != ' ' || (other != row && other->separator &&
                                  token_count(other) == token_count(row) && token_count(row) > 2))
        return true;
    problem_at(problem, at,
               "'%s' is not one %s. If the row is packed, a space in it may stand for %s, and "
               "remove other spaces.",
               excerpt_of(token).text, alphabet->kind->noun, alphabet->kind->gap);
    unknowns_offer_key(alphabet, "space", problem);
    return is_number && alphabet->subject == ALPHABET_BOARD &&
           problem_add(problem, "%s", misfit_of_weight(alphabet, token));
}

/* Whether it is punctuation with which a program may end its rows. */
static bool ends_its_row(struct span row, struct span token)
{
    row = span_trim_end(row, " \t");
    return row.size && token.size == 1 && token.at == row.at + row.size - 1 &&
           text_has_any(token, "!$%^~>");
}

/* A word, or something as long as a date. */
static bool may_be_a_name(struct span token)
{
    const bool starts_with_digit = text_has_any(span_first(token, 1), TEXT_DIGITS);
    return isnan(number_read_real(token)) && !span_is(token, "inf") &&
           (text_longest_word(token) > starts_with_digit || token.size >= strlen("20-01-01"));
}

bool diagnosis_add(struct diagnosis *diagnosis, const struct sheet *sheet, struct cell at,
                   struct span token)
{
    token = alphabet_unquote(token);
    if (!diagnosis->has_misfit) {
        struct place place = sheet_place(sheet, at.row);
        place.col = at.col + 1;
        if (!check_separators(sheet, place, token))
            return false;
        misfit_refuse(sheet->reader->alphabet, token, place, sheet->reader->problem);
        *diagnosis = (struct diagnosis){true, at};
    }
    const bool is_symbol = unknowns_add(&diagnosis->unknowns, token);
    diagnosis->has_name |= !is_symbol && at.row == diagnosis->first.row && may_be_a_name(token);
    diagnosis->in_row += at.row == diagnosis->first.row;
    diagnosis->in_col += at.col == diagnosis->first.col;
    diagnosis->at_ends += ends_its_row(sheet->rows[at.row].text, token);
    return is_symbol;
}

static bool is_mostly_cells(const struct alphabet *alphabet, const struct sheet_row *row)
{
    size_t cells = 0, others = 0;
    for (struct token_walk walk = token_walk(row);
         (row->array || row->separator) && token_next(&walk);) {
        const bool is_cell = walk.token.size && alphabet_holds(alphabet, walk.token);
        cells += is_cell;
        others += !is_cell;
    }
    return cells && cells >= others;
}

/* For a sheet that has what looks like a name at this place. */
static void offer_header(const struct sheet *sheet, struct cell at)
{
    const struct reader *reader = sheet->reader;
    if (at.row && !at.col)
        problem_add(reader->problem, "If the line is a title, move it to the top.");
    else if (!at.row && !is_mostly_cells(reader->alphabet, sheet->rows))
        problem_add(reader->problem, "If the first row is not cells, add " ADD_HEADER ".");
    else if (!at.row && !at.col)
        problem_add(reader->problem, "If each row starts with its name, add " ADD_ROW_NAMES ".");
}

void diagnosis_advise(const struct diagnosis *diagnosis, const struct sheet *sheet, size_t width)
{
    const struct reader *reader = sheet->reader;
    const struct unknowns *unknowns = &diagnosis->unknowns;
    if (!diagnosis->has_misfit || reader->problem->type != PROBLEM_INVALID_REQUEST ||
        reader->alphabet->subject == ALPHABET_MARKS)
        return;
    const size_t uses = unknowns->uses;
    const struct cell at = diagnosis->first;
    const bool may_have_names = sheet->count > 1 && !sheet->has_names;
    /* Various letters that fill one row, or the first column, and stand nowhere else are names. */
    const bool are_names =
        may_have_names && unknowns->count > 1 &&
        ((diagnosis->in_row == uses && uses >= width) ||
         (diagnosis->in_col == uses && !at.col && unknowns->count == sheet->count));
    const bool is_a_corner =
        may_have_names && uses == 1 && !at.row && !at.col && !strcmp(unknowns->keys[0], "empty");
    /* So many symbols, and no cell among them, are the letters of words. */
    const bool are_words = unknowns->count > MOST_BARE_SYMBOLS && !unknowns->has_value[0] &&
                           !unknowns->has_value[1] && reader->alphabet->subject == ALPHABET_BOARD;
    if (are_names || (diagnosis->has_name && may_have_names))
        offer_header(sheet, at);
    else if (are_words && !sheet->has_names && !sheet->rows[at.row].separator)
        problem_add(reader->problem, "If the lines are names, list them in the field people.");
    else if (uses && diagnosis->at_ends == uses && uses + 1 >= sheet->count)
        problem_add(reader->problem,
                    "It only ends rows, so it is hardly a cell. Remove it from each.");
    else if (!diagnosis->has_name && !is_a_corner)
        unknowns_offer(reader->alphabet, unknowns, reader->problem);
}
