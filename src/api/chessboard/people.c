#include "api/chessboard/people.h"

#include "base/alloc.h"
#include "base/utf8.h"
#include "input/formats/listed.h"

static struct excerpt shown(const char *name)
{
    return excerpt_of(span_of(name));
}

/* The field that names a side's lines. */
static struct place names_field(const struct fields *fields, enum side side)
{
    return (struct place){.field = fields->people.given ? "people"
                                   : side == ROWS       ? "row_names"
                                                        : "col_names"};
}

static bool is_list_of_names(const cJSON *list)
{
    const cJSON *item = list->child;
    while (item && cJSON_IsString(item) && item->valuestring[0])
        item = item->next;
    return cJSON_IsArray(list) && !item;
}

static bool read_names(struct call *call, enum side side, struct names *names)
{
    const struct fields *fields = &call->fields;
    const struct value *own = side == ROWS ? &fields->row_names : &fields->col_names;
    const struct place at = names_field(fields, side);
    const cJSON *list = fields->people.given ? fields->people.json : own->json;
    if (fields->people.given && own->given)
        return problem_at(
            &call->problem, at,
            "names both the rows and the columns. Leave out row_names and col_names.");
    if (!list)
        return true;
    if (!is_list_of_names(list) || !list->child)
        return problem_at(
            &call->problem, at,
            "must be an array of one or more names, each a string that is not empty.");
    for (const cJSON *item = list->child; item; item = item->next)
        names_add(names, span_of(item->valuestring));
    const char *repeated = names_index(names);
    return !repeated ||
           problem_at(&call->problem, at, "has '%s' twice. Tell the two apart, as with a surname.",
                      shown(repeated).text);
}

/* Gives a side of the board the names of its field, unless a table has named it. Those must then be
 * the same, though `people` may come in another order. */
static bool adopt_names(struct call *call, struct input *input, enum side side, struct names *given)
{
    const struct place at = names_field(&call->fields, side);
    const size_t lines = side == ROWS ? input->cells.rows : input->cells.cols;
    struct names *names = &input->names[side];
    if (given->count && given->count != lines)
        return problem_at(&call->problem, at, "has %zu names, but the board has %zu %ss.",
                          given->count, lines, side_noun(side));
    for (size_t i = 0; i < given->count && names->count; i++) {
        const size_t line = names_find(names, names_at(given, i));
        if (call->fields.people.given ? line >= lines : line != i)
            return problem_at(&call->problem, at,
                              "differs at '%s' from the names of the table's %ss. Leave it out.",
                              shown(names_at(given, i)).text, side_noun(side));
    }
    if (!names->count) {
        names_free(names);
        *names = *given;
        *given = (struct names){0};
    }
    return true;
}

/* For a board that is given by `cells`, or by its size alone. */
static bool read_list(struct call *call, struct reader *reader, struct names given[static 2])
{
    const struct fields *fields = &call->fields;
    const struct value *n = &fields->n, *m = &fields->m;
    reader->field = fields->cells.given ? "cells" : fields->holes.given ? "holes" : "board";
    if (!n->given && !given[ROWS].count)
        return problem_at(&call->problem, (struct place){.field = reader->field},
                          "the board needs a size. Add n, and m unless it is square, or name its "
                          "rows and columns.");
    if (!n->given && !m->given && !given[COLS].count)
        return problem_at(&call->problem, (struct place){.field = "row_names"},
                          "the board needs columns too. Add col_names or m, or use people.");
    const size_t rows = n->given ? n->number : given[ROWS].count;
    const size_t cols = m->given ? m->number : given[COLS].count ? given[COLS].count : rows;
    reader->input.cells = (struct matrix){.rows = rows, .cols = cols};
    return adopt_names(call, &reader->input, ROWS, &given[ROWS]) &&
           adopt_names(call, &reader->input, COLS, &given[COLS]) &&
           listed_read_cells(reader, fields->cells.json, (struct cell){rows, cols});
}

static bool read_cells(struct call *call, struct reader *reader, struct contest *contest,
                       struct names given[static 2])
{
    const struct fields *fields = &call->fields;
    if (fields->board.given && fields->cells.given)
        return problem_at(&call->problem, (struct place){.field = "cells"},
                          "give only one of board and cells.");
    if (!fields->board.given &&
        (fields->cells.given || fields->holes.given || given[ROWS].count || given[COLS].count))
        return read_list(call, reader, given);
    return subject_read(call, &fields->board, reader, contest) &&
           adopt_names(call, &reader->input, ROWS, &given[ROWS]) &&
           adopt_names(call, &reader->input, COLS, &given[COLS]);
}

/* Finds each row's own column, by name if both sides have names, and else by number. */
static bool match_people(struct call *call, struct input *input)
{
    const struct place at = {.field = call->fields.people.given ? "people" : "min_cycle"};
    const struct names *rows = &input->names[ROWS], *cols = &input->names[COLS];
    const size_t count = input->cells.rows;
    if (count != input->cells.cols)
        return problem_at(&call->problem, at,
                          "needs the same people in rows and columns, but the board is %zu by %zu.",
                          count, input->cells.cols);
    input->own_col = alloc_array(count, sizeof *input->own_col);
    for (size_t row = 0; row < count; row++) {
        const char *name = rows->count && cols->count ? names_at(rows, row) : NULL;
        const size_t col = name ? names_find(cols, name) : row;
        if (name && (col >= count || names_find(rows, name) != row))
            return problem_at(&call->problem, at,
                              "needs the same people in rows and columns, but '%s' is not the name "
                              "of one row and one column.",
                              shown(name).text);
        input->own_col[row] = (uint32_t)col;
    }
    return true;
}

/* The lines of one list of `apart`. */
struct household {
    uint32_t *lines[2];
    size_t count[2];
    bool *has_col;
};

static bool find_household(struct call *call, const struct input *input, const cJSON *list,
                           struct household *household)
{
    for (const cJSON *item = list->child; item; item = item->next) {
        const size_t row = names_find(&input->names[ROWS], item->valuestring);
        const size_t col = names_find(&input->names[COLS], item->valuestring);
        if (min_size(row, col) == NAME_UNKNOWN || row == NAME_REPEATED || col == NAME_REPEATED)
            return problem_at(&call->problem, (struct place){.field = "apart"},
                              "names '%s', but %s row or column has that name.",
                              shown(item->valuestring).text,
                              min_size(row, col) == NAME_UNKNOWN ? "no" : "more than one");
        if (row != NAME_UNKNOWN)
            household->lines[ROWS][household->count[ROWS]++] = (uint32_t)row;
        if (col != NAME_UNKNOWN)
            household->lines[COLS][household->count[COLS]++] = (uint32_t)col;
    }
    return true;
}

/* A grid costs the household's pairs, and a list only the entries of its rows. */
static void bar_household(struct matrix *board, const struct household *household)
{
    const uint32_t *cols = household->lines[COLS];
    for (size_t j = 0; j < household->count[COLS]; j++)
        household->has_col[cols[j]] = true;
    for (size_t i = 0; i < household->count[ROWS]; i++) {
        const size_t row = household->lines[ROWS][i];
        for (size_t j = 0; board->grid.cells && j < household->count[COLS]; j++)
            grid_row(&board->grid, row)[cols[j]] = 0;
        for (size_t at = matrix_seek(board, (struct cell){row, 0});
             at < board->count && board->entries[at].row == row; at++)
            if (household->has_col[board->entries[at].col])
                board->entries[at].weight = 0;
    }
    for (size_t j = 0; j < household->count[COLS]; j++)
        household->has_col[cols[j]] = false;
}

static bool bar_apart(struct call *call, struct input *input, const cJSON *lists)
{
    const cJSON *list = lists->child;
    size_t longest = 0;
    for (; list && is_list_of_names(list); list = list->next)
        longest = max_size(longest, (size_t)cJSON_GetArraySize(list));
    if (list || !cJSON_IsArray(lists))
        return problem_at(&call->problem, (struct place){.field = "apart"},
                          "must be an array of lists of names, such as [[\"Ann\", \"Bo\"]].");
    uint32_t *lines = alloc_array(2 * longest, sizeof *lines);
    bool *has_col = alloc_zeroed(input->cells.cols, sizeof *has_col);
    for (list = lists->child; list; list = list->next) {
        struct household household = {{lines, lines + longest}, .has_col = has_col};
        if (!find_household(call, input, list, &household))
            break;
        bar_household(&input->cells, &household);
    }
    free(lines);
    free(has_col);
    return !list;
}

static bool bar_pairs(struct call *call, struct reader *reader)
{
    const struct fields *fields = &call->fields;
    const struct value *cycle = &fields->min_cycle;
    struct input *input = &reader->input;
    const bool is_matched = fields->people.given || cycle->given;
    const bool bars_oneself = fields->people.given || cycle->is_word || cycle->number > 1;
    reader->field = "holes";
    if ((is_matched && !match_people(call, input)) ||
        (fields->holes.given && !listed_bar_holes(reader, fields->holes.json)) ||
        (fields->apart.given && !bar_apart(call, input, fields->apart.json)))
        return false;
    for (size_t row = 0; bars_oneself && row < input->cells.rows; row++)
        matrix_bar(&input->cells, (struct cell){row, input->own_col[row]});
    matrix_compact(&input->cells);
    return true;
}

bool people_read_board(struct call *call, struct reader *reader, struct contest *contest)
{
    struct names given[2] = {0};
    const bool read = read_names(call, ROWS, &given[ROWS]) &&
                      read_names(call, COLS, &given[COLS]) &&
                      read_cells(call, reader, contest, given) && bar_pairs(call, reader);
    names_free(&given[ROWS]);
    names_free(&given[COLS]);
    return read;
}

void people_put_piece(struct buffer *out, const struct input *input, struct cell piece)
{
    json_open_object(out, NULL);
    json_put_size(out, "row", piece.row);
    json_put_size(out, "col", piece.col);
    if (input->names[ROWS].count)
        json_put_text(out, "row_name", names_at(&input->names[ROWS], piece.row));
    if (input->names[COLS].count)
        json_put_text(out, "col_name", names_at(&input->names[COLS], piece.col));
    json_close_object(out);
}
