#include "api/contest.h"

#include "api/grid/sheet.h"
#include "api/text.h"
#include "base/alloc.h"
#include "base/utf8.h"

/* A spreadsheet pads a header to the width of the rows. */
#define SEPARATORS " \t,;"

struct reader {
    struct lines lines;
    struct span line; /* the one under the cursor, unless at_end */
    bool at_end;
    struct sheet sheet;
    struct contest *contest;
    struct problem *problem;
};

static void advance(struct reader *reader)
{
    reader->at_end = !lines_next(&reader->lines, &reader->line);
}

static struct place here(const struct reader *reader)
{
    return (struct place){.line = reader->lines.number};
}

static struct span next_word(struct span *line)
{
    return span_trim(span_word(line, SEPARATORS), "\"");
}

/* Whether the line is exactly `count` whole numbers. */
static bool holds_numbers(struct span line, size_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!span_to_size(next_word(&line), &numbers[i]))
            return false;
    return !span_trim(line, SEPARATORS).size;
}

static bool is_end_mark(struct span line)
{
    for (int i = 0; i < 2; i++)
        if (!span_is(next_word(&line), "-1"))
            return false;
    return !span_trim(line, SEPARATORS).size;
}

static bool is_title(struct span line)
{
    bool is_json = span_starts_with(span_trim(line, " \t"), "{\"");
    return (text_has_letter(line) && !is_json) || !span_trim(line, SEPARATORS).size;
}

static bool skip_titles(struct reader *reader)
{
    do
        advance(reader);
    while (!reader->at_end && is_title(reader->line));
    return !reader->at_end ||
           problem_at(reader->problem, here(reader),
                      "the text has no header of numbers. Send contest text, or a JSON object.");
}

/* For the line under the cursor, which is not what was expected: what it may be instead. */
static const char *advice_on_line(const struct reader *reader)
{
    if (!span_trim(reader->line, SEPARATORS).size)
        return "A line of separators alone is a row of empty cells. Remove it.";
    if (span_starts_with(span_trim(reader->line, " \t"), "{"))
        return "If this is JSON, remove what stands before it.";
    return reader->contest->count ? "Check the declared numbers of cases and rows, or remove it."
                                  : "Add the header, or send the rows in a JSON object.";
}

static bool read_header(struct reader *reader, const char *form, size_t numbers[static 2])
{
    return holds_numbers(reader->line, numbers, 2) ||
           problem_at(reader->problem, here(reader),
                      "expected the header of case %zu, two whole numbers '%s', but found '%s'. %s",
                      reader->contest->count + 1, form, excerpt_of(reader->line).text,
                      advice_on_line(reader));
}

static bool check_end(const struct reader *reader, const char *last)
{
    return reader->at_end ||
           problem_at(reader->problem, here(reader), "'%s' follows %s. %s",
                      excerpt_of(reader->line).text, last, advice_on_line(reader));
}

/* Whether the rows stop short, at a header. Two numbers are a row all the same where rows have two
 * cells, or where a delimiter may set off empty ones. */
static bool ends_the_rows(const struct reader *reader, size_t cols)
{
    enum { LONGEST_HEADER = 48 };
    struct span line = reader->line, rest = line;
    size_t numbers[2];
    if (reader->at_end || cols == 2 || line.size > LONGEST_HEADER)
        return reader->at_end;
    bool delimited = span_word(&rest, "\t,;").size < line.size;
    return !delimited && (holds_numbers(line, numbers, 2) || is_end_mark(line));
}

/* Starts on the case's header, and ends on the line after its rows. */
static bool read_case(struct reader *reader, size_t rows, size_t cols, size_t k)
{
    struct contest *contest = reader->contest;
    struct sheet *sheet = &reader->sheet;
    struct place header = here(reader);
    sheet->count = 0;
    sheet->width = cols;
    for (advance(reader); sheet->count < rows; advance(reader)) {
        if (ends_the_rows(reader, cols))
            return problem_at(reader->problem, header,
                              "the header of case %zu declares %zu rows, but %zu follow. Correct "
                              "it, or add the rows%s.",
                              contest->count + 1, rows, sheet->count,
                              alphabet_has_unknown(sheet->alphabet)
                                  ? ", with ? and never a space for a hidden clue"
                                  : "");
        sheet_add(sheet,
                  (struct sheet_row){.text = reader->line, .line = (uint32_t)reader->lines.number});
    }
    struct contest_case next = {.k = k};
    if (!sheet_read(sheet, &next.grid, reader->problem))
        return false;
    contest->cases =
        alloc_grow(contest->cases, &contest->capacity, contest->count + 1, sizeof next);
    contest->cases[contest->count++] = next;
    return true;
}

static bool read_mines(struct reader *reader)
{
    size_t declared, sides[2] = {0};
    if (holds_numbers(reader->line, &declared, 1))
        advance(reader);
    else
        declared = 1;
    while (reader->contest->count < declared) {
        if (reader->at_end)
            return problem_at(reader->problem, here(reader),
                              "the text ends after %zu of its %zu cases. Correct the count.",
                              reader->contest->count, declared);
        if (!read_header(reader, "n m", sides))
            return false;
        if (!sides[0] || !sides[1])
            return problem_at(reader->problem, here(reader),
                              "the grid is empty. Both n and m must be 1 or more.");
        if (!read_case(reader, sides[0], sides[1], 0))
            return false;
    }
    return check_end(reader, "the last declared case");
}

static bool read_boards(struct reader *reader)
{
    for (size_t header[2] = {0}; !reader->at_end && !is_end_mark(reader->line);)
        if (!read_header(reader, "n k", header) ||
            !read_case(reader, header[0], header[0], header[1]))
            return false;
    advance(reader);
    return check_end(reader, "the closing '-1 -1'");
}

static bool read_text(struct span text, const struct alphabet *alphabet,
                      bool (*read_cases)(struct reader *), struct contest *contest,
                      struct problem *problem)
{
    struct reader reader = {.lines = {.rest = text},
                            .sheet = {.alphabet = alphabet},
                            .contest = contest,
                            .problem = problem};
    bool read = skip_titles(&reader) && read_cases(&reader);
    sheet_free(&reader.sheet);
    if (!read && !span_has(text, '\n') && !span_has(text, '\r'))
        return problem_at(problem, (struct place){.line = 1},
                          "the body is neither a JSON object nor contest text, which has several "
                          "lines. curl -d @file strips line ends: use --data-binary @file.");
    return read;
}

bool contest_read_mines(struct span text, const struct alphabet *clues, struct contest *contest,
                        struct problem *problem)
{
    return read_text(text, clues, read_mines, contest, problem);
}

bool contest_read_boards(struct span text, struct contest *contest, struct problem *problem)
{
    return read_text(text, &alphabet_of_board, read_boards, contest, problem);
}

void contest_free(struct contest *contest)
{
    for (size_t i = 0; i < contest->count; i++)
        grid_free(&contest->cases[i].grid);
    free(contest->cases);
}
