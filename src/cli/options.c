#include "cli/options.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>

#include "cli/flags.h"

enum { DEFAULT_PORT = 8080 };

enum { MOST_OPTIONS = MOST_FLAGS + sizeof(struct fields) / sizeof(struct value) };

/* getopt_long() returns this for a long option, and the other for a word that is none. */
enum { LONG_OPTION = 0, PLAIN_WORD = 1 };

/* The flags and then the fields, under the names that they have here, and their last values. */
struct parser {
    struct option known[MOST_OPTIONS + 1];
    struct flag_name names[MOST_OPTIONS];
    const char *values[MOST_OPTIONS];
    size_t flag_count;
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

static void list_options(struct parser *parser)
{
    size_t count = 0;
    for (const struct flag *flag = flag_table; flag->name; flag++)
        parser->known[count++] = (struct option){
            flag->name, flag->kind == FLAG_SWITCH ? optional_argument : required_argument, NULL, 0};
    parser->flag_count = count;
    for (const struct field *field = field_table; field->name; field++, count++) {
        assert(count < MOST_OPTIONS);
        parser->names[count] = flag_name_of(span_of(field->name));
        parser->known[count] = (struct option){
            parser->names[count].text,
            field->kind == FIELD_SWITCH ? optional_argument : required_argument, NULL, 0};
    }
}

static bool take_option(struct parser *parser, size_t index, const char *word,
                        struct options *options)
{
    struct span name = span_cut(&(struct span){word, strlen(word)}, '=');
    const bool is_flag = index < parser->flag_count;
    /* An abbreviation would stop working once another flag began alike. */
    if (!span_is(span_after(name, 2), is_flag ? flag_table[index].name : parser->names[index].text))
        return refuse("unknown flag", word);
    if (is_flag ? !applies(&flag_table[index], options)
                : options->command != COMMAND_SOLVE ||
                      !field_is_argument(&field_table[index - parser->flag_count],
                                         options->arguments.operation))
        return refuse("this command does not take", word);
    parser->values[index] = optarg ? optarg : "true";
    return !is_flag ||
           flag_set(&flag_table[index], excerpt_of(name).text, parser->values[index], options);
}

/* The names are gathered in argv, in the place of words that have been read. */
static bool take_file(char *word, struct options *options)
{
    if (options->command != COMMAND_SOLVE ||
        (options->file_count && !api_operations[options->arguments.operation].takes_lines))
        return refuse("unexpected argument", word);
    options->files[options->file_count++] = word;
    return true;
}

static void lower_the_name(char *word)
{
    if (span_starts_with(span_of(word), "--"))
        for (; *word && *word != '='; word++)
            *word = (char)tolower(*word);
}

/* `words` starts with the command. */
static bool read_words(struct parser *parser, int count, char **words, struct options *options)
{
    for (int index, found = 0; found >= 0 && optind < count;) {
        char *word = words[optind];
        lower_the_name(word);
        found = getopt_long(count, words, "-:", parser->known, &index);
        if (found == ':' || found == '?')
            return refuse(found == ':' ? "a value must follow" : "unknown flag", word);
        if (found == LONG_OPTION && !take_option(parser, (size_t)index, word, options))
            return false;
        if (found == PLAIN_WORD && !take_file(word, options))
            return false;
    }
    for (; optind < count; optind++)
        if (!take_file(words[optind], options))
            return false;
    return true;
}

static bool pass_fields_on(const struct parser *parser, struct arguments *arguments)
{
    const char *const *value = parser->values + parser->flag_count;
    struct problem problem;
    for (const struct field *field = field_table; field->name; field++, value++) {
        if (*value && !arguments_add(arguments, span_of(field->name), span_of(*value), &problem)) {
            fprintf(stderr, "gridsolve: %s\n", problem.detail);
            return false;
        }
    }
    return true;
}

static bool read_command(const char *word, struct options *options)
{
    static const char *const commands[] = {[COMMAND_SERVE] = "serve",
                                           [COMMAND_HEALTH] = "health",
                                           [COMMAND_HELP] = "help",
                                           [COMMAND_VERSION] = "version"};
    for (; options->command < COMMAND_SOLVE; options->command++)
        if (!strcmp(word, commands[options->command]))
            return true;
    for (enum operation_id *id = &options->arguments.operation; *id < OPERATION_COUNT; ++*id)
        if (!strcmp(word, api_operations[*id].command))
            return true;
    return refuse("unknown command", word);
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
    *options = (struct options){.config.port = DEFAULT_PORT, .arguments.are_flags = true};
    if (argc < 2) {
        options_print_help(stderr);
        return false;
    }
    bool help = is_asked(argv + 1, "--help", "-h");
    if (help || is_asked(argv + 1, "--version", "-V")) {
        options->command = help ? COMMAND_HELP : COMMAND_VERSION;
        return true;
    }
    options->files = argv + 2;
    struct parser parser = {0};
    list_options(&parser);
    if (!read_command(argv[1], options) || !read_words(&parser, argc - 1, argv + 1, options))
        return false;
    for (size_t i = 0; i < parser.flag_count; i++)
        if (applies(&flag_table[i], options) && !parser.values[i] &&
            !read_environment(&flag_table[i], options))
            return false;
    return pass_fields_on(&parser, &options->arguments);
}
