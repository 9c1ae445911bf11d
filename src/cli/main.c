#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/machine.h"
#include "worker/child.h"

/* A task of parallel_for() may use 256 KiB, and a worker claims half of its limit. */
enum { LEAST_STACK_KB = 512 };

/* Were one left closed, a socket would take its number, and receive the log. An answer that is
 * written to a closed stdout still fails. */
static void open_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDOUT_FILENO ? O_RDONLY : O_RDWR);
}

static bool has_stack(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur >= LEAST_STACK_KB * 1024)
        return true;
    fprintf(stderr, "gridsolve: the stack is too small. Raise ulimit -s to %d or more.\n",
            LEAST_STACK_KB);
    return false;
}

int main(int argc, char **argv)
{
    open_standard_streams();
    if (argc == 2 && !strcmp(argv[1], CHILD_COMMAND))
        return child_main();

    /* A file at its size limit is then an error like any other. */
    signal(SIGXFSZ, SIG_IGN);
    struct options options;
    if (!options_read(argc, argv, &options))
        return EXIT_BAD_INPUT;
    struct server_config *config = &options.config;
    switch (options.command) {
    case COMMAND_SERVE:
        config->pool.has_express = true;
        machine_fill_defaults(machine_probe(""), config);
        return has_stack() && server_run(config) ? EXIT_SUCCESS : EXIT_FAILURE;
    case COMMAND_SOLVE:
        config->pool.slots = 1;
        machine_fill_defaults(machine_probe(""), config);
        return has_stack() ? command_solve(&options) : EXIT_FAILURE;
    case COMMAND_HEALTH:
        return command_health(config);
    case COMMAND_HELP:
        options_print_help(stdout);
        break;
    case COMMAND_VERSION:
        puts("gridsolve " GRIDSOLVE_VERSION);
        break;
    }
    if (!fflush(stdout) && !ferror(stdout))
        return EXIT_SUCCESS;
    perror("gridsolve: cannot write");
    return EXIT_FAILURE;
}
