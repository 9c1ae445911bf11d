/* Everything that can go wrong with a request, and its form on the wire (RFC 9457). */
#pragma once

#include "base/buffer.h"
#include "problem/phrase.h"

enum problem_type {
    PROBLEM_NONE,
    PROBLEM_INVALID_JSON,
    PROBLEM_INVALID_REQUEST,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_TOO_SLOW,
    PROBLEM_TOO_LARGE,
    PROBLEM_UNSUPPORTED_ENCODING,
    PROBLEM_TIME_LIMIT,
    PROBLEM_MEMORY_LIMIT,
    PROBLEM_HEADERS_TOO_LARGE,
    PROBLEM_INTERNAL,
    PROBLEM_OVERLOADED,
    PROBLEM_TYPE_COUNT
};

struct problem_kind {
    const char *name;
    unsigned status;
    const char *title, *explanation;
};

extern const struct problem_kind problem_kinds[PROBLEM_TYPE_COUNT];

/* Where in the request the fault lies. Numbers count from 1; 0 and NULL stand for "not known". */
struct place {
    const char *field;
    size_t line, row, col;
};

/* Plain data with no pointers, so that a worker can send it as it is. */
struct problem {
    enum problem_type type;
    size_t line, row, col;
    size_t cases;  /* of a contest file that is refused for having several */
    double needed; /* the seconds or bytes that a refusal for a limit estimated; else 0 */
    char field[80];
    char detail[1024];
    size_t cause_size; /* of the detail before its first sentence with a setting, if it has one */
    char fixes[1024];  /* JSON objects, with commas between them */
    char legend[128];  /* one that would settle it, if any */
};

/* These fill `problem` and return false, so that a reader can end in `return problem_set(...)`. The
 * sentence names the cause and the fix. Text from the user goes through excerpt_of() first. */
PRINTF_LIKE(3, 4)
bool problem_set(struct problem *problem, enum problem_type type, const char *format, ...);

/* An invalid request. The sentence is put after the place: "grid, row 2, column 1: ...". */
PRINTF_LIKE(3, 4)
bool problem_at(struct problem *problem, struct place at, const char *format, ...);

/* Adds a further sentence to the detail, and returns false. */
PRINTF_LIKE(2, 3) bool problem_add(struct problem *problem, const char *format, ...);

/* Spells out the settings in the detail, and adds them to the fixes. */
void problem_phrase(struct problem *problem, enum origin origin);

/* Adds the application/problem+json document to `out`. */
void problem_render(const struct problem *problem, struct buffer *out);
