/* One row as it was written, and a walk over its separate cells. */
#pragma once

#include <stdint.h>

#include "input/json.h"

#define ROW_SEPARATORS "\t;, "

struct sheet_row {
    struct span text;   /* borrowed, and folded */
    const cJSON *array; /* or the row is this array of cells */
    uint32_t line;      /* from 1 */
    char separator;     /* ' ', '\t', ',', ';' or '|'; 0 if packed */
    bool after_blank;   /* a blank line stands between it and the row above */
};

struct token_walk {
    const cJSON *item;
    struct span rest;
    char separator;
    struct span token; /* the present one, with its quotes; a JSON value as it would be written */
    char scratch[32];
};

/* A JSON value as it would be written in a row. */
struct span token_of(const cJSON *value, char scratch[static 32]);

/* For an array, or a row that has its separator. */
struct token_walk token_walk(const struct sheet_row *row);
bool token_next(struct token_walk *walk);

size_t token_count(const struct sheet_row *row);

/* Whether it stands outside quotes. */
bool row_has_separator(struct span text, char separator);

/* The first of ROW_SEPARATORS that does, or 0. */
char row_find_separator(struct span text);

/* Reads a line of nothing but whole numbers, which a spreadsheet may have padded with separators.
 * Returns how many there are, or 0 if it holds more than `most`, or anything else. */
size_t row_numbers(struct span line, size_t *numbers, size_t most);

/* Whether it holds no more than separators. */
bool row_is_padding(struct span line);

/* Whether it is the "-1 -1" that ends a contest file of boards. */
bool row_is_end_mark(struct span line);
