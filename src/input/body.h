/* The first look at a body: its encoding, and whether it is JSON. */
#pragma once

#include "input/json.h"

#define ADD_ENCODING FIX("Read it as Windows-1252", SETTING("encoding", "windows-1252"))

/* Turns a body into UTF-8 from the character set that `encoding` names. With none (its `at` is
 * NULL), only UTF-16 with a byte-order mark is converted. Refuses what is not text, such as a form
 * upload of the field `subject`. */
bool body_decode(struct buffer *body, struct span encoding, const char *subject,
                 struct problem *problem);

/* Leaves a decoded body folded (see text_fold), with a NUL after it and none in it. */
bool body_fold(struct buffer *body, struct problem *problem);

/* Parses a decoded body into `json` if it is an object, or an array with strings. Otherwise it is
 * text, and is folded. A body that is one JSON string becomes that text. */
bool body_parse(struct buffer *body, struct json *json, struct problem *problem);
