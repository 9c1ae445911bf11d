/* The names of a board's rows, or of its columns, and a hash table that finds them. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum side { ROWS, COLS };

/* The zero value has none. */
struct names {
    struct buffer text; /* a NUL ends each name */
    struct name {
        size_t start;
        bool is_repeated;
    } * items;
    size_t count, capacity;
    uint32_t *slots; /* 1 + the line of a name, or 0; NULL until names_index() */
};

/* What names_find() gives for a name that no line has, or that several have. */
#define NAME_UNKNOWN SIZE_MAX
#define NAME_REPEATED (SIZE_MAX - 1)

void names_add(struct names *names, struct span name);

/* Follows the last names_add(). Returns the first name that is repeated, or NULL. */
const char *names_index(struct names *names);

/* The line that has this name, in O(1). Failing that, the line that has its folded form, as the
 * names of a table do (see text_fold). */
size_t names_find(const struct names *names, const char *name);

void names_free(struct names *names);

static inline const char *names_at(const struct names *names, size_t line)
{
    return names->text.bytes + names->items[line].start;
}

/* "row" or "column" */
static inline const char *side_noun(enum side side)
{
    return side == ROWS ? "row" : "column";
}
