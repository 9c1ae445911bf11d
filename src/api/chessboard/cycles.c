#include "api/chessboard/cycles.h"

/* Why the rest of the request does not go with a min_cycle above 2, or NULL. */
static const char *find_clash(const struct fields *fields, const struct matrix *board,
                              struct value k, bool counts)
{
    if (!k.given || k.number != (k.is_word ? K_FULL : board->rows))
        return "above 2, it needs " FIX("Give everyone a partner", SETTING("k", "full")) ".";
    if (fields->estimate.on)
        return "above 2, it does not go with estimate.";
    if (fields->parts.given || fields->part.given)
        return "above 2, it does not go with parts.";
    if (counts && (fields->real.on || board->weighted))
        return "above 2, it does not go with the count of a board with weights.";
    return NULL;
}

bool cycles_apply(struct call *call, const struct input *input, struct value k,
                  struct rook_request *request)
{
    const struct value *field = &call->fields.min_cycle;
    const struct matrix *board = &input->cells;
    if (!field->is_word && field->number <= 2)
        return true;
    /* Few boards can be counted under this rule, so an example does not imply a count. */
    request->count &=
        call->fields.count.given || !(request->example || request->probabilities || request->cover);
    const char *clash = find_clash(&call->fields, board, k, request->count);
    if (clash)
        return problem_at(&call->problem, (struct place){.field = "min_cycle"}, "%s", clash);
    const size_t shortest = field->is_word ? board->rows : field->number;
    request->min_cycle = shortest > 2 ? shortest : 0;
    request->own_col = input->own_col;
    return true;
}
