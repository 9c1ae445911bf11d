#include "problem/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/json_writer.h"

bool problem_set(struct problem *problem, enum problem_type type, const char *format, ...)
{
    *problem = (struct problem){.type = type};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_add(struct problem *problem, const char *format, ...)
{
    const size_t used = min_size(strlen(problem->detail) + 1, sizeof problem->detail - 1);
    problem->detail[used - 1] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail + used, sizeof problem->detail - used, format, arguments);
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

void problem_phrase(struct problem *problem, enum origin origin)
{
    if (!strchr(problem->detail, '\1'))
        return;
    if (!problem->cause_size)
        problem->cause_size = phrase_cause(span_of(problem->detail)).size;
    struct buffer fixes = {0}, detail = {0};
    buffer_printf(&fixes, "%s", problem->fixes);
    phrase_fixes(span_of(problem->detail), sizeof problem->fixes - 1, &fixes);
    phrase_settings(span_of(problem->detail), origin, &detail);
    span_copy(buffer_span(&fixes), problem->fixes, sizeof problem->fixes);
    span_copy(buffer_span(&detail), problem->detail, sizeof problem->detail);
    buffer_free(&fixes);
    buffer_free(&detail);
}

void problem_render(const struct problem *problem, struct buffer *out)
{
    const struct problem_kind *kind = &problem_kinds[problem->type];
    char type[64];
    snprintf(type, sizeof type, "/problems/%s", kind->name);
    json_open_object(out, NULL);
    json_put_text(out, "type", type);
    json_put_text(out, "title", kind->title);
    json_put_size(out, "status", kind->status);
    json_put_text(out, "detail", problem->detail);
    if (problem->cause_size)
        json_put_span(out, "cause", span_first(span_of(problem->detail), problem->cause_size));
    if (problem->field[0])
        json_put_text(out, "field", problem->field);
    if (problem->row)
        json_put_size(out, "row", problem->row - 1);
    if (problem->col)
        json_put_size(out, "col", problem->col - 1);
    if (problem->line)
        json_put_size(out, "line", problem->line);
    if (problem->cases)
        json_put_size(out, "cases", problem->cases);
    if (problem->legend[0])
        json_put_text(out, "legend", problem->legend);
    if (problem->fixes[0]) {
        json_open_array(out, "fixes");
        buffer_add(out, problem->fixes);
        json_close_array(out);
    }
    json_close_object(out);
    buffer_add(out, "\n");
}
