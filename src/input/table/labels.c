#include "input/table/labels.h"

#include "base/utf8.h"
#include "input/cells.h"
#include "input/text.h"

/* Fewer numbers than this count up by chance too often to be taken for names. */
enum { FEWEST_NUMBERS = 3 };

/* What is known of the would-be names along one side. */
struct survey {
    size_t count, first;
    size_t in_order, strange, empty, repeats; /* how many count up, are no cells, and so on */
    size_t words;                             /* no cells, with a letter and more */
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

/* The first row, with the separator that all rows of a table share. */
static struct sheet_row head_of(const struct sheet *sheet)
{
    struct sheet_row head = sheet->rows[0];
    if (!head.array && !sheet->is_settled) {
        const char within = row_find_separator(span_trim(head.text, " \t"));
        head.separator = (char)(within && within != ' ' ? within : row_find_separator(head.text));
        head.text = without_separators(head.text, head.separator, SIZE_MAX);
    }
    return head;
}

enum corner { CORNER_MISSING, CORNER_EMPTY, CORNER_NAMED, NO_TABLE };

/* Leaves the walk before the first column's name. */
static enum corner take_corner(const struct sheet_row *head, const struct sheet_row *below,
                               struct token_walk *walk)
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
    return names <= cells && text_longest_word(walk->token) > 1 ? CORNER_NAMED : NO_TABLE;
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
    const enum corner corner = take_corner(&head, &row, &walk);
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
    if (corner != CORNER_NAMED && sheet->reader->header == HEADER_YES)
        return true;
    if (corner == CORNER_EMPTY && (are_words(&rows) || are_words(&cols)))
        return true;
    if (!(are_names(&rows) || counts_up(&rows)) || !(are_names(&cols) || counts_up(&cols)))
        return false;
    if (corner == CORNER_NAMED)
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

bool labels_read(struct reader *reader, const struct sheet *sheet)
{
    struct input *input = &reader->input;
    const struct sheet_row head = head_of(sheet);
    struct sheet rows = sheet_after(sheet, 1);
    rows.is_settled = rows.has_names = true;
    struct token_walk walk;
    for (size_t i = 0; i < rows.count; i++) {
        rows.rows[i].separator = head.separator;
        rows.rows[i].text = without_separators(rows.rows[i].text, head.separator,
                                               sheet->rows->text.size - head.text.size);
        walk = token_walk(&rows.rows[i]);
        token_next(&walk);
        keep_name(&input->names[ROWS], walk.token);
    }
    for (take_corner(&head, rows.rows, &walk); token_next(&walk); rows.width++)
        keep_name(&input->names[COLS], walk.token);
    names_index(&input->names[ROWS]);
    names_index(&input->names[COLS]);
    return cells_read(&rows, &input->cells);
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
    if (sheet->count < 2 || sheet->is_settled || head->array)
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
