/* A matrix as a session displays it, in blocks of columns if it is wide:
 *
 *     A =                        Out[2]//MatrixForm= 1 0          [,1] [,2]
 *       Columns 1 through 2                          0 1     [1,]    1    0
 *          1     0                                           [2,]    0    1
 */
#include <stdio.h>

#include "input/cells.h"
#include "input/formats/format.h"
#include "input/misfit.h"
#include "input/table/labels.h"
#include "input/table/title.h"
#include "input/text.h"

struct display {
    struct sheet pieces; /* the lines, block after block */
    size_t blocks, height;
    bool is_uneven;
    struct sheet rows;
    struct buffer text; /* of the rows */
};

static struct display display_new(const struct reader *reader)
{
    return (struct display){.pieces = {reader}, .rows = {reader, .is_settled = true}};
}

static void display_free(struct display *display)
{
    sheet_free(&display->pieces);
    sheet_free(&display->rows);
    buffer_free(&display->text);
}

static void start_block(struct display *display)
{
    if (display->blocks == 1)
        display->height = display->pieces.count;
    display->is_uneven |= display->pieces.count != display->height * display->blocks++;
}

static bool refuse_incomplete(const struct reader *reader)
{
    return problem_at(reader->problem, reader_line(reader, 1),
                      "the displayed matrix lacks some of its rows or columns, or its blocks of "
                      "columns differ. Copy it whole.");
}

/* Sets the blocks side by side. With `has_names`, each repeats the names of the rows. */
static bool join_blocks(struct display *display, size_t text_size, bool has_names)
{
    const struct sheet *pieces = &display->pieces;
    const size_t blocks = max_size(display->blocks, 1);
    const size_t height = blocks == 1 ? pieces->count : display->height;
    if (display->is_uneven || !height || pieces->count != height * blocks)
        return refuse_incomplete(pieces->reader);
    /* Each piece had a line end where it gets a space, so the rows do not move. */
    buffer_reserve(&display->text, text_size + 1);
    for (size_t row = 0; row < height; row++) {
        const size_t start = display->text.size;
        const struct span name =
            span_word(&(struct span){pieces->rows[row].text.at, pieces->rows[row].text.size}, " ");
        for (size_t piece = row; piece < pieces->count; piece += height) {
            struct span cells = pieces->rows[piece].text;
            if (has_names && row && piece > row && !span_equals(span_word(&cells, " "), name))
                return refuse_incomplete(pieces->reader);
            buffer_add(&display->text, " ");
            buffer_add_span(&display->text, cells);
        }
        sheet_add(&display->rows,
                  (struct sheet_row){span_after(buffer_span(&display->text), start),
                                     .line = pieces->rows[row].line, .separator = ' '});
    }
    return true;
}

/* What follows "A =" or "Out[2]//MatrixForm=". Its `at` is NULL if the text starts otherwise. */
static struct span after_name(struct span text)
{
    enum { LONGEST_NAME = 80 };
    struct span rest = span_first(text, LONGEST_NAME);
    const struct span name = span_trim_end(span_cut(&rest, '='), " ");
    if (!rest.at || !text_longest_word(name))
        return (struct span){0};
    struct line_cursor lines = {.rest = span_after(text, (size_t)(rest.at - text.at))};
    const struct span after = lines.rest;
    if (span_starts_with(name, "Out[") && span_ends_with(name, "Form") && !text_has_line_end(name))
        return after;
    const bool is_matlab = !span_trim(name, TEXT_LETTERS TEXT_DIGITS "_").size &&
                           !span_trim(line_take(&lines), " \t").size &&
                           span_starts_with(span_trim_start(lines.rest, "\r\n"), " ");
    return is_matlab ? after : (struct span){0};
}

static bool recognise_display(const struct reader *reader, struct span text)
{
    return !reader->alphabet->values['='] && after_name(text).at;
}

/* Whether it is "Columns 1 through 13", "Columns 14 and 15:" or "Column 16". */
static bool read_heading(struct span line, size_t *first_col, size_t *last_col)
{
    if (!text_is_among(span_word(&line, " "), "Column Columns") ||
        !span_to_size(span_word(&line, " :"), first_col))
        return false;
    const struct span joint = span_word(&line, " :");
    *last_col = *first_col;
    return !joint.size || (text_is_among(joint, "through and to") &&
                           span_to_size(span_trim(line, " :"), last_col));
}

/* Such as "3x4 logical array" or "Diagonal Matrix". */
static bool names_a_type(struct span line)
{
    struct span words[3];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = span_word(&line, " ");
    return !span_trim(line, " ").size &&
           text_is_among(words[words[2].size ? 2 : 1], "array matrix");
}

static bool read_display(struct reader *reader, struct span text)
{
    struct display display = display_new(reader);
    struct line_cursor lines = {.rest = after_name(text)};
    size_t last_col = 0;
    bool read = true;
    for (struct span line; read && line_next(&lines, &line);) {
        read = misfit_check_scale(reader, line, reader_line(reader, lines.number));
        size_t first, last;
        if (read_heading(line, &first, &last)) {
            start_block(&display);
            display.is_uneven |= first != last_col + 1;
            last_col = last;
        } else if (display.pieces.count || !title_is_prose(reader->alphabet, line)) {
            sheet_add(&display.pieces, (struct sheet_row){line, .line = (uint32_t)lines.number});
        } else if (!names_a_type(line)) {
            reader_note(reader, TITLE_NOTE);
        }
    }
    read = read && join_blocks(&display, text.size, false) &&
           cells_read(&display.rows, &reader->input.cells) &&
           (!display.blocks || last_col == reader->input.cells.cols || refuse_incomplete(reader));
    display_free(&display);
    return read;
}

/* R numbers the lines of a side that has no names. */
static bool recognise_r(const struct reader *reader, struct span text)
{
    enum { LONGEST_HEAD = 4096 };
    struct line_cursor lines = {.rest = span_first(text, LONGEST_HEAD)};
    const struct span head = line_take(&lines);
    (void)reader;
    return span_starts_with(head, "[,1]") ||
           (!text_has_any(head, "[=") &&
            span_starts_with(span_trim_start(lines.rest, " "), "[1,] "));
}

/* Drops R's numbers, which must all be there. */
static bool drop_numbers(struct reader *reader, enum side side)
{
    struct names *names = &reader->input.names[side];
    if (!names->count || names_at(names, 0)[0] != '[')
        return true;
    for (size_t line = 0; line < names->count; line++) {
        char number[32];
        snprintf(number, sizeof number, side == ROWS ? "[%zu,]" : "[,%zu]", line + 1);
        if (strcmp(number, names_at(names, line)) != 0)
            return refuse_incomplete(reader);
    }
    names_free(names);
    return true;
}

static bool read_r(struct reader *reader, struct span text)
{
    struct display display = display_new(reader);
    const bool has_col_numbers = span_starts_with(text, "[,");
    struct line_cursor lines = {.rest = text};
    for (struct span line; line_next(&lines, &line);) {
        const struct span start = span_trim_start(line, " ");
        if (has_col_numbers ? span_starts_with(start, "[,") : !span_starts_with(start, "["))
            start_block(&display);
        sheet_add(&display.pieces, (struct sheet_row){line, .line = (uint32_t)lines.number});
    }
    const bool read = join_blocks(&display, text.size, true) &&
                      ((display.rows.count > 1 &&
                        token_count(display.rows.rows) + 1 == token_count(display.rows.rows + 1)) ||
                       refuse_incomplete(reader)) &&
                      labels_read(reader, &display.rows) && drop_numbers(reader, ROWS) &&
                      drop_numbers(reader, COLS);
    display_free(&display);
    return read;
}

const struct format format_display = {recognise_display, read_display};
const struct format format_r_matrix = {recognise_r, read_r};
