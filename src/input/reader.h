/* The reading of one grid: what is known beforehand, and what is found. */
#pragma once

#include "base/matrix.h"
#include "input/alphabet.h"
#include "input/names.h"

struct input {
    struct matrix cells; /* its grid holds the alphabet's values */
    bool has_total, has_k;
    size_t total, k;
    const char *rule_source; /* such as "the game ID", if the form implies `rule` */
    enum mine_rule rule;
    struct names names[2]; /* of each side: one for each line, or none */
    uint32_t *own_col;     /* or NULL: for each row, the column that is the same person */
};

/* Takes over the cells of an input that has no weights, and is not a list. */
struct grid input_take_grid(struct input *input);

void input_free(struct input *input);

enum header_choice { HEADER_UNSAID, HEADER_YES, HEADER_NO };

#define ADD_HEADER FIX("Read the first row as a header", SETTING("header", "true"))
#define ADD_NO_HEADER FIX("Read the first row as cells", SETTING("header", "false"))
#define ADD_ROW_NAMES FIX("Read the first column as names", SETTING("header", "false"))

struct reader {
    const struct alphabet *alphabet;
    const char *field; /* NULL for a body that is just the grid */
    enum header_choice header;
    size_t room;        /* the bytes that the request may use */
    size_t lines_above; /* the text, in what the user sent */
    struct buffer *notes;
    struct problem *problem;
    struct input input; /* the caller frees it in any case */
};

/* Says what was assumed, and how to say otherwise. The sentence may hold a SETTING, and is said
 * once. */
void reader_note(const struct reader *reader, const char *sentence);

/* Drops the cells and the problem of one reading, to try another. Returns that problem. */
struct problem reader_start_over(struct reader *reader);

/* Sets `memory-limit` unless a declared size, which takes `bytes`, fits the room. */
bool reader_has_room(const struct reader *reader, size_t rows, size_t cols, double bytes);

static inline struct place reader_line(const struct reader *reader, size_t line)
{
    return (struct place){reader->field, line + reader->lines_above, 0, 0};
}
