/* The line of one part of a count. People store these, so every later release must read format 1 as
 * docs/parts.md defines it. */
#pragma once

#include "input/json.h"
#include "rook/parts/formula.h"

#define MOST_PARTS 1000000000

struct part_line {
    uint64_t job;
    size_t part, parts;

    /* The whole answer has `k` if `has_k`. Then it has `size` rook numbers, or if that is 0, the
     * sum of the formula's result as `count`. */
    bool has_k;
    size_t k, size;

    struct formula formula; /* owned */
};

/* Adds the members to an open object. */
void part_line_write(struct buffer *out, const struct part_line *line);

/* Reads one line of text, and its checksum. The caller frees the formula in any case. Returns NULL,
 * or a sentence on what is wrong with the line. */
const char *part_line_read(struct span text, struct part_line *line, uint64_t *check);
