/* Text as editors, spreadsheets and blogs leave it: look-alike characters, and line ends. */
#pragma once

#include "base/span.h"

#define TEXT_ELLIPSIS "\xe2\x80\xa6"

/* Replaces no-break spaces, dashes and full-width characters by their ASCII twins, in place, and
 * drops invisible marks. Broken UTF-8 is left as it is. Returns the new size. */
size_t text_fold(char *text, size_t size);

/* Whether there is a letter of any script. */
bool text_has_letter(struct span text);

/* A cursor over lines that end in LF, CRLF or CR. Start it with `rest` alone. */
struct lines {
    struct span rest;
    size_t number; /* of the line last returned, from 1 */
};

/* Takes the next line that holds more than spaces, or returns false. */
bool lines_next(struct lines *lines, struct span *line);

struct text_position {
    size_t line, column; /* from 1; columns count characters */
};

struct text_position text_locate(struct span text, size_t offset);
