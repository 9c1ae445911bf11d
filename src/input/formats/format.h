/* The formats of a text that announce themselves. Each is one file here, and a row in input.c. */
#pragma once

#include "input/reader.h"

/* The text has no blanks at either end. */
struct format {
    /* Takes a glance: it must not cost a large grid of rows a pass. */
    bool (*recognise)(const struct reader *reader, struct span text);

    /* Fills `reader->input`. */
    bool (*read)(struct reader *reader, struct span text);
};

extern const struct format format_puzz_link, format_game_id, format_other_link,
    format_matrix_market, format_brackets, format_display, format_r_matrix, format_markdown;

/* Whether the text is one web address. */
bool format_is_link(struct span text);

/* Refuses `what`, such as "a game ID", unless the reader wants clues. */
bool format_needs_clues(const struct reader *reader, const char *what);
