#include "api/chessboard/capacity.h"

#include "base/alloc.h"
#include "base/utf8.h"
#include "input/text.h"

#define FILL_ALL FIX("Fill every place of one side", SETTING("k", "full"))
#define FILL_MOST FIX("Place as many as fit", SETTING("k", "max"))

/* One side's field, and the capacities of its lines as far as they are read. */
struct side {
    struct place at;
    const char *lines;
    uint32_t *capacity;
    size_t count, given;
};

/* No line has more cells than INT32_MAX. */
static void add(struct side *side, size_t capacity)
{
    if (side->given < side->count)
        side->capacity[side->given] = (uint32_t)min_size(capacity, INT32_MAX);
    side->given++;
}

static bool read_json(struct call *call, struct side *side, const cJSON *json)
{
    const bool is_list = cJSON_IsArray(json);
    for (const cJSON *item = is_list ? json->child : json; item;
         item = is_list ? item->next : NULL) {
        size_t capacity;
        if (!json_to_size(item, &capacity))
            return is_list
                       ? problem_at(&call->problem, side->at,
                                    "item %zu is not a whole number, 0 or more.", side->given + 1)
                       : problem_at(&call->problem, side->at,
                                    "must be a whole number, 0 or more, or a list of them.");
        add(side, capacity);
    }
    return true;
}

static bool read_text(struct call *call, struct side *side, struct span text)
{
    for (struct span rest = span_trim(text, "[]" TEXT_BLANKS); rest.at;) {
        const struct span word = span_trim(span_cut(&rest, ','), TEXT_BLANKS);
        size_t capacity;
        if (!span_to_size(word, &capacity))
            return problem_at(&call->problem, side->at,
                              "'%s' is not a whole number. Write one, or a list such as 4,3,2.",
                              excerpt_of(word).text);
        add(side, capacity);
    }
    return true;
}

static bool read_side(struct call *call, const struct value *field, struct side side)
{
    const bool is_json = field->json && !cJSON_IsString(field->json);
    if (!field->given)
        add(&side, 1);
    else if (!(is_json ? read_json(call, &side, field->json) : read_text(call, &side, field->text)))
        return false;
    if (side.given != side.count && (side.given != 1 || cJSON_IsArray(field->json)))
        return problem_at(&call->problem, side.at,
                          "lists %zu, but the board's number of %s is %zu. Give one number for "
                          "all, or a list with one for each.",
                          side.given, side.lines, side.count);
    for (size_t line = side.given; line < side.count; line++)
        side.capacity[line] = side.capacity[0];
    return true;
}

bool capacity_read(struct call *call, const struct matrix *board, uint32_t **capacity)
{
    const struct fields *fields = &call->fields;
    *capacity = NULL;
    if (!fields->row_capacity.given && !fields->col_capacity.given)
        return true;
    uint32_t *all = *capacity = alloc_zeroed(board->rows + board->cols, sizeof *all);
    const struct side rows = {{.field = "row_capacity"}, "rows", all, board->rows, 0};
    const struct side cols = {
        {.field = "col_capacity"}, "columns", all + board->rows, board->cols, 0};
    if (!read_side(call, &fields->row_capacity, rows) ||
        !read_side(call, &fields->col_capacity, cols))
        return false;
    for (size_t line = 0; line < board->rows + board->cols; line++)
        if (all[line] != 1)
            return true;
    free(all);
    *capacity = NULL;
    return true;
}

/* Why the rest of the request does not go with capacities, or NULL. */
static const char *find_clash(const struct fields *fields, const struct matrix *board,
                              struct value k)
{
    if (board->weighted || fields->real.on)
        return fields->real.on ? "does not go with real, since capacities take no weights."
                               : "does not go with weighted, since capacities take no weights.";
    if (fields->min_cycle.is_word || fields->min_cycle.number > 2)
        return "does not go with a min_cycle above 2, which needs one piece in each line.";
    if (fields->parts.given || fields->part.given)
        return "does not go with parts. A count under capacities cannot be split.";
    if (fields->estimate.on)
        return "does not go with estimate. Leave that out for an exact answer.";
    if (!k.given)
        return "needs one k. With " FILL_ALL " one side is filled, and " FILL_MOST
               " places as many as fit.";
    if (fields->explain.on && !(k.is_word && k.number == K_FULL))
        return "goes with explain only under " FILL_ALL ".";
    return NULL;
}

bool capacity_apply(struct call *call, const struct matrix *board, const uint32_t *capacity,
                    struct value k, struct rook_request *request)
{
    if (!capacity)
        return true;
    const char *clash = find_clash(&call->fields, board, k);
    const char *field = call->fields.col_capacity.given ? "col_capacity" : "row_capacity";
    if (clash)
        return problem_at(&call->problem, (struct place){.field = field}, "%s", clash);
    size_t seats[2] = {0};
    for (size_t line = 0; line < board->rows + board->cols; line++)
        seats[line >= board->rows] += capacity[line];
    request->capacity = capacity;
    request->k = k.is_word ? min_size(seats[0], seats[1]) : k.number;
    request->cover = false;
    return true;
}
