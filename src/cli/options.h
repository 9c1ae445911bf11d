/* The command line and the environment. */
#pragma once

#include <stdio.h>

#include "server/server.h"

#define GRIDSOLVE_VERSION "1.2.0"

enum command {
    COMMAND_SERVE,
    COMMAND_HEALTH,
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_SOLVE /* that of any operation */
};

/* Sizes whose default depends on the machine stay 0 unless they are given. */
struct options {
    enum command command;
    struct server_config config;
    struct arguments arguments; /* for COMMAND_SOLVE */
    bool progress;
    char **files; /* within argv; several only if the operation takes lines */
    size_t file_count;
};

/* Returns false, having named the fault on stderr, for bad usage or a bad value. */
bool options_read(int argc, char **argv, struct options *options);

void options_print_help(FILE *out);
