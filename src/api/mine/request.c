#include "api/mine/request.h"

#include <string.h>

#include "api/mine/board.h"
#include "api/mine/symbols.h"
#include "input/input.h"

/* What a cell takes at the least, from reading a board with no clues to writing its two layouts. */
enum { BLANK_CELL_BYTES = 16 };

static bool settle_rule(struct call *call, const struct input *input, struct mine_puzzle *puzzle)
{
    if (input->rule_source && call->fields.rule.given && puzzle->geometry.rule != input->rule)
        return problem_at(&call->problem, (struct place){.field = "rule"},
                          "says %s, but %s says %s. Leave it out.",
                          word_for(rule_words, puzzle->geometry.rule), input->rule_source,
                          word_for(rule_words, input->rule));
    puzzle->geometry.rule = input->rule_source ? input->rule : puzzle->geometry.rule;
    return true;
}

static bool settle_total(struct call *call, const struct input *input, struct mine_puzzle *puzzle)
{
    const struct value *total = &call->fields.total_mines;
    puzzle->has_total = total->given || input->has_total;
    puzzle->total = total->given ? total->number : input->total;
    return !input->has_total || input->total == puzzle->total ||
           problem_at(&call->problem, (struct place){.field = "total_mines"},
                      "is %zu, but the grid declares %zu mines. Leave one out.", puzzle->total,
                      input->total);
}

static bool read_marks(struct call *call, const struct value *field, const char *name,
                       const struct mine_puzzle *puzzle, struct grid *marks)
{
    if (!field->given)
        return true;
    const struct grid *clues = &puzzle->clues;
    struct alphabet alphabet = alphabet_of_marks();
    alphabet.staggered = geometry_is_staggered(&puzzle->geometry);
    struct reader reader = {&alphabet,
                            name,
                            HEADER_UNSAID,
                            call->context.budget.bytes,
                            .notes = &call->notes,
                            .problem = &call->problem};
    const bool read = input_read_json(&reader, field->json);
    *marks = input_take_grid(&reader.input);
    input_free(&reader.input);
    return read && ((marks->rows == clues->rows && marks->cols == clues->cols) ||
                    problem_at(&call->problem, (struct place){.field = name},
                               "is %zu by %zu, but grid is %zu by %zu. Fill it out with ? to the "
                               "same size.",
                               marks->rows, marks->cols, clues->rows, clues->cols));
}

static struct grid all_unknown(size_t rows, size_t cols)
{
    const struct grid grid = {rows, cols, alloc_array(rows, cols)};
    memset(grid.cells, MINE_UNKNOWN, rows * cols);
    return grid;
}

static uint8_t largest_cell(const struct grid *grid)
{
    uint8_t largest = 0;
    for (size_t i = 0; i < grid_area(grid); i++)
        largest = grid->cells[i] > largest ? grid->cells[i] : largest;
    return largest;
}

/* Marks a cell, unless it has the other mark. Returns whether it then has this one. */
static bool add_mark(struct grid *marks, const struct grid *clues, size_t cell, uint8_t mark)
{
    if (!marks->cells)
        *marks = all_unknown(clues->rows, clues->cols);
    marks->cells[cell] = marks->cells[cell] == MINE_UNKNOWN ? mark : marks->cells[cell];
    return marks->cells[cell] == mark;
}

/* Moves the marks that stand among the clues to `known`. A safe one is the puzzle's own, so it goes
 * to `given` too, and a player who flags it has only made a mistake. */
static bool lift_marks(struct call *call, struct mine_puzzle *puzzle)
{
    const struct grid *clues = &puzzle->clues;
    for (size_t i = 0; i < grid_area(clues); i++) {
        if (clues->cells[i] < CLUE_MARKED)
            continue;
        const uint8_t mark = clues->cells[i] - CLUE_MARKED;
        const bool is_known = add_mark(&puzzle->known, clues, i, mark);
        const char *field = mark ? "known" : "given";
        if (mark ? !is_known : !add_mark(&puzzle->given, clues, i, mark))
            return problem_at(&call->problem,
                              (struct place){field, 0, i / clues->cols + 1, i % clues->cols + 1},
                              "grid marks this cell as %s, and %s as %s. Make them agree.",
                              mark ? "a mine" : "safe", field, mark ? "safe" : "a mine");
        clues->cells[i] = MINE_UNKNOWN;
    }
    return true;
}

static void echo(struct call *call, const struct mine_puzzle *puzzle, const struct input *input)
{
    struct buffer *out = &call->answer;
    json_open_object(out, "read");
    json_put_grid(out, "grid", &puzzle->clues, CLUE_SYMBOLS);
    board_put_geometry(out, &puzzle->geometry);
    if (puzzle->known.cells)
        json_put_grid(out, "known", &puzzle->known, MINE_SYMBOLS);
    if (puzzle->given.cells)
        json_put_grid(out, "given", &puzzle->given, MINE_SYMBOLS);
    if (puzzle->has_total)
        json_put_size(out, "total_mines", puzzle->total);
    board_put_totals(out, puzzle);
    board_put_groups(out, puzzle);
    subject_echo_names(call, input);
    json_close_object(out);
}

static bool refuse_empty(struct call *call, const char *field, const char *cells)
{
    return problem_at(&call->problem, (struct place){.field = field},
                      "the grid is empty. Give at least one row of %s.", cells);
}

static void note_assumed_rule(struct call *call, const struct reader *reader)
{
    if (!call->fields.rule.given && !call->fields.neighbours.given && !reader->input.rule_source)
        reader_note(reader,
                    "Clues are hidden and no rule was given, so cross was used. For "
                    "Minesweeper add " SETTING("rule", "minesweeper") ", and for Mosaic " SETTING(
                        "rule", "square") ".");
}

static bool take_clues(struct call *call, struct reader *reader, struct mine_puzzle *puzzle)
{
    puzzle->clues = input_take_grid(&reader->input);
    return grid_area(&puzzle->clues) ? settle_rule(call, &reader->input, puzzle)
                                     : refuse_empty(call, "grid", "clues");
}

static bool make_blank(struct call *call, struct mine_puzzle *puzzle)
{
    const struct value *n = &call->fields.n, *m = &call->fields.m;
    const size_t rows = n->number, cols = m->given ? m->number : rows;
    if (!rows || !cols)
        return problem_at(&call->problem, (struct place){.field = rows ? "m" : "n"},
                          "is 0, but a board needs at least one row and one column.");
    const double bytes = (double)rows * (double)cols * BLANK_CELL_BYTES;
    if (bytes > (double)call->context.budget.bytes)
        return call_refuse_memory(call, "A board of this size", bytes);
    puzzle->clues = all_unknown(rows, cols);
    return true;
}

static bool complete(struct call *call, struct reader *reader, bool is_blank,
                     struct mine_puzzle *puzzle)
{
    const struct fields *fields = &call->fields;
    if (!(is_blank ? make_blank(call, puzzle) : take_clues(call, reader, puzzle)))
        return false;
    const uint8_t largest = is_blank ? 0 : largest_cell(&puzzle->clues);
    if (!board_check_geometry(call, &puzzle->geometry, puzzle->clues.rows) ||
        !read_marks(call, &fields->known, "known", puzzle, &puzzle->known) ||
        !read_marks(call, &fields->given, "given", puzzle, &puzzle->given) ||
        (largest >= CLUE_MARKED && !lift_marks(call, puzzle)) || !board_read_totals(call, puzzle) ||
        !board_read_groups(call, puzzle))
        return false;
    if (largest >= MINE_UNKNOWN)
        note_assumed_rule(call, reader);
    call_release_body(call);
    if (subject_is_echoed(call))
        echo(call, puzzle, &reader->input);
    return true;
}

static bool complete_contest(struct call *call, const struct reader *reader,
                             struct mine_input *input)
{
    bool hides_clues = false;
    for (size_t i = 0; i < input->contest.count; i++)
        hides_clues |= largest_cell(&input->contest.cases[i].cells.grid) >= MINE_UNKNOWN;
    if (hides_clues)
        note_assumed_rule(call, reader);
    if (input->contest.count > 1 && input->puzzle.has_total) {
        input->puzzle.has_total = false;
        reader_note(reader, "The total in the title was not used, since there are several cases.");
    }
    return true;
}

static bool read_puzzle(struct call *call, struct mine_input *input)
{
    const struct fields *fields = &call->fields;
    struct mine_puzzle *puzzle = &input->puzzle;
    const bool is_blank = fields->n.given && !subject_is_given(call, &fields->grid);
    struct alphabet clues = alphabet_of_clues_up_to(geometry_largest_clue(&puzzle->geometry));
    clues.staggered = geometry_is_staggered(&puzzle->geometry);
    struct reader reader;
    const bool read = subject_start(call, &clues, &reader) &&
                      (is_blank || subject_read(call, &fields->grid, &reader, &input->contest)) &&
                      settle_total(call, &reader.input, puzzle) &&
                      (call->form == ANSWER_TEXT ? complete_contest(call, &reader, input)
                                                 : complete(call, &reader, is_blank, puzzle));
    input_free(&reader.input);
    return read;
}

bool mine_input_read(struct call *call, struct mine_input *input)
{
    const bool read =
        board_read_geometry(call, MINE_CROSS, &input->puzzle.geometry) && read_puzzle(call, input);
    call_release_body(call);
    return read;
}

void mine_input_take_case(struct call *call, struct mine_input *input, size_t index)
{
    struct contest_case *next = &input->contest.cases[index];
    struct mine_puzzle *puzzle = &input->puzzle;
    grid_free(&puzzle->clues);
    grid_free(&puzzle->known);
    grid_free(&puzzle->given);
    puzzle->clues = next->cells.grid;
    next->cells = (struct matrix){0};
    if (largest_cell(&puzzle->clues) >= CLUE_MARKED)
        lift_marks(call, puzzle);
    call_begin_case(call, index, next->line);
}

void mine_input_free(struct mine_input *input)
{
    puzzle_free(&input->puzzle);
    contest_free(&input->contest);
}

bool mine_request_read_picture(struct call *call, const struct geometry *geometry,
                               struct grid *picture)
{
    struct alphabet alphabet = alphabet_of_picture();
    alphabet.staggered = geometry_is_staggered(geometry);
    struct reader reader;
    const bool is_given = subject_is_given(call, &call->fields.picture);
    bool read = subject_start(call, &alphabet, &reader) &&
                (!is_given || subject_read(call, &call->fields.picture, &reader, NULL));
    if (read && is_given && !grid_area(&reader.input.cells.grid))
        read = refuse_empty(call, "picture", "* and .");
    *picture = read ? input_take_grid(&reader.input) : (struct grid){0};
    input_free(&reader.input);
    call_release_body(call);
    return read;
}
