#include "api/fields.h"

#include <math.h>

#include "api/json.h"
#include "base/utf8.h"

static bool refuse_unknown(const char *name, const struct field *fields, size_t count,
                           struct problem *problem)
{
    struct buffer names = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", fields[i].name);
    struct excerpt shown = excerpt_of(span_of(*name ? name : "\"\""));
    problem_at(problem, (struct place){.field = shown.text}, "unknown field. The fields are %s.",
               names.bytes);
    buffer_free(&names);
    return false;
}

bool fields_find(const cJSON *object, struct field *fields, size_t count, struct problem *problem)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        struct field *field = fields;
        while (field < fields + count && !span_is(span_of(member->string), field->name))
            field++;
        if (field == fields + count)
            return refuse_unknown(member->string, fields, count, problem);
        if (field->value)
            return problem_at(problem, (struct place){.field = field->name},
                              "the field is repeated. Give it once.");
        field->value = member;
    }
    for (size_t i = 0; i < count; i++)
        if (cJSON_IsNull(fields[i].value))
            fields[i].value = NULL;
    return true;
}

bool field_to_size(struct field field, size_t *number, struct problem *problem)
{
    if (!field.value)
        return true;
    if (cJSON_IsString(field.value) && span_to_size(span_trim(json_text(field.value), " "), number))
        return true;
    double value = field.value->valuedouble;
    if (!cJSON_IsNumber(field.value) || !isfinite(value) || value < 0 || value != floor(value))
        return problem_at(problem, (struct place){.field = field.name},
                          "must be a whole number, 0 or more.");
    *number = value < (double)SIZE_MAX ? (size_t)value : SIZE_MAX;
    return true;
}

bool field_to_flag(struct field field, bool *flag, struct problem *problem)
{
    if (!field.value)
        return true;
    if (!cJSON_IsBool(field.value))
        return problem_at(problem, (struct place){.field = field.name},
                          "must be true or false, without quotes.");
    *flag = cJSON_IsTrue(field.value);
    return true;
}

static bool check_side(struct field field, size_t actual, const char *lines,
                       struct problem *problem)
{
    size_t declared = actual;
    if (!field_to_size(field, &declared, problem))
        return false;
    return declared == actual ||
           problem_at(problem, (struct place){.field = field.name},
                      "does not match the number of %s, which is %zu. Correct it or leave it out.",
                      lines, actual);
}

bool fields_check_sides(struct field n, struct field m, const struct grid *grid,
                        struct problem *problem)
{
    if (!check_side(n, grid->rows, "rows", problem) ||
        !check_side(m, grid->cols, "columns", problem))
        return false;
    if (n.value && !m.value && grid->rows != grid->cols)
        return problem_at(problem, (struct place){.field = n.name},
                          "alone it declares a square, but the size is %zu by %zu. Add \"m\": %zu.",
                          grid->rows, grid->cols, grid->cols);
    return true;
}
