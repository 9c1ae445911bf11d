/* Finds a request's fields by name, in its arguments and in its JSON. */
#include "api/fields.h"

#include <ctype.h>

#include "api/api.h"
#include "api/value.h"
#include "base/utf8.h"
#include "input/text.h"

static const struct field *find(struct span name, enum operation_id operation)
{
    for (const struct field *field = field_table; field->name; field++)
        if (name.size && tolower((uint8_t)name.at[0]) == field->name[0] &&
            field_belongs(field, operation) && span_is(name, field->name))
            return field;
    return NULL;
}

static bool refuse_unknown(struct span name, enum operation_id operation, bool is_argument,
                           struct problem *problem)
{
    struct buffer names = {0};
    for (const struct field *field = field_table; field->name; field++)
        if (is_argument ? field_is_argument(field, operation) : field_belongs(field, operation))
            buffer_printf(&names, "%s%s", names.size ? ", " : "", field->name);
    const struct excerpt shown = excerpt_of(name.size ? name : span_of("\"\""));
    problem_at(problem, (struct place){.field = shown.text},
               is_argument ? "unknown query parameter. This route takes timeout_ms, memory_mb, %s."
                           : "unknown field. The fields are %s.",
               names.bytes);
    buffer_free(&names);
    return false;
}

/* Returns the argument at `*offset`, and moves that on; NULL after the last. */
static const struct field *next_argument(const struct arguments *arguments, size_t *offset,
                                         struct span *text)
{
    if (*offset == arguments->size)
        return NULL;
    const char *at = arguments->bytes + *offset;
    *text = span_of(at + 1);
    *offset += text->size + 2;
    return &field_table[(uint8_t)*at];
}

static bool holds_argument(const struct arguments *arguments, const char *name)
{
    size_t offset = 0;
    struct span text;
    for (const struct field *field; (field = next_argument(arguments, &offset, &text));)
        if (!strcmp(field->name, name))
            return true;
    return false;
}

bool arguments_add(struct arguments *arguments, struct span name, struct span text,
                   struct problem *problem)
{
    const struct field *field = find(name, arguments->operation);
    if (!field || !field_is_argument(field, arguments->operation))
        return refuse_unknown(name, arguments->operation, true, problem);
    const struct place at = {.field = field->name};
    if (holds_argument(arguments, field->name))
        return problem_at(problem, at, "the query parameter is repeated. Give it once.");
    if (span_has(text, '\0'))
        return problem_at(problem, at, "holds a NUL character. Remove it.");
    if (text.size + 2 > sizeof arguments->bytes - arguments->size)
        return problem_at(problem, at, "is too long to stand beside the body. Give it in JSON.");
    char *out = arguments->bytes + arguments->size;
    *out++ = (char)(field - field_table);
    out += text_fold(memcpy(out, text.at, text.size), text.size);
    *out++ = '\0';
    arguments->size = (size_t)(out - arguments->bytes);
    return true;
}

bool arguments_need_a_body(const struct arguments *arguments)
{
    const char *stand_in = api_operations[arguments->operation].stand_in;
    return !stand_in || !holds_argument(arguments, stand_in);
}

static bool read_members(struct fields *fields, enum operation_id operation, const cJSON *object,
                         struct problem *problem)
{
    bool seen[sizeof *fields / sizeof(struct value)] = {0};
    for (const cJSON *member = object->child; member; member = member->next) {
        const struct field *field = find(json_fold(member->string), operation);
        if (!field)
            return refuse_unknown(span_of(member->string), operation, false, problem);
        if (seen[field - field_table])
            return problem_at(problem, (struct place){.field = field->name},
                              "the field is repeated. Give it once.");
        seen[field - field_table] = true;
        if (!cJSON_IsNull(member) &&
            !value_from_json(field, member, value_in(fields, field), problem))
            return false;
    }
    return true;
}

bool fields_read(struct fields *fields, const struct arguments *arguments, const cJSON *object,
                 struct problem *problem)
{
    if (object && !read_members(fields, arguments->operation, object, problem))
        return false;
    size_t offset = 0;
    struct span text;
    for (const struct field *field; (field = next_argument(arguments, &offset, &text));) {
        struct value *value = value_in(fields, field), argument = {0};
        if (!value_from_text(field, text, &argument, problem))
            return false;
        if (value->given && !values_agree(field, value, &argument))
            return problem_at(problem, (struct place){.field = field->name},
                              "the %s says %s, but the JSON differs. Leave one out.",
                              arguments->are_flags ? "flag" : "query", excerpt_of(text).text);
        *value = argument;
    }
    return true;
}
