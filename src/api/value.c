#include "api/value.h"

#include <math.h>
#include <stdlib.h>

#include "base/json_writer.h"
#include "base/utf8.h"

#define SEED_LIMIT ((size_t)1 << 53)

const char *word_for(const struct word *words, unsigned meaning)
{
    while (words->meaning != meaning)
        words++;
    return words->text;
}

/* `text` is what was written, unless its `at` is NULL. */
static bool refuse(const struct field *field, struct span text, struct problem *problem)
{
    static const char *const wanted[] = {
        [FIELD_SWITCH] = "true or false",
        [FIELD_NUMBER] = "a whole number, 0 or more",
        [FIELD_SEED] = "a whole number below 2^53",
        [FIELD_FRACTION] = "a number between 0 and 1, such as 0.05",
        [FIELD_WORD] = "",
        [FIELD_CELL] = "a row and a column from 0, as {\"row\": 3, \"col\": 5} or 3,5"};
    struct buffer words = {0};
    buffer_printf(&words, "%s", wanted[field->kind]);
    for (const struct word *word = field->words; word && word->text; word++)
        buffer_printf(&words, "%s%s", !words.size ? "" : word[1].text ? ", " : " or ", word->text);
    if (text.at)
        buffer_printf(&words, ", not '%s'", excerpt_of(text).text);
    else if (field->kind == FIELD_SWITCH)
        buffer_printf(&words, ", without quotes");
    problem_at(problem, (struct place){.field = field->name}, "must be %s.", words.bytes);
    buffer_free(&words);
    return false;
}

static bool read_word(const struct word *words, struct span text, struct value *value)
{
    while (words && words->text && !span_is(text, words->text))
        words++;
    value->is_word = words && words->text;
    if (value->is_word)
        value->number = words->meaning;
    return value->is_word;
}

static bool take_fraction(double fraction, struct value *value)
{
    value->fraction = fraction;
    return fraction > 0 && fraction < 1;
}

static bool parse_text(const struct field *field, struct span text, struct value *value)
{
    switch (field->kind) {
    case FIELD_SWITCH:
        return span_to_switch(text.size ? text : span_of("true"), &value->on);
    case FIELD_NUMBER:
        return span_to_size(text, &value->number) || read_word(field->words, text, value);
    case FIELD_SEED:
        return span_to_size(text, &value->number) && value->number < SEED_LIMIT;
    case FIELD_FRACTION: {
        const struct excerpt copy = excerpt_of(text);
        char *end;
        return take_fraction(strtod(copy.text, &end), value) && !*end;
    }
    case FIELD_WORD:
        return read_word(field->words, text, value);
    case FIELD_CELL:
        return read_word(field->words, text, value) ||
               (span_to_size(span_cut(&text, ','), &value->cell.row) && text.at &&
                span_to_size(span_trim(text, " "), &value->cell.col));
    default:
        value->text = text;
        return true;
    }
}

bool value_from_text(const struct field *field, struct span text, struct value *value,
                     struct problem *problem)
{
    value->given = true;
    return parse_text(field, field->kind < FIELD_TEXT ? span_trim(text, " ") : text, value) ||
           refuse(field, text, problem);
}

static bool parse_json(const struct field *field, const cJSON *json, struct value *value)
{
    switch (field->kind) {
    case FIELD_SWITCH:
        value->on = cJSON_IsTrue(json);
        return cJSON_IsBool(json);
    case FIELD_NUMBER:
        return json_to_size(json, &value->number);
    case FIELD_SEED:
        return json_to_size(json, &value->number) && value->number < SEED_LIMIT;
    case FIELD_FRACTION:
        return cJSON_IsNumber(json) && take_fraction(json->valuedouble, value);
    case FIELD_WORD:
        return false;
    case FIELD_CELL:
        return json_to_cell(json, &value->cell) && cJSON_GetArraySize(json) == 2;
    default:
        return true;
    }
}

bool value_from_json(const struct field *field, const cJSON *json, struct value *value,
                     struct problem *problem)
{
    if (field->kind >= FIELD_TEXT)
        value->json = json;
    if (cJSON_IsString(json) && field->kind != FIELD_SWITCH)
        return value_from_text(field, json_text(json), value, problem);
    value->given = true;
    return parse_json(field, json, value) || refuse(field, (struct span){0}, problem);
}

void value_put(struct buffer *out, const char *name, const struct value *value)
{
    const struct field *field = field_table;
    while (strcmp(field->name, name) != 0)
        field++;
    if (value->is_word)
        json_put_text(out, name, word_for(field->words, (unsigned)value->number));
    else
        json_put_size(out, name, value->number);
}

bool values_agree(const struct field *field, const struct value *a, const struct value *b)
{
    switch (field->kind) {
    case FIELD_FRACTION:
        return a->fraction == b->fraction;
    case FIELD_CELL:
        return a->is_word == b->is_word && a->cell.row == b->cell.row && a->cell.col == b->cell.col;
    case FIELD_TEXT:
        return a->text.at && b->text.at && span_equals(a->text, b->text);
    default:
        return a->on == b->on && a->is_word == b->is_word && a->number == b->number;
    }
}
