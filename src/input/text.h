/* Text as editors, spreadsheets and blogs leave it: look-alike characters, and line ends. */
#pragma once

#include "base/span.h"

#define TEXT_BLANKS " \t\r\n"
#define TEXT_DIGITS "0123456789"
#define TEXT_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define TEXT_ELLIPSIS "\xe2\x80\xa6"
#define TEXT_KEYCAP "\xe2\x83\xa3" /* makes an emoji of the digit before it */

/* Replaces no-break spaces, dashes and full-width characters by their ASCII twins, in place, and
 * drops invisible marks, but for the joiners within a word or an emoji. Broken UTF-8 is
 * left as it is. Returns the new size. */
size_t text_fold(char *text, size_t size);

/* The length of the longest run of letters, in any script. An ideograph counts as two. */
size_t text_longest_word(struct span text);

/* Whether it holds a byte of `set`. */
bool text_has_any(struct span text, const char *set);

/* Whether it is one of the words, which have spaces between them. The case of ASCII is ignored. */
bool text_is_among(struct span text, const char *words);

/* Whether there is an LF or a CR. */
bool text_has_line_end(struct span text);

/* If the text stands in a Markdown fence, narrows it to the lines inside. Returns how many lines
 * that left above it. */
size_t text_unfence(struct span *text);

/* A cursor over lines that end in LF, CRLF or CR. Start it with `rest` alone. */
struct line_cursor {
    struct span rest;
    size_t number; /* of the line last returned, from 1 */
};

/* Takes the next line, blank or not. There is one while `rest` is not empty. */
struct span line_take(struct line_cursor *lines);

/* Takes the next line that holds more than spaces, or returns false. */
bool line_next(struct line_cursor *lines, struct span *line);

struct text_position {
    size_t line, column; /* from 1; columns count characters */
};

struct text_position text_locate(struct span text, size_t offset);
