/* cJSON, made strict: it would let bad UTF-8 through, cut a string short at a bad escape, and round
 * a tiny number to 0. */
#pragma once

#include <cjson/cJSON.h>

#include "base/grid.h"
#include "problem/problem.h"

struct json {
    cJSON *root;
    struct json_block *blocks; /* hold the whole tree: never call cJSON_Delete */
};

/* `text` has a NUL after its end and none before. The tree does not refer to it. */
bool json_parse(struct span text, struct json *json, struct problem *problem);

void json_free(struct json *json);

/* Folds one of the tree's strings or keys in place (see text_fold). */
struct span json_fold(char *string);

/* A string value, folded. Only a name is read from `valuestring` as it stands. */
static inline struct span json_text(const cJSON *string)
{
    return json_fold(string->valuestring);
}

/* Reads a whole number, 0 or more. One that is too large becomes SIZE_MAX. */
bool json_to_size(const cJSON *value, size_t *number);

/* Reads {"row": 1, "col": 2}, or [1, 2]. Either may hold more. */
bool json_to_cell(const cJSON *value, struct cell *cell);

/* Sets `invalid-json` at a byte of the text, and returns false. */
bool json_refuse(struct span text, size_t offset, const char *cause, struct problem *problem);
