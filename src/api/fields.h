/* The fields of a request. One table serves JSON, the query, the flags and --help. */
#pragma once

#include "base/grid.h"
#include "input/json.h"

enum operation_id {
    OPERATION_MINE,
    OPERATION_CHESSBOARD,
    OPERATION_GENERATE,
    OPERATION_REVIEW,
    OPERATION_COMBINE,
    OPERATION_COUNT
};

/* What was given for one field. All is zero if it was absent or null. */
struct value {
    bool given;
    bool on;       /* a switch that is true */
    bool is_word;  /* so that `number` is its meaning */
    size_t number; /* SIZE_MAX if too large */
    union {
        double fraction;
        struct cell cell;
        struct {
            const cJSON *json; /* valid until call_release_body(); NULL for an argument */
            struct span text;  /* of a string or an argument */
        };
    };
};

/* The meanings of words. Those of `rule` are enum mine_rule. */
enum { K_FULL, K_MAX, K_ANY };
enum { MAX_GRADE_SINGLE, MAX_GRADE_PAIR, MAX_GRADE_SEARCH };

struct fields {
    struct value grid, known, board, cells, holes, picture;
    struct value n, m, legend, header, encoding, batch, echo, solve;
    struct value rule, neighbours, wrap, total_mines, row_totals, col_totals, groups, given;
    struct value explain, layout, hint, steps, target, grade, difficulty, mistakes, guess, moves;
    struct value max_grade, level, start;
    struct value row_names, col_names, people, apart, min_cycle, row_capacity, col_capacity;
    struct value k, weighted, real, example, estimate, tolerance, parts, part;
    struct value count, probabilities, samples, list, seed;
};

struct word {
    const char *text;
    unsigned meaning;
};

struct field {
    const char *name;
    size_t offset;       /* in struct fields */
    unsigned operations; /* a bit for each that takes it */
    enum field_kind {
        FIELD_SWITCH,
        FIELD_NUMBER,   /* whole, or one of `words` */
        FIELD_SEED,     /* whole, and below 2^53 */
        FIELD_FRACTION, /* between 0 and 1 */
        FIELD_WORD,
        FIELD_CELL, /* or one of `words` */
        FIELD_TEXT, /* left to its handler, as text or JSON */
        FIELD_JSON  /* the same, but never an argument */
    } kind;
    const char *placeholder, *help;
    const struct word *words; /* ended by one with no text */
};

/* Ends with an entry that has no name. */
extern const struct field field_table[];

static inline bool field_belongs(const struct field *field, enum operation_id operation)
{
    return field->operations >> operation & 1;
}

static inline bool field_is_argument(const struct field *field, enum operation_id operation)
{
    return field_belongs(field, operation) && field->kind != FIELD_JSON;
}

/* An operation, and the fields that came beside its body, in the query or as flags. It holds no
 * pointer, so that it can be sent to a worker. */
struct arguments {
    enum operation_id operation;
    bool are_flags;
    size_t size;
    char bytes[400]; /* for each: its place in the table, its text, and a NUL */
};

/* Refuses a name that is unknown or repeated. The text is checked by fields_read(). */
bool arguments_add(struct arguments *arguments, struct span name, struct span text,
                   struct problem *problem);

/* False if they hold the operation's `stand_in`. */
bool arguments_need_a_body(const struct arguments *arguments);

/* Fills zeroed `fields` from the arguments, and from `object` unless it is NULL. Names ignore
 * letter case. A field that is in both must agree. */
bool fields_read(struct fields *fields, const struct arguments *arguments, const cJSON *object,
                 struct problem *problem);

/* The first of the words with this meaning. */
const char *word_for(const struct word *words, unsigned meaning);

extern const struct word rule_words[], grade_words[];
