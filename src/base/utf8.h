/* UTF-8, and the safe way to quote what a user sent. */
#pragma once

#include <stdint.h>

#include "base/span.h"

/* Reads the first character of a span that is not empty. Returns its length, or 0 if the bytes are
 * not valid UTF-8. */
size_t utf8_decode(struct span text, uint32_t *code);

/* How many bytes at the start are valid UTF-8. */
size_t utf8_valid_prefix(struct span text);

static inline bool utf8_is_valid(struct span text)
{
    return utf8_valid_prefix(text) == text.size;
}

/* The first character, or the first byte if it is not UTF-8. Empty only if the text is. */
struct span utf8_first(struct span text);

/* Writes one to four bytes, and returns how many. */
size_t utf8_encode(uint32_t code, char *out);

/* The length of the span's leading ASCII, found a word at a time. */
size_t utf8_ascii_prefix(struct span text);

struct excerpt {
    char text[80];
};

/* The start of `text` as valid, printable UTF-8: control characters and broken bytes become \xNN,
 * and a cut is marked by "...". Meant for use as `excerpt_of(span).text` within one expression. */
struct excerpt excerpt_of(struct span text);
