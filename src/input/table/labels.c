#include "input/table/labels.h"

#include "base/utf8.h"
#include "input/body.h"
#include "input/cells.h"
#include "input/number.h"
#include "input/text.h"

/* Fewer numbers than this count up by chance too often to be taken for names. */
enum { FEWEST_NUMBERS = 3 };

/* What is known of the would-be names along one side. */
struct survey {
    size_t count, first;
    size_t in_order, strange, empty, repeats; /* how many count up, are no cells, and so on */
    size_t words;                             /* no cells, with a letter and more */
    size_t decimals;                          /* numbers with a sign or a point */
    struct excerpt last;
};

static void add_name(struct survey *side, const struct alphabet *alphabet, struct span token)
{
    const struct span name = alphabet_unquote(token);
    size_t number;
    const bool is_number = span_to_size(name, &number);
    if (is_number && !side->count)
        side->first = number;
    const bool in_order = is_number && side->first <= 1 && number == side->first + side->count;
    side->in_order += in_order;
    const bool is_word =
        (name.size > 1 || text_longest_word(name)) && !alphabet_spells(alphabet, name);
    side->strange += !alphabet_holds(alphabet, token) && (in_order || is_word);
    side->words += is_word && name.size > 1 && text_longest_word(name);
    side->decimals += !is_number && number_read(name, &(int64_t){0});
    side->empty += !name.size || span_is(name, "null");
    const struct excerpt shown = excerpt_of(name);
    side->repeats += !strcmp(shown.text, side->last.text);
    side->last = shown;
    side->count++;
}

static bool counts_up(const struct survey *side)
{
    return side->count && side->in_order == side->count;
}

/* Whether they cannot be meant as cells. */
static bool are_names(const struct survey *side)
{
    return !side->empty && 3 * side->repeats < side->count &&
           (2 * side->strange > side->count || (counts_up(side) && side->strange));
}

/* Whether they make a table of it, whatever names the other side has. */
static bool are_words(const struct survey *side)
{
    return side->words == side->count && are_names(side);
}

/* A spreadsheet may end every row with empty cells that have no name. Drops up to `most`. */
static struct span without_separators(struct span text, char separator, size_t most)
{
    for (; most && separator != ' ' && text.size && text.at[text.size - 1] == separator; most--)
        text.size--;
    return text;
}

/* Whether the separator sets a cell off from the name that starts the row. */
static bool sets_off_a_cell(const struct sheet *sheet, struct sheet_row row, char separator)
{
    row.separator = separator;
    struct token_walk walk = token_walk(&row);
    for (int i = 0; i < 2; i++)
        if (!token_next(&walk))
            return false;
    return !text_has_any(walk.token, "\t;,") || alphabet_holds(sheet->reader->alphabet, walk.token);
}

/* The first row, with the separator that all rows of a table share. Its names may hold others. */
static struct sheet_row head_of(const struct sheet *sheet)
{
    struct sheet_row head = sheet->rows[0];
    if (head.array || sheet->is_settled)
        return head;
    const char within = row_find_separator(span_trim(head.text, " \t"));
    head.separator = (char)(within && within != ' ' ? within : row_find_separator(head.text));
    const struct sheet_row *below = &sheet->rows[sheet->count > 1];
    for (const char *other = "\t;,"; *other && !sets_off_a_cell(sheet, *below, head.separator);
         other++)
        if (row_has_separator(head.text, *other) && sets_off_a_cell(sheet, *below, *other))
            head.separator = *other;
    head.text = without_separators(head.text, head.separator, SIZE_MAX);
    return head;
}

enum corner { CORNER_MISSING, CORNER_EMPTY, CORNER_NAMED, CORNER_INDEX, NO_TABLE };

/* Whether the row below starts with a word and is one cell longer, as if the corner were missing.
 */
static bool is_one_short(const struct reader *reader, const struct sheet_row *head,
                         struct sheet_row below)
{
    below.text = without_separators(below.text, below.separator, SIZE_MAX);
    struct token_walk walk = token_walk(&below);
    return token_count(head) + 1 == token_count(&below) && token_next(&walk) &&
           text_longest_word(walk.token) && !alphabet_holds(reader->alphabet, walk.token);
}

/* Leaves the walk before the first column's name. */
static enum corner take_corner(const struct reader *reader, const struct sheet_row *head,
                               const struct sheet_row *below, struct token_walk *walk)
{
    *walk = token_walk(head);
    const size_t names = token_count(head), cells = token_count(below);
    /* pandas indents the names when it prints, and R quotes them. */
    if (names + 1 == cells && !head->array &&
        (span_starts_with(head->text, " ") || span_starts_with(head->text, "\"")))
        return CORNER_MISSING;
    if (names < 2 || !token_next(walk))
        return NO_TABLE;
    if (!alphabet_unquote(walk->token).size || span_is(walk->token, "null"))
        return CORNER_EMPTY;
    if (reader->header == HEADER_YES && is_one_short(reader, head, *below)) {
        *walk = token_walk(head);
        return CORNER_MISSING;
    }
    const struct span corner = alphabet_unquote(walk->token);
    return names > cells || text_longest_word(corner) < 2 ? NO_TABLE
           : text_is_among(corner, "id index nr no. row") || span_is(corner, "Unnamed: 0")
               ? CORNER_INDEX
               : CORNER_NAMED;
}

static enum corner survey(const struct sheet *sheet, struct survey *rows, struct survey *cols)
{
    const struct alphabet *alphabet = sheet->reader->alphabet;
    const struct sheet_row head = head_of(sheet);
    if (!head.array && !head.separator)
        return NO_TABLE;
    struct sheet_row row = sheet->rows[1];
    row.separator = head.separator;
    struct token_walk walk;
    const enum corner corner = take_corner(sheet->reader, &head, &row, &walk);
    while (corner != NO_TABLE && token_next(&walk))
        add_name(cols, alphabet, walk.token);
    for (size_t i = 1; i < sheet->count && cols->count && !cols->empty; i++) {
        row = sheet->rows[i];
        row.separator = head.separator;
        walk = token_walk(&row);
        if (!row.array != !head.array || !token_next(&walk))
            return NO_TABLE;
        add_name(rows, alphabet, walk.token);
    }
    return rows->count ? corner : NO_TABLE;
}

bool labels_head(const struct sheet *sheet)
{
    struct survey rows = {0}, cols = {0};
    if (sheet->count < 2 || alphabet_has_space(sheet->reader->alphabet))
        return false;
    const enum corner corner = survey(sheet, &rows, &cols);
    if (corner == NO_TABLE || rows.empty)
        return false;
    const bool is_header = sheet->reader->header == HEADER_YES;
    if (is_header && corner != CORNER_NAMED && corner != CORNER_INDEX)
        return true;
    if (corner == CORNER_INDEX && counts_up(&rows) && are_names(&cols))
        return true;
    /* Under a word in the corner, the first column may be cells, and the first row a named row. */
    const bool has_word = corner == CORNER_NAMED || corner == CORNER_INDEX;
    if (has_word && 2 * rows.decimals > rows.count)
        return false;
    if (has_word && is_header && are_words(&rows) &&
        (counts_up(&cols) || strlen(cols.last.text) > 1))
        return true;
    if (corner == CORNER_EMPTY && (are_words(&rows) || are_words(&cols)))
        return true;
    if (!(are_names(&rows) || counts_up(&rows)) || !(are_names(&cols) || counts_up(&cols)))
        return false;
    if (has_word)
        return are_names(&rows) && (are_names(&cols) || cols.count >= FEWEST_NUMBERS);
    return are_names(&rows) || are_names(&cols) ||
           min_size(rows.count, cols.count) >= FEWEST_NUMBERS;
}

/* Within quotes, "" is one quote. */
static void keep_name(struct names *names, struct span token)
{
    const struct span name = alphabet_unquote(token);
    const bool has_escapes = name.size < token.size && token.at[0] == '"';
    struct buffer plain = {0};
    for (size_t i = 0; i < name.size; i += 1U + (has_escapes && name.at[i] == '"'))
        *buffer_extend(&plain, 1) = name.at[i];
    names_add(names, buffer_span(&plain));
    buffer_free(&plain);
}

static void keep_names(struct names *names, struct token_walk *walk)
{
    while (token_next(walk))
        keep_name(names, walk->token);
}

static bool ends_with_totals(const struct names *names)
{
    struct span last = span_of(names->count > 1 ? names_at(names, names->count - 1) : "");
    return text_is_among(span_word(&last, " :*"),
                         "total totals totale sum summe gesamt grand all mean average "
                         "\u5408\u8ba1 \u5408\u8a08 \u0418\u0442\u043e\u0433\u043e");
}

/* Sums are no cells of a plain board, and reading them as weights would count them too. */
static bool blame_totals(const struct reader *reader, const struct sheet *rows)
{
    const struct names *names = reader->input.names;
    const size_t row = reader->problem->row, col = reader->problem->col;
    const bool in_row = row == names[ROWS].count && ends_with_totals(&names[ROWS]);
    if (col && !reader->problem->legend[0] &&
        (in_row || (col == names[COLS].count && ends_with_totals(&names[COLS])))) {
        struct place at = sheet_place(rows, row - 1);
        at.col = col;
        problem_at(reader->problem, at,
                   "the last %s is named as totals are, and holds what is no cell. If it holds "
                   "totals, remove it.",
                   in_row ? "row" : "column");
    }
    return false;
}

/* Indexes a side's names, and notes what may be wrong with them. */
static void finish_names(const struct reader *reader, struct names *names)
{
    names_index(names);
    if (!utf8_is_valid(buffer_span(&names->text)))
        reader_note(reader, "Some names are not UTF-8, so their letters were lost. Name the "
                            "character set, as in " ADD_ENCODING ".");
    if (ends_with_totals(names))
        reader_note(reader, "The last row or column is named as totals are, but was read as cells. "
                            "If it holds totals, remove it.");
}

/* Reads rows that start with their names. Each may end in up to `padding` empty cells. */
static bool read_named_rows(struct reader *reader, struct sheet rows, char separator,
                            size_t padding)
{
    struct names *names = &reader->input.names[ROWS];
    rows.is_settled = rows.has_names = true;
    for (struct sheet_row *row = rows.rows; row < rows.rows + rows.count; row++) {
        row->separator = separator;
        row->text = without_separators(row->text, separator, padding);
        struct token_walk walk = token_walk(row);
        token_next(&walk);
        keep_name(names, walk.token);
    }
    if (!cells_read(&rows, &reader->input.cells))
        return blame_totals(reader, &rows);
    finish_names(reader, names);
    return true;
}

/* Numbers, or one word twice, would be odd names. */
static bool may_be_cells(const struct names *names)
{
    size_t numbers = 0, repeats = 0;
    for (size_t line = 0; line < names->count; line++) {
        numbers += !span_trim(span_of(names_at(names, line)), TEXT_DIGITS "/.,%").size;
        repeats += names->items[line].is_repeated;
    }
    return repeats || 2 * numbers > names->count;
}

bool labels_read(struct reader *reader, const struct sheet *sheet)
{
    struct names *names = reader->input.names;
    const struct sheet_row head = head_of(sheet);
    struct sheet rows = sheet_after(sheet, 1);
    rows.rows->separator = head.separator;
    struct token_walk walk;
    const enum corner corner = take_corner(reader, &head, rows.rows, &walk);
    if (corner == CORNER_NAMED && is_one_short(reader, &head, *rows.rows))
        return problem_at(
            reader->problem, sheet_place(sheet, 0),
            "the table has no corner cell, or lacks a name: this row is one cell "
            "shorter than the next. If each of its cells names a column, add " ADD_HEADER ".");
    keep_names(&names[COLS], &walk);
    rows.width = names[COLS].count;
    if (!read_named_rows(reader, rows, head.separator, sheet->rows->text.size - head.text.size))
        return false;
    finish_names(reader, &names[COLS]);
    if (corner == CORNER_NAMED && may_be_cells(&names[ROWS]))
        reader_note(reader, "The first column was read as the names of the rows. If it is cells, "
                            "remove the first row.");
    return true;
}

/* The first cells of the rows, for as long as they are all words or all count up. */
static struct survey survey_first_cells(const struct sheet *sheet, char separator)
{
    struct survey rows = {0};
    for (size_t i = 0; i < sheet->count && max_size(rows.in_order, rows.strange) == i; i++) {
        struct sheet_row row = sheet->rows[i];
        row.separator = separator;
        struct token_walk walk = token_walk(&row);
        if ((row.array || separator) && token_next(&walk))
            add_name(&rows, sheet->reader->alphabet, walk.token);
    }
    return rows;
}

bool labels_lead(const struct sheet *sheet)
{
    if (!sheet->count || alphabet_has_space(sheet->reader->alphabet))
        return false;
    const struct survey rows = survey_first_cells(sheet, head_of(sheet).separator);
    return rows.strange == sheet->count && !rows.in_order && !rows.decimals && !rows.repeats &&
           text_longest_word(span_of(rows.last.text));
}

bool labels_read_rows(struct reader *reader, const struct sheet *sheet)
{
    return read_named_rows(reader, *sheet, head_of(sheet).separator, 0);
}

void labels_keep_head(struct reader *reader, const struct sheet *sheet)
{
    struct sheet_row head = sheet->rows[0];
    if (reader->alphabet->subject != ALPHABET_BOARD || sheet->count < 2 ||
        !(head.array || (head.separator = sheet->rows[1].separator)))
        return;
    struct survey cols = {0};
    for (struct token_walk walk = token_walk(&head); token_next(&walk);)
        add_name(&cols, reader->alphabet, walk.token);
    if (cols.count != reader->input.cells.cols || !are_names(&cols) || counts_up(&cols))
        return;
    struct token_walk walk = token_walk(&head);
    keep_names(&reader->input.names[COLS], &walk);
    finish_names(reader, &reader->input.names[COLS]);
}

bool labels_may_lead(const struct sheet *sheet)
{
    const struct reader *reader = sheet->reader;
    const bool has_head = reader->header == HEADER_YES;
    /* Few clues count up by chance, and so do few weights with no header above them. */
    const size_t fewest =
        has_head ? FEWEST_NUMBERS - reader->alphabet->weighted : FEWEST_NUMBERS + 1;
    if (sheet->count < fewest || reader->input.cells.cols < 2 ||
        (!has_head && (!reader->alphabet->weighted || sheet->is_settled || sheet->rows->array)))
        return false;
    return survey_first_cells(sheet, sheet->rows->separator).in_order == sheet->count;
}

/* The last digits of the column numbers, packed. Shorter ones are common among clues. */
static bool is_a_ruler(struct span row)
{
    enum { SHORTEST = 5 };
    const size_t first = span_starts_with(row, "1");
    size_t count = 0;
    while (count < row.size && row.at[count] == TEXT_DIGITS[(first + count) % 10])
        count++;
    return count == row.size && count >= SHORTEST;
}

bool labels_may_head(const struct sheet *sheet)
{
    const struct sheet_row *head = sheet->rows;
    if (sheet->count < 2 || (sheet->is_settled && head->separator != '|') || head->array)
        return false;
    if (!head->separator)
        return is_a_ruler(span_trim(head->text, " \t"));
    struct survey cols = {0};
    bool has_corner = false;
    for (struct token_walk walk = token_walk(head); token_next(&walk);) {
        if (!cols.count && !has_corner && !alphabet_unquote(walk.token).size)
            has_corner = true;
        else
            add_name(&cols, sheet->reader->alphabet, walk.token);
    }
    /* pandas heads two columns with "0,1". */
    const bool is_telling = has_corner || (!cols.first && head->separator != ' ');
    return counts_up(&cols) && cols.count + is_telling >= FEWEST_NUMBERS;
}
