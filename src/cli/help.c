/* The text of --help. */
#include "cli/flags.h"

static void print_flags(FILE *out, const char *heading, unsigned commands)
{
    fprintf(out, "\n%s\n", heading);
    for (const struct flag *flag = flags; flag->name; flag++) {
        if (!(flag->commands & commands))
            continue;
        char usage[32];
        snprintf(usage, sizeof usage, "--%s %s", flag->name,
                 flag->placeholder ? flag->placeholder : "");
        fprintf(out, "  %-22s %s", usage, flag->help);
        if (flag->preset)
            fprintf(out, " (default: %s)", flag->preset);
        fputc('\n', out);
    }
}

void options_print_help(FILE *out)
{
    fputs("gridsolve recovers mine grids from their clues, and counts rook placements, exactly.\n"
          "\n"
          "Usage:\n"
          "  gridsolve serve [FLAGS]              serve HTTP: POST /mine, POST /chessboard, and a "
          "page at /\n"
          "  gridsolve mine [FLAGS] [FILE]        answer one request as POST /mine would\n"
          "  gridsolve chessboard [FLAGS] [FILE]  answer one request as POST /chessboard would\n"
          "  gridsolve health [FLAGS]             ask a running server's /healthz\n"
          "  gridsolve --help | --version\n"
          "\n"
          "A request is JSON or contest text, from FILE or standard input:\n"
          "  echo '{\"grid\": [\"111\", \"111\"]}' | gridsolve mine\n"
          "  echo '{\"board\": [\"#.\", \".#\"], \"k\": 1}' | gridsolve chessboard\n",
          out);
    print_flags(out, "Flags of serve:", FOR_SERVE);
    print_flags(out, "Flags of mine and chessboard (--rule for mine only):", FOR_SOLVERS);
    print_flags(out, "Flags of health:", FOR_HEALTH);
    fputs("\nEach flag of serve is also read from the environment, --timeout-ms as "
          "GRIDSOLVE_TIMEOUT_MS\n"
          "and so on. The flag wins. Sizes in MB are MiB.\n"
          "\n"
          "Exit status: 0 for any answer, 1 for a failure or an unhealthy server, 2 for bad input "
          "or\n"
          "usage, 3 for a time or memory limit.\n",
          out);
}
