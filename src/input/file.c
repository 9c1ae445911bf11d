#include "input/file.h"

#include "input/input.h"
#include "input/table/size_line.h"
#include "input/table/title.h"
#include "input/text.h"

static bool refuse_one_line(const struct reader *reader, const struct file *file)
{
    return problem_at(
        reader->problem, (struct place){.line = 1},
        !file->is_upload ? "the input is one line with no line end, as if its line ends were lost. "
                           "Give each row a line, and end even a single row with a line end."
                         : "the body is one line with no line end. curl -d @file strips line "
                           "ends: use --data-binary @file. A single row needs a line end too.");
}

static bool refuse_cases(const struct reader *reader, size_t cases, const char *conflict)
{
    problem_set(reader->problem, PROBLEM_INVALID_REQUEST, "The contest file has %zu cases, but %s",
                cases, conflict);
    reader->problem->cases = cases;
    return false;
}

/* For a board under "n k", with no "-1 -1" after it. */
static bool may_be_a_size(const struct contest *contest, const struct matrix *board)
{
    return !contest->is_framed && contest->cases->k == board->cols;
}

/* Takes the one case of a contest file as the grid. */
static bool take_case(struct reader *reader, const struct file *file, struct contest *contest)
{
    if (contest->count > 1)
        return refuse_cases(reader, contest->count,
                            "fields other than rule apply to one grid. Send one case at a time, "
                            "or leave those fields out.");
    struct input *input = &reader->input;
    const size_t k = contest->cases->k;
    input->cells = contest->cases->cells;
    contest->count = 0;
    if (reader->alphabet->subject != ALPHABET_BOARD)
        return true;
    input->has_k = !may_be_a_size(contest, &input->cells) || !file->has_k;
    input->k = k;
    return true;
}

/* How many rows the text would have as one grid, or 0 if it would be refused. */
static size_t rows_as_a_grid(const struct reader *reader, struct span text,
                             enum header_choice header)
{
    struct buffer notes = {0};
    struct reader trial = {reader->alphabet, .header = header, .room = reader->room,
                           .notes = &notes, .problem = &(struct problem){0}};
    const size_t rows = input_read_text(&trial, text) ? trial.input.cells.rows : 0;
    input_free(&trial.input);
    buffer_free(&notes);
    return rows;
}

/* For a contest file of one bare case, whose header may be a row of cells, a size or neither. */
static void note_bare_header(const struct reader *reader, const struct file *file, struct span text,
                             const struct contest *contest)
{
    const struct matrix *cells = &contest->cases->cells;
    const bool is_board = reader->alphabet->subject == ALPHABET_BOARD;
    if (is_board &&
        (may_be_a_size(contest, cells) ? !file->has_k : contest->cases->k > cells->rows))
        reader_note(reader, "The first line was read as a contest header, n and k. If it is the "
                            "size, or something else, add " ADD_HEADER ".");
    if (rows_as_a_grid(reader, text, HEADER_NO))
        reader_note(reader, SIZE_LINE_NOTE);
    else if (cells->cols == 2 && rows_as_a_grid(reader, text, HEADER_YES) > cells->rows)
        reader_note(reader, "The line under the title was read as a contest header. If it is "
                            "cells, add " ADD_HEADER ".");
}

/* For a text that failed as a contest file. If it is no grid either, the likelier reading makes the
 * complaint. */
static bool read_as_one_grid(struct reader *reader, const struct file *file, struct span text,
                             struct contest *contest)
{
    const bool has_a_case = contest->count && contest->cases->cells.rows;
    const bool is_likely =
        has_a_case ||
        (contest->has_header && (contest->is_framed || span_past(text, TEXT_ELLIPSIS).at));
    const struct problem as_contest = reader_start_over(reader);
    contest_free(contest);
    input_free(&reader->input);
    if (!text_has_line_end(text))
        return refuse_one_line(reader, file);
    if (!input_read_text(reader, text)) {
        if (is_likely)
            *reader->problem = as_contest;
        return span_past(text, "\n{\"").at &&
               problem_add(reader->problem, "If this is JSON, remove what stands before it.");
    }
    if (has_a_case && reader->input.cells.cols == 2 && !reader->input.names[ROWS].count)
        reader_note(reader, "The text starts as a contest file would, but does not go on as one. "
                            "It was read as one grid of two columns.");
    return true;
}

/* Contest text comes first, since its header could often pass for a row. */
static bool read_lines(struct reader *reader, const struct file *file, struct span text,
                       struct contest *contest)
{
    const bool has_fields = file->has_fields;
    if (!contest_read(reader, text, has_fields, contest) || (has_fields && !contest->count))
        return read_as_one_grid(reader, file, text, contest);
    if (contest->count == 1 && !contest->is_framed)
        note_bare_header(reader, file, text, contest);
    if (contest->has_title)
        reader_note(reader, TITLE_NOTE);
    if (has_fields)
        return take_case(reader, file, contest);
    contest->is_answered = true;
    return true;
}

bool file_read(struct reader *reader, const struct file *file, struct contest *contest)
{
    struct span text = file->text;
    reader->lines_above = text_unfence(&text);
    if (input_is_announced(reader, text))
        return input_read_text(reader, text);
    if (contest && reader->header == HEADER_UNSAID && !alphabet_has_space(reader->alphabet))
        return read_lines(reader, file, text, contest);
    return text_has_line_end(text) ? input_read_text(reader, text) : refuse_one_line(reader, file);
}

bool file_read_field(struct reader *reader, const cJSON *value)
{
    if (input_read_json(reader, value))
        return true;
    struct reader trial = *reader;
    trial.problem = &(struct problem){0};
    struct contest contest = {0};
    if (cJSON_IsString(value) && contest_read(&trial, json_text(value), true, &contest) &&
        contest.count > 1) {
        reader_start_over(reader);
        refuse_cases(reader, contest.count,
                     "a field holds one. Send the file by itself, and not inside JSON.");
    }
    contest_free(&contest);
    return false;
}
