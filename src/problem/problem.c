#include "problem/problem.h"

#include <stdarg.h>
#include <stdio.h>

bool problem_set(struct problem *problem, enum problem_type type, const char *format, ...)
{
    *problem = (struct problem){.type = type};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    return false;
}

static void name_number(struct buffer *words, const char *name, size_t number)
{
    if (number)
        buffer_printf(words, "%s%s %zu", words->size ? ", " : "", name, number);
}

bool problem_at(struct problem *problem, struct place at, const char *format, ...)
{
    char sentence[sizeof problem->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);

    const char *field = at.field ? at.field : "";
    struct buffer place = {0};
    buffer_add(&place, field);
    name_number(&place, "line", at.line);
    name_number(&place, "row", at.row);
    name_number(&place, "column", at.col);
    problem_set(problem, PROBLEM_INVALID_REQUEST, "%.*s%s%s", (int)place.size, place.bytes,
                place.size ? ": " : "", sentence);
    buffer_free(&place);

    snprintf(problem->field, sizeof problem->field, "%s", field);
    problem->line = at.line;
    problem->row = at.row;
    problem->col = at.col;
    return false;
}

void problem_render(const struct problem *problem, struct buffer *out)
{
    const struct problem_kind *kind = &problem_kinds[problem->type];
    buffer_printf(out, "{\"type\":\"/problems/%s\",\"title\":\"%s\",\"status\":%u", kind->name,
                  kind->title, kind->status);
    buffer_add_json_member(out, "detail", problem->detail);
    if (problem->field[0])
        buffer_add_json_member(out, "field", problem->field);
    if (problem->row)
        buffer_printf(out, ",\"row\":%zu", problem->row - 1);
    if (problem->col)
        buffer_printf(out, ",\"col\":%zu", problem->col - 1);
    if (problem->line)
        buffer_printf(out, ",\"line\":%zu", problem->line);
    buffer_add(out, "}\n");
}
