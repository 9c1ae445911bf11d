#include "api/mine/board.h"

#include <math.h>

#include "base/util.h"

static const struct place NEIGHBOURS = {.field = "neighbours"};

/* A field that is an array. In a query or a flag it is JSON, whose outer brackets may be left out.
 * NULL if it is no array. The caller frees `parsed`, which is zeroed. */
static const cJSON *array_of(const struct value *value, bool of_arrays, struct json *parsed)
{
    if (!value->text.at)
        return cJSON_IsArray(value->json) ? value->json : NULL;
    struct buffer text = {0};
    buffer_printf(&text, "[%.*s]", (int)value->text.size, value->text.at);
    buffer_extend(&text, 1)[0] = '\0';
    const struct span whole = buffer_span(&text);
    const bool is_json =
        json_parse((struct span){whole.at, whole.size - 1}, parsed, &(struct problem){0});
    buffer_free(&text);
    const cJSON *first = is_json ? parsed->root->child : NULL;
    const bool has_brackets = first && cJSON_IsArray(first) && !first->next &&
                              (!of_arrays || !cJSON_IsNumber(first->child));
    return has_brackets ? first : is_json ? parsed->root : NULL;
}

static bool read_step(const cJSON *number, int32_t *step)
{
    if (!cJSON_IsNumber(number) || !(fabs(number->valuedouble) < INT32_MAX))
        return false;
    *step = (int32_t)number->valuedouble;
    return *step == number->valuedouble;
}

static bool add_offset(struct call *call, const cJSON *pair, struct shape *shape)
{
    struct offset offset;
    if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2 ||
        !read_step(pair->child, &offset.rows) || !read_step(pair->child->next, &offset.cols))
        return problem_at(
            &call->problem, NEIGHBOURS,
            "the item at index %zu is not an offset. Write two whole numbers, such as "
            "[-1, 2] for one row up and two columns to the right.",
            shape->count);
    for (size_t i = 0; i < shape->count; i++)
        if (shape->offsets[i].rows == offset.rows && shape->offsets[i].cols == offset.cols)
            return problem_at(
                &call->problem, NEIGHBOURS,
                "lists [%d, %d] twice, at index %zu and %zu. A cell counts once, so leave one out.",
                offset.rows, offset.cols, i, shape->count);
    shape->offsets[shape->count++] = offset;
    return true;
}

static bool read_neighbours(struct call *call, const cJSON *list, struct shape *shape)
{
    if (!list || !list->child)
        return problem_at(&call->problem, NEIGHBOURS,
                          "must be a list of 1 to %d offsets, such as [[0, -1], [0, 1]].",
                          MOST_NEIGHBOURS);
    if (cJSON_GetArraySize(list) > MOST_NEIGHBOURS)
        return problem_at(&call->problem, NEIGHBOURS,
                          "has %d items, but a clue is one digit, and so counts at most %d cells. "
                          "For more, give each clue as one of the groups.",
                          cJSON_GetArraySize(list), MOST_NEIGHBOURS);
    for (const cJSON *pair = list->child; pair; pair = pair->next)
        if (!add_offset(call, pair, shape))
            return false;
    return true;
}

bool board_read_geometry(struct call *call, enum mine_rule unless_given, struct geometry *geometry)
{
    const struct fields *fields = &call->fields;
    *geometry =
        (struct geometry){fields->rule.given ? (enum mine_rule)fields->rule.number : unless_given,
                          .wrap = fields->wrap.on};
    struct json parsed = {0};
    const bool read =
        !fields->neighbours.given ||
        read_neighbours(call, array_of(&fields->neighbours, true, &parsed), &geometry->neighbours);
    json_free(&parsed);
    return read;
}

bool board_check_geometry(struct call *call, const struct geometry *geometry, size_t rows)
{
    return !geometry->wrap || !geometry_is_staggered(geometry) || rows % 2 == 0 ||
           problem_at(&call->problem, (struct place){.field = "wrap"},
                      "needs an even number of rows on hexagons, so that the last row fits the "
                      "first, but there %s %zu. Add a row, or leave wrap out.",
                      rows == 1 ? "is" : "are", rows);
}

static bool read_line_totals(struct call *call, const cJSON *list, bool of_rows, size_t lines,
                             size_t **totals)
{
    struct place at = {.field = of_rows ? "row_totals" : "col_totals"};
    const char *line = of_rows ? "row" : "column";
    if (!list)
        return problem_at(&call->problem, at,
                          "must be a list with a number or null for each %s, such as [2, null, 1].",
                          line);
    const size_t count = (size_t)cJSON_GetArraySize(list);
    if (count != lines)
        return problem_at(&call->problem, at,
                          "has %zu item%s, but the board has %zu %s%s. Give one for each, and null "
                          "where there is no total.",
                          count, count == 1 ? "" : "s", lines, line, lines == 1 ? "" : "s");
    size_t *next = *totals = alloc_array(lines, sizeof **totals);
    for (const cJSON *item = list->child; item; item = item->next, next++) {
        ++*(of_rows ? &at.row : &at.col);
        if (!cJSON_IsNull(item) && !json_to_size(item, next))
            return problem_at(
                &call->problem, at,
                "a total must be a whole number, 0 or more, or null if there is none.");
        *next = cJSON_IsNull(item) ? MINE_NO_TOTAL : min_size(*next, UINT32_MAX);
    }
    return true;
}

bool board_read_totals(struct call *call, struct mine_puzzle *puzzle)
{
    const struct value *rows = &call->fields.row_totals, *cols = &call->fields.col_totals;
    struct json parsed[2] = {0};
    const bool read =
        (!rows->given || read_line_totals(call, array_of(rows, false, &parsed[0]), true,
                                          puzzle->clues.rows, &puzzle->row_totals)) &&
        (!cols->given || read_line_totals(call, array_of(cols, false, &parsed[1]), false,
                                          puzzle->clues.cols, &puzzle->col_totals));
    json_free(&parsed[0]);
    json_free(&parsed[1]);
    return read;
}

void board_put_geometry(struct buffer *out, const struct geometry *geometry)
{
    json_put_text(out, "rule", word_for(rule_words, geometry->rule));
    if (geometry->wrap)
        json_put_bool(out, "wrap", true);
    if (!geometry->neighbours.count)
        return;
    json_open_array(out, "neighbours");
    for (size_t i = 0; i < geometry->neighbours.count; i++) {
        json_open_array(out, NULL);
        json_put_integer(out, NULL, geometry->neighbours.offsets[i].rows);
        json_put_integer(out, NULL, geometry->neighbours.offsets[i].cols);
        json_close_array(out);
    }
    json_close_array(out);
}

static void put_line_totals(struct buffer *out, const char *name, const size_t *totals,
                            size_t lines)
{
    if (!totals)
        return;
    json_open_array(out, name);
    for (size_t line = 0; line < lines; line++)
        if (totals[line] == MINE_NO_TOTAL)
            json_put_null(out, NULL);
        else
            json_put_size(out, NULL, totals[line]);
    json_close_array(out);
}

void board_put_totals(struct buffer *out, const struct mine_puzzle *puzzle)
{
    put_line_totals(out, "row_totals", puzzle->row_totals, puzzle->clues.rows);
    put_line_totals(out, "col_totals", puzzle->col_totals, puzzle->clues.cols);
}
