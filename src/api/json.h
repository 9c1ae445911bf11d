/* cJSON, made strict: it would let bad UTF-8 through, and cut a string short at a bad escape. */
#pragma once

#include <cjson/cJSON.h>

#include "problem/problem.h"

struct json {
    cJSON *root;
    struct json_block *blocks; /* hold the whole tree: never call cJSON_Delete */
};

/* `text` has a NUL after its end and none before. The tree does not refer to it. */
bool json_parse(struct span text, struct json *json, struct problem *problem);

void json_free(struct json *json);

/* A string's value, folded as the body was: an escape may have hidden a look-alike character. */
struct span json_text(const cJSON *string);

/* Sets `invalid-json` at a byte of the text, and returns false. */
bool json_refuse(struct span text, size_t offset, const char *cause, struct problem *problem);
