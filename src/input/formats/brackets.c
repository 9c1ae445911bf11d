/* A matrix in brackets, as programs print it and read it:
 *
 *     [[1, 0], [0, 1]]    array([[1 0]      [1 0]    [1 0; 0 1]    {{1, 0}, {0, 1}}
 *     ['#.', '.#']               [0 1]])    [0 1]
 */
#include "base/utf8.h"
#include "input/formats/format.h"
#include "input/table/table.h"
#include "input/table/title.h"
#include "input/text.h"

#define OPENING "[{("
#define CLOSING "]})"
#define BETWEEN TEXT_BLANKS ","

enum { LONGEST_PREFIX = 64 };

/* The functions that give back the matrix that they are given. */
#define PLAIN_CALLS                                                                       \
    "array asarray matrix mat tensor as_tensor constant DataFrame csr_matrix csc_matrix " \
    "coo_matrix "                                                                         \
    "csr_array coo_array ImmutableMatrix fmpz_mat sparse full double logical print perm " \
    "permanent matpermanent"

static bool starts_with_one_of(struct span text, const char *set)
{
    return text.size && text.at[0] && strchr(set, text.at[0]);
}

/* What stands before the first bracket of the matrix. */
struct prefix {
    struct span name; /* of "A =", "A <-", "%1 =", "Out[1]=" or "Out[1]:" */
    struct span call; /* of "np.array(" or "matrix(ZZ, " */
    struct span rest;
};

static struct prefix read_prefix(struct span text)
{
    struct prefix prefix = {span_first(text, 0)};
    const struct span start = line_take(&(struct line_cursor){span_first(text, LONGEST_PREFIX)});
    const char *sign = span_past(span_first(start, 10), "]:").at ? ":"
                       : span_past(start, "<-").at               ? "<-"
                                                                 : "=";
    const struct span after = span_past(start, sign);
    const struct span name = span_first(start, excess(start.size, after.size + strlen(sign)));
    if (after.at && !starts_with_one_of(name, OPENING) && !span_has(name, '(')) {
        prefix.name = name;
        text = span_trim_start(span_after(text, name.size + strlen(sign)), TEXT_BLANKS);
    }
    const struct span open = span_trim_start(span_first(text, LONGEST_PREFIX), TEXT_LETTERS "._");
    if (open.at > text.at && span_starts_with(open, "(")) {
        prefix.call = span_first(text, (size_t)(open.at - text.at));
        text = span_trim_start(span_after(text, prefix.call.size + 1), TEXT_BLANKS);
        struct span rest = text;
        if (text_is_among(span_word(&rest, BETWEEN), "ZZ QQ RR RDF SR"))
            text = span_trim_start(rest, BETWEEN);
    }
    prefix.rest = text;
    return prefix;
}

/* A title may start with a bracket too, but the rows under it do not end with one. */
static bool recognise(const struct reader *reader, struct span text)
{
    const struct prefix prefix = read_prefix(text);
    const struct span matrix = prefix.rest, end = span_trim_end(matrix, ";");
    if (prefix.call.size && span_ends_with(end, ")") && !reader->alphabet->values['('])
        return true;
    if (!starts_with_one_of(matrix, OPENING) || reader->alphabet->values[(uint8_t)matrix.at[0]])
        return false;
    return starts_with_one_of(span_after(end, end.size - 1), CLOSING) ||
           starts_with_one_of(span_after(matrix, 1), OPENING) || !text_has_line_end(matrix);
}

/* A variable, perhaps declared as in "int a[2][2]", is known whole. Other text gets a note. */
static bool check_prefix(const struct reader *reader, struct prefix prefix)
{
    struct span name = span_trim_end(prefix.name, " :"), function = prefix.call;
    bool is_variable =
        !span_trim(name, TEXT_LETTERS TEXT_DIGITS "_.$%[]/ ").size && !span_ends_with(name, "/");
    for (struct span word; (word = span_word(&name, " ")).size;)
        is_variable &= starts_with_one_of(word, TEXT_LETTERS "_$%[");
    if (!is_variable)
        reader_note(reader, TITLE_NOTE);
    while (span_has(function, '.'))
        span_cut(&function, '.');
    return !prefix.call.size ||
           (text_is_among(function, PLAIN_CALLS) && starts_with_one_of(prefix.rest, OPENING)) ||
           problem_at(reader->problem, reader_line(reader, 1),
                      "'%s(...)' is code that makes a matrix, and no code is run. Print the "
                      "result, and send that.",
                      excerpt_of(prefix.call).text);
}

struct scan {
    struct sheet sheet;
    struct span text; /* a copy, in which the line ends within a row become spaces */
    struct span rest;
    bool has_nested;
};

static bool refuse(const struct scan *scan, struct span original, const char *cause)
{
    const struct reader *reader = scan->sheet.reader;
    const size_t offset = (size_t)(scan->rest.at - scan->text.at);
    const struct place at = reader_line(reader, text_locate(original, offset).line);
    if (span_starts_with(scan->rest, "..."))
        return problem_at(reader->problem, at,
                          "'...' stands for rows that were left out in printing. Save the matrix "
                          "to a file, or print it whole.");
    if (!scan->rest.size)
        return problem_at(reader->problem, at, "the matrix ends early. Close every bracket.");
    return problem_at(reader->problem, at, "the matrix breaks at '%s'. %s",
                      excerpt_of(span_first(scan->rest, 16)).text, cause);
}

static void add_row(struct scan *scan, struct span cells)
{
    for (char *at = (char *)cells.at; at < cells.at + cells.size; at++)
        *at = (char)(*at == '\n' || *at == '\r' ? ' ' : *at);
    cells = span_trim(cells, " \t");
    const char separator = span_has(cells, ',') ? ',' : ' ';
    cells.size -= span_ends_with(cells, ",");
    sheet_add(&scan->sheet, (struct sheet_row){cells, .separator = separator});
}

/* Takes what stands before the next bracket, and that bracket if it closes. */
static bool take_innermost(struct scan *scan, struct span *inside)
{
    *inside = starts_with_one_of(scan->rest, OPENING CLOSING)
                  ? span_first(scan->rest, 0)
                  : span_word(&scan->rest, OPENING CLOSING);
    const bool closes = starts_with_one_of(scan->rest, CLOSING);
    scan->rest = span_after(scan->rest, closes);
    return closes;
}

/* Takes rows that are strings. Returns false, at the fault, if anything else stands among them. */
static bool take_strings(struct scan *scan, struct span inside)
{
    scan->sheet.is_settled = false;
    while ((inside = span_trim_start(inside, BETWEEN ";")).size) {
        struct span rest = span_after(inside, 1);
        const struct span row = span_cut(&rest, inside.at[0]);
        if (!starts_with_one_of(inside, "'\"") || !rest.at) {
            scan->rest = inside;
            return false;
        }
        sheet_add(&scan->sheet, (struct sheet_row){.text = row});
        inside = rest;
    }
    return true;
}

/* Within one pair of brackets, rows are strings, or end at semicolons and line ends. Where there
 * are semicolons, a line that is broken at a comma goes on. */
static bool take_flat_rows(struct scan *scan, struct span inside)
{
    inside = span_trim(inside, TEXT_BLANKS);
    if (starts_with_one_of(inside, "'\""))
        return take_strings(scan, inside);
    const bool may_wrap = span_has(inside, ';');
    for (struct span row; (row = span_word(&inside, ";\r\n")).size;) {
        while (may_wrap && starts_with_one_of(inside, "\r\n") &&
               (span_ends_with(span_trim_end(row, " \t"), ",") ||
                span_starts_with(span_trim_start(inside, TEXT_BLANKS), ","))) {
            span_word(&inside, ";\r\n");
            row.size = (size_t)(inside.at - row.at);
        }
        if (span_trim(row, TEXT_BLANKS).size)
            add_row(scan, row);
    }
    return true;
}

static bool take_opening(struct scan *scan)
{
    const struct span next = span_trim_start(scan->rest, BETWEEN);
    const bool opens = starts_with_one_of(next, OPENING);
    if (opens)
        scan->rest = span_after(next, 1);
    return opens;
}

/* Starts inside an outer bracket, and ends after it. */
static bool take_rows(struct scan *scan)
{
    struct span inside;
    bool is_nested = false;
    for (; take_opening(scan); is_nested = true) {
        if (!take_innermost(scan, &inside))
            return false;
        add_row(scan, inside);
    }
    scan->has_nested |= is_nested;
    if (is_nested) {
        scan->rest = span_trim_start(scan->rest, BETWEEN);
        return starts_with_one_of(scan->rest, CLOSING) && take_innermost(scan, &inside);
    }
    return take_innermost(scan, &inside) && take_flat_rows(scan, inside);
}

/* Whether it is the end of a call, with no arguments but such as numpy's ", dtype=int8". */
static bool ends_the_call(struct span rest)
{
    if (!span_ends_with(rest, ")") || (rest.size > 1 && !span_starts_with(rest, ",")))
        return false;
    rest.size--;
    for (struct span value;
         (value = span_trim(span_word(&rest, ","), TEXT_BLANKS)).size || rest.size;) {
        const bool is_known =
            span_has(value, '=')
                ? text_is_among(span_trim(span_cut(&value, '='), " "),
                                "dtype device copy order sparse requires_grad")
                : text_is_among(value, "int float bool object") || span_starts_with(value, "np.");
        if (!is_known || !text_longest_word(value) ||
            span_trim(span_trim(value, " "), TEXT_LETTERS TEXT_DIGITS "_.:'\"<").size)
            return false;
    }
    return true;
}

/* The number of line ends before the next bracket. */
static size_t gap_of(struct span rest)
{
    size_t gap = 0;
    for (const char *at = rest.at, *end = span_trim_start(rest, BETWEEN).at; at < end; at++)
        gap += *at == '\n';
    return gap;
}

static bool scan_matrix(struct scan *scan, struct span original)
{
    const struct prefix prefix = read_prefix(scan->text);
    if (!check_prefix(scan->sheet.reader, prefix))
        return false;
    scan->rest = prefix.rest;
    size_t blocks = 0;
    bool is_even = true; /* Sage and PARI print a bracket for each row, all spaced alike */
    for (size_t gap = 0, last_gap = 0; take_opening(scan); blocks++) {
        is_even &= blocks < 2 || gap == last_gap;
        if (!take_rows(scan))
            return refuse(scan, original, "It may have rows in brackets, and cells in those.");
        last_gap = gap;
        gap = gap_of(scan->rest);
    }
    scan->rest = span_trim(scan->rest, TEXT_BLANKS ";");
    if (blocks > 1 && (blocks < scan->sheet.count || scan->has_nested || !is_even))
        reader_note(scan->sheet.reader, "Several matrices were joined into one grid. If they are "
                                        "separate, send each by itself.");
    return (prefix.call.size ? ends_the_call(scan->rest) : !scan->rest.size) ||
           refuse(scan, original,
                  "No code is run, so if that is code, print its result. Otherwise remove what "
                  "follows the matrix.");
}

static bool read_matrix(struct reader *reader, struct span text)
{
    struct buffer copy = {0};
    buffer_add_span(&copy, text);
    struct scan scan = {{reader, .is_settled = true}, .text = buffer_span(&copy)};
    const bool read = scan_matrix(&scan, text) && table_read(reader, scan.sheet);
    sheet_free(&scan.sheet);
    buffer_free(&copy);
    return read;
}

const struct format format_brackets = {recognise, read_matrix};
