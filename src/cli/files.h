/* A command's input: its files, or else standard input, as the body of one job. */
#pragma once

#include "cli/options.h"

struct files {
    char *const *names; /* "-" is standard input */
    size_t count;
    size_t *first_lines; /* in the body, from 1; NULL unless lines are to be traced */
};

/* Reads the body, or sets the job's problem. Call files_close() in either case. */
struct files files_read(const struct options *options, struct quota *quota, struct job *job);

/* Prints the problem. Where files were joined, its line is given as a file and a line in that. */
void files_print_problem(const struct files *files, const struct problem *problem);

void files_close(struct files *files);
