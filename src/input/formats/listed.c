#include "input/formats/listed.h"

#include <math.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "input/entries.h"
#include "input/misfit.h"
#include "input/number.h"
#include "input/row.h"

struct item {
    const struct reader *reader;
    const cJSON *json;
    size_t number; /* from 1 */
};

static bool refuse(struct item item, const char *cause)
{
    return problem_at(item.reader->problem, (struct place){.field = item.reader->field},
                      "item %zu %s", item.number, cause);
}

/* A member of an object, or the same place of an array. */
static const cJSON *part_of(struct item item, int place, const char *name)
{
    return cJSON_IsArray(item.json) ? cJSON_GetArrayItem(item.json, place)
                                    : cJSON_GetObjectItem(item.json, name);
}

static bool read_line(struct item item, enum side side, size_t *line)
{
    const cJSON *json = side == ROWS ? part_of(item, 0, "row") : part_of(item, 1, "col");
    const struct names *names = &item.reader->input.names[side];
    if (!cJSON_IsString(json))
        return json_to_size(json, line) ||
               refuse(item, "is not a cell. Write [row, col], by name or counting from 0.");
    *line = names_find(names, json->valuestring);
    return *line < names->count ||
           problem_at(item.reader->problem, (struct place){.field = item.reader->field},
                      "item %zu names '%s', but %s %s has that name.%s", item.number,
                      excerpt_of(span_of(json->valuestring)).text,
                      *line == NAME_REPEATED ? "more than one" : "no", side_noun(side),
                      names->count ? "" : " Give the names, or write numbers without quotes.");
}

static bool read_place(struct item item, struct cell size, struct cell *at)
{
    return read_line(item, ROWS, &at->row) && read_line(item, COLS, &at->col) &&
           ((at->row < size.row && at->col < size.col) ||
            problem_at(item.reader->problem, (struct place){.field = item.reader->field},
                       "item %zu, [%zu, %zu], lies outside a board of %zu by %zu. Rows and columns "
                       "count from 0.",
                       item.number, at->row, at->col, size.row, size.col));
}

static bool read_weight(struct item item, int64_t *weight)
{
    const struct alphabet *alphabet = item.reader->alphabet;
    const cJSON *third = part_of(item, 2, "weight");
    if (cJSON_GetArraySize(item.json) > (third ? 3 : 2))
        return refuse(item, "holds more than a row, a column and a weight.");
    if (third && !cJSON_IsNumber(third))
        return refuse(item, "has a weight that is not a number.");
    const double value = !third ? 1 : third->valuedouble == 0 ? 0 : third->valuedouble;
    const bool is_good = alphabet->real ? value == 0 || (value >= LEAST_REAL && isfinite(value))
                         : alphabet->weighted ? value == floor(value) && fabs(value) < 0x1p53
                                              : value == 0 || value == 1;
    if (is_good) {
        *weight = alphabet->real ? (union real_weight){value}.bits : (int64_t)value;
        return true;
    }
    char scratch[32];
    refuse(item, "has a weight that cannot be used.");
    return problem_add(item.reader->problem, "%s",
                       misfit_of_weight(alphabet, token_of(third, scratch)));
}

static bool check_list(const struct reader *reader, const cJSON *list)
{
    return cJSON_IsArray(list) ||
           problem_at(reader->problem, (struct place){.field = reader->field},
                      "must be an array of cells, such as [[0, 1], [2, 2]].");
}

static bool gather(const struct reader *reader, const cJSON *list, struct cell size,
                   struct entries *entries)
{
    for (struct item item = {reader, list->child, 1}; item.json;
         item.json = item.json->next, item.number++) {
        struct cell at = {0};
        int64_t weight = 0;
        if (!read_place(item, size, &at) || !read_weight(item, &weight))
            return false;
        entries_add(entries, at, weight);
    }
    return entries_sort(entries, reader);
}

static bool make_full(struct reader *reader, struct cell size)
{
    if (!reader_has_room(reader, size.row, size.col, (double)size.row * (double)size.col))
        return false;
    const struct grid grid = grid_new(size.row, size.col);
    memset(grid.cells, 1, grid_area(&grid));
    reader->input.cells = matrix_of_grid(grid);
    return true;
}

bool listed_read_cells(struct reader *reader, const cJSON *list, struct cell size)
{
    if (!entries_have_room(reader, size.row, size.col))
        return false;
    if (!list)
        return make_full(reader, size);
    struct entries entries = {0};
    const bool read = check_list(reader, list) && gather(reader, list, size, &entries);
    if (read)
        reader->input.cells = entries_to_matrix(&entries, reader, size.row, size.col);
    free(entries.items);
    return read;
}

bool listed_bar_holes(struct reader *reader, const cJSON *list)
{
    struct matrix *board = &reader->input.cells;
    if (!check_list(reader, list))
        return false;
    for (struct item item = {reader, list->child, 1}; item.json;
         item.json = item.json->next, item.number++) {
        struct cell at = {0};
        if (!read_place(item, (struct cell){board->rows, board->cols}, &at))
            return false;
        if (cJSON_GetArraySize(item.json) > 2)
            return refuse(item, "holds more than a row and a column.");
        matrix_bar(board, at);
    }
    return true;
}
