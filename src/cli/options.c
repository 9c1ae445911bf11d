#include "cli/options.h"

#include <ctype.h>
#include <stdlib.h>

#include "cli/flags.h"

enum { DEFAULT_PORT = 8080 };

static const char *const commands[] = {
    [COMMAND_SERVE] = "serve",   [COMMAND_MINE] = "mine", [COMMAND_CHESSBOARD] = "chessboard",
    [COMMAND_HEALTH] = "health", [COMMAND_HELP] = "help", [COMMAND_VERSION] = "version",
};

static bool refuse(const char *fault, const char *word)
{
    fprintf(stderr, "gridsolve: %s '%s'. See gridsolve --help.\n", fault,
            excerpt_of(span_of(word)).text);
    return false;
}

static bool applies(const struct flag *flag, const struct options *options)
{
    return flag->commands & 1U << options->command;
}

/* Takes the flag at **word, and its value. Marks it in `given`, a bit for each flag. */
static bool read_flag(char ***word, unsigned *given, struct options *options)
{
    const char *text = **word;
    struct span value = span_of(text), name = span_cut(&value, '=');
    const struct flag *flag = flags;
    while (flag->name &&
           !(span_starts_with(name, "--") && span_is(span_after(name, 2), flag->name)))
        flag++;
    if (!applies(flag, options))
        return refuse(flag->name ? "this command does not take" : "unknown flag", text);
    if (!value.at)
        value.at = flag->kind == FLAG_SWITCH ? "true" : *++*word;
    if (!value.at)
        return refuse("a value must follow", text);
    *given |= 1U << (flag - flags);
    return flag_set(flag, excerpt_of(name).text, value.at, options);
}

static bool read_arguments(char **word, unsigned *given, struct options *options)
{
    for (bool only_files = false; *word; word++) {
        if (!only_files && !strcmp(*word, "--"))
            only_files = true;
        else if (!only_files && (*word)[0] == '-' && (*word)[1]) {
            if (!read_flag(&word, given, options))
                return false;
        } else if (FOR_SOLVERS & 1U << options->command && !options->file)
            options->file = *word;
        else
            return refuse("unexpected argument", *word);
    }
    return true;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool read_environment(const struct flag *flag, struct options *options)
{
    char name[64];
    snprintf(name, sizeof name, "GRIDSOLVE_%s", flag->name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    const char *value = flag->commands & FOR_SERVE ? variable(name) : NULL;
    /* Kubernetes sets GRIDSOLVE_PORT=tcp://... in every pod beside a service of that name. */
    if (!strcmp(flag->name, "port") && (!value || span_starts_with(span_of(value), "tcp://")))
        value = variable(strcpy(name, "PORT"));
    value = value ? value : flag->preset;
    return !value || flag_set(flag, name, value, options);
}

static bool is_asked(char **word, const char *long_form, const char *short_form)
{
    while (*word && strcmp(*word, long_form) != 0 && strcmp(*word, short_form) != 0)
        word++;
    return *word;
}

bool options_read(int argc, char **argv, struct options *options)
{
    *options = (struct options){.config.port = DEFAULT_PORT};
    if (argc < 2) {
        options_print_help(stderr);
        return false;
    }
    bool help = is_asked(argv + 1, "--help", "-h");
    if (help || is_asked(argv + 1, "--version", "-V")) {
        options->command = help ? COMMAND_HELP : COMMAND_VERSION;
        return true;
    }
    while (strcmp(argv[1], commands[options->command]) != 0)
        if (++options->command == COUNT_OF(commands))
            return refuse("unknown command", argv[1]);
    unsigned given = 0;
    if (!read_arguments(argv + 2, &given, options))
        return false;
    for (const struct flag *flag = flags; flag->name; flag++)
        if (applies(flag, options) && !(given >> (flag - flags) & 1) &&
            !read_environment(flag, options))
            return false;
    return true;
}
