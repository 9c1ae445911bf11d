/* The value of one field, from text or from JSON. */
#pragma once

#include "api/fields.h"

static inline struct value *value_in(struct fields *fields, const struct field *field)
{
    return (struct value *)((char *)fields + field->offset);
}

/* Each fills a zeroed value, or refuses what is not of the field's kind. */
bool value_from_text(const struct field *field, struct span text, struct value *value,
                     struct problem *problem);
bool value_from_json(const struct field *field, const cJSON *json, struct value *value,
                     struct problem *problem);

/* Writes the value of the field `name`, which is a number or one of its words. */
void value_put(struct buffer *out, const char *name, const struct value *value);

bool values_agree(const struct field *field, const struct value *a, const struct value *b);
