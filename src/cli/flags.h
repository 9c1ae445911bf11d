/* The flags that are not fields of a request, in a table for the parser and for --help. */
#pragma once

#include "cli/options.h"

/* Sets of commands. */
enum {
    FOR_SERVE = 1 << COMMAND_SERVE,
    FOR_SOLVE = 1 << COMMAND_SOLVE,
    FOR_HEALTH = 1 << COMMAND_HEALTH
};

struct flag {
    const char *name, *placeholder; /* a switch has no placeholder */
    unsigned commands;
    enum {
        FLAG_NUMBER,
        FLAG_LIMIT /* a number, or "none" for SIZE_MAX */,
        FLAG_ADDRESS,
        FLAG_HEADER,
        FLAG_ORIGINS,
        FLAG_SWITCH
    } kind;
    size_t offset; /* of its value in struct options */
    size_t least, most;
    const char *preset; /* the default, unless `help` describes one */
    const char *help;
};

enum { MOST_FLAGS = 24 };

/* Ends with an entry that has no name. */
extern const struct flag flag_table[];

/* Stores the value, or says on stderr what `source` (a flag or variable) should have been. */
bool flag_set(const struct flag *flag, const char *source, const char *value,
              struct options *options);
