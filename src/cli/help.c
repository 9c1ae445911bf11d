/* The text of --help. */
#include "cli/flags.h"

static void print_option(FILE *out, const char *name, const char *placeholder, const char *help)
{
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", name, placeholder ? placeholder : "");
    fprintf(out, "  %-22s %s", usage, help);
}

static void print_flags(FILE *out, const char *heading, unsigned commands)
{
    fprintf(out, "\n%s\n", heading);
    for (const struct flag *flag = flag_table; flag->name; flag++) {
        if (!(flag->commands & commands))
            continue;
        print_option(out, flag->name, flag->placeholder, flag->help);
        if (flag->preset)
            fprintf(out, " (default: %s)", flag->preset);
        fputc('\n', out);
    }
}

static void print_fields(FILE *out, enum operation_id id)
{
    fprintf(out, "\nFields of %s, which answers as POST %s would:\n", api_operations[id].command,
            api_operations[id].path);
    for (const struct field *field = field_table; field->name; field++) {
        if (field_is_argument(field, id))
            print_option(out, flag_name_of(span_of(field->name)).text, field->placeholder,
                         field->help);
        else if (field_belongs(field, id))
            fprintf(out, "  %-22s in JSON: %s", field->name, field->help);
        else
            continue;
        fputc('\n', out);
    }
}

static void print_usage(FILE *out, const char *command, const char *words, const char *summary)
{
    char usage[64];
    snprintf(usage, sizeof usage, "%s %s", command, words);
    fprintf(out, "  gridsolve %-26s %s\n", usage, summary);
}

void options_print_help(FILE *out)
{
    fputs("gridsolve recovers mine grids from their clues, and counts rook placements, exactly.\n"
          "\nUsage:\n",
          out);
    print_usage(out, "serve", "[FLAGS]", "serve HTTP, with a page at /");
    for (enum operation_id id = 0; id < OPERATION_COUNT; id++)
        print_usage(out, api_operations[id].command,
                    api_operations[id].takes_lines ? "[FLAGS] [FILE...]" : "[FLAGS] [FILE]",
                    api_operations[id].summary);
    print_usage(out, "health", "[FLAGS]", "ask a running server's /healthz");
    fputs("  gridsolve --help | --version\n"
          "\n"
          "FILE, or else standard input, holds a grid, a JSON request or a contest file:\n"
          "  gridsolve chessboard --k full matrix.csv\n"
          "  echo '{\"grid\": [\"111\", \"111\"]}' | gridsolve mine\n"
          "  gridsolve generate --n 10 --rule mosaic     (with --n, only a FILE is read)\n"
          "  gridsolve combine parts/*.json              (the output of each --part)\n",
          out);
    for (enum operation_id id = 0; id < OPERATION_COUNT; id++)
        print_fields(out, id);
    print_flags(out, "Flags of all the above:", FOR_SOLVE);
    print_flags(out, "Flags of serve:", FOR_SERVE);
    print_flags(out, "Flags of health:", FOR_HEALTH);
    fputs(
        "\nA switch is turned off as in --count=false. Each flag of serve is also read from the\n"
        "environment, --timeout-ms as GRIDSOLVE_TIMEOUT_MS and so on. The flag wins. MB are MiB.\n"
        "\n"
        "Exit status: 0 for any answer, 1 for a failure or an unhealthy server, 2 for bad input "
        "or\n"
        "usage, 3 for a time or memory limit.\n",
        out);
}
