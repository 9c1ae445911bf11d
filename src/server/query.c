#include "server/query.h"

enum parameter { TIMEOUT_MS, MEMORY_MB, RULE, PARAMETER_COUNT };

static const char *const names[] = {
    [TIMEOUT_MS] = "timeout_ms", [MEMORY_MB] = "memory_mb", [RULE] = "rule"};

struct reader {
    struct job_terms *terms;
    struct problem *problem;
    bool seen[PARAMETER_COUNT];
};

static bool read_parameter(struct reader *reader, struct span name, struct span value)
{
    struct job_terms *terms = reader->terms;
    enum parameter which = 0;
    while (which < PARAMETER_COUNT && !span_is(name, names[which]))
        which++;
    if (which == PARAMETER_COUNT)
        return problem_at(reader->problem, (struct place){.field = excerpt_of(name).text},
                          "unknown query parameter. This route takes %s.",
                          terms->route == JOB_MINE ? "timeout_ms, memory_mb and rule"
                                                   : "timeout_ms and memory_mb");
    struct place at = {.field = names[which]};
    if (reader->seen[which])
        return problem_at(reader->problem, at, "the query parameter is repeated. Give it once.");
    reader->seen[which] = true;
    if (which == RULE) {
        terms->has_rule = true;
        terms->rule = excerpt_of(value);
        return true;
    }
    size_t number, *limit = which == TIMEOUT_MS ? &terms->timeout_ms : &terms->memory_mb;
    if (!span_to_size(value, &number) || !number)
        return problem_at(reader->problem, at, "must be a whole number, 1 or more, not '%s'.",
                          excerpt_of(value).text);
    *limit = min_size(*limit, number);
    return true;
}

static enum MHD_Result visit(void *reader, enum MHD_ValueKind kind, const char *name,
                             size_t name_size, const char *value, size_t value_size)
{
    (void)kind;
    if (!name_size && !value) /* as in "?&timeout_ms=5" */
        return MHD_YES;
    struct span text = {value ? value : "", value_size};
    return read_parameter(reader, (struct span){name, name_size}, text) ? MHD_YES : MHD_NO;
}

bool query_read(struct MHD_Connection *connection, struct job_terms *terms, struct problem *problem)
{
    struct reader reader = {.terms = terms, .problem = problem};
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, visit, &reader);
    return !problem->type;
}
