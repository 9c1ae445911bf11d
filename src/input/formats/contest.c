#include "input/formats/contest.h"

#include "base/alloc.h"
#include "base/utf8.h"
#include "input/cells.h"
#include "input/table/title.h"
#include "input/text.h"

struct contest_scan {
    struct reader *reader;
    bool strictly;
    struct line_cursor lines;
    struct span line; /* the one under the cursor, unless at_end */
    bool at_end;
    struct sheet sheet;
    struct contest *contest;
};

static void advance(struct contest_scan *scan)
{
    scan->at_end = !line_next(&scan->lines, &scan->line);
}

static struct place here(const struct contest_scan *scan)
{
    return reader_line(scan->reader, scan->lines.number);
}

/* Whether the line is exactly `count` whole numbers. */
static bool holds_numbers(struct span line, size_t *numbers, size_t count)
{
    return row_numbers(line, numbers, count) == count;
}

static bool is_title(const struct contest_scan *scan)
{
    const struct span line = scan->line;
    if (scan->strictly && alphabet_spells(scan->reader->alphabet, line))
        return false;
    bool is_json = span_starts_with(span_trim(line, " \t"), "{\"");
    return (text_longest_word(line) && !is_json) || row_is_padding(line);
}

static bool skip_titles(struct contest_scan *scan)
{
    for (advance(scan); !scan->at_end && is_title(scan); advance(scan))
        scan->contest->has_title |= !title_read_total(scan->reader, scan->line);
    return !scan->at_end ||
           problem_at(scan->reader->problem, here(scan), "the text has no header of numbers.");
}

/* For the line under the cursor, which is not what was expected: what it may be instead. */
static const char *advice_on_line(const struct contest_scan *scan)
{
    if (row_is_padding(scan->line))
        return "A line of separators alone is a row of empty cells. Remove it.";
    return scan->contest->count ? "Check the declared numbers of cases and rows, or remove it."
                                : "Add the header, or send the rows in a JSON object.";
}

static bool read_header(struct contest_scan *scan, const char *form, size_t numbers[static 2])
{
    const bool is_header = holds_numbers(scan->line, numbers, 2);
    scan->contest->has_header |= is_header;
    return is_header ||
           problem_at(scan->reader->problem, here(scan),
                      "expected the header of case %zu, two whole numbers '%s', but found '%s'. %s",
                      scan->contest->count + 1, form, excerpt_of(scan->line).text,
                      advice_on_line(scan));
}

static bool check_end(const struct contest_scan *scan, const char *last)
{
    return scan->at_end || problem_at(scan->reader->problem, here(scan), "'%s' follows %s. %s",
                                      excerpt_of(scan->line).text, last, advice_on_line(scan));
}

/* Whether the rows stop short, at a header. Two numbers are a row all the same where rows have two
 * cells, or where a delimiter may set off empty ones. */
static bool ends_the_rows(const struct contest_scan *scan, size_t cols)
{
    enum { LONGEST_HEADER = 48 };
    struct span line = scan->line, rest = line;
    size_t numbers[2];
    if (scan->at_end || cols == 2 || line.size > LONGEST_HEADER)
        return scan->at_end;
    bool delimited = span_word(&rest, "\t,;").size < line.size;
    return !delimited && (holds_numbers(line, numbers, 2) || row_is_end_mark(line));
}

/* Starts on the case's header, and ends on the line after its rows. */
static bool read_case(struct contest_scan *scan, size_t rows, size_t cols, size_t k)
{
    struct contest *contest = scan->contest;
    struct sheet *sheet = &scan->sheet;
    struct place header = here(scan);
    sheet->count = 0;
    sheet->width = cols;
    for (advance(scan); sheet->count < rows; advance(scan)) {
        if (ends_the_rows(scan, cols))
            return problem_at(scan->reader->problem, header,
                              "the header of case %zu declares %zu rows, but %zu follow. Correct "
                              "it, or add the rows%s.",
                              contest->count + 1, rows, sheet->count,
                              scan->reader->alphabet->empty
                                  ? ", with ? and never a space for a hidden clue"
                                  : "");
        sheet_add(sheet,
                  (struct sheet_row){.text = scan->line, .line = (uint32_t)scan->lines.number});
    }
    struct contest_case next = {.k = k, .line = header.line};
    if (!cells_read(sheet, &next.cells))
        return false;
    contest->cases =
        alloc_grow(contest->cases, &contest->capacity, contest->count + 1, sizeof next);
    contest->cases[contest->count++] = next;
    return true;
}

static bool read_mines(struct contest_scan *scan)
{
    size_t declared, sides[2] = {0};
    /* 000 is a row of clues, though it is a number. */
    scan->contest->is_framed =
        holds_numbers(scan->line, &declared, 1) && (declared || !span_past(scan->line, "00").at);
    if (scan->contest->is_framed)
        advance(scan);
    else
        declared = 1;
    while (scan->contest->count < declared) {
        if (scan->at_end)
            return problem_at(scan->reader->problem, here(scan),
                              "the text ends after %zu of its %zu cases. Correct the count.",
                              scan->contest->count, declared);
        if (!read_header(scan, "n m", sides))
            return false;
        if (!sides[0] || !sides[1])
            return problem_at(scan->reader->problem, here(scan),
                              "the grid is empty. Both n and m must be 1 or more.");
        if (!read_case(scan, sides[0], sides[1], 0))
            return false;
    }
    return check_end(scan, "the last declared case");
}

/* Whether the lines left are two columns of 0 and 1, or under weights of any numbers. */
static bool is_a_matrix(const struct contest_scan *scan)
{
    struct line_cursor lines = scan->lines;
    struct span line = scan->line;
    size_t numbers[2];
    do
        if (scan->reader->alphabet->weighted
                ? row_is_end_mark(line) || token_count(&(struct sheet_row){
                                               line, .separator = row_find_separator(line)}) != 2
                : !holds_numbers(line, numbers, 2) || max_size(numbers[0], numbers[1]) > 1)
            return false;
    while (line_next(&lines, &line));
    return true;
}

static bool read_boards(struct contest_scan *scan)
{
    struct line_cursor lines = scan->lines;
    for (struct span line; line_next(&lines, &line);)
        scan->contest->is_framed |= row_is_end_mark(line);
    if (is_a_matrix(scan))
        return problem_at(scan->reader->problem, here(scan), "the text is a matrix.");
    for (size_t header[2] = {0}; !scan->at_end && !row_is_end_mark(scan->line);)
        if (!read_header(scan, "n k", header) || !read_case(scan, header[0], header[0], header[1]))
            return false;
    advance(scan);
    return check_end(scan, "the closing '-1 -1'");
}

bool contest_read(struct reader *reader, struct span text, bool strictly, struct contest *contest)
{
    struct contest_scan scan = {
        reader, strictly, {.rest = text}, .sheet = {.reader = reader}, .contest = contest};
    const bool read =
        skip_titles(&scan) &&
        (reader->alphabet->subject == ALPHABET_BOARD ? read_boards(&scan) : read_mines(&scan));
    sheet_free(&scan.sheet);
    return read;
}

void contest_free(struct contest *contest)
{
    for (size_t i = 0; i < contest->count; i++)
        matrix_free(&contest->cases[i].cells);
    free(contest->cases);
    *contest = (struct contest){0};
}
