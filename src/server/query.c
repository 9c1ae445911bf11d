/* The query string of a solving route. */
#include "server/steps.h"

struct query {
    struct job_terms *terms;
    struct problem *problem;
    bool has_timeout, has_memory;
};

static bool lower_limit(size_t *limit, bool *seen, const char *name, struct span value,
                        struct problem *problem)
{
    const struct place at = {.field = name};
    size_t number;
    if (*seen)
        return problem_at(problem, at, "the query parameter is repeated. Give it once.");
    if (!span_to_size(value, &number) || !number)
        return problem_at(problem, at, "must be a whole number, 1 or more, not '%s'.",
                          excerpt_of(value).text);
    *limit = min_size(*limit, number);
    *seen = true;
    return true;
}

static bool read_parameter(struct query *query, struct span name, struct span value)
{
    struct job_terms *terms = query->terms;
    if (span_is(name, "timeout_ms"))
        return lower_limit(&terms->timeout_ms, &query->has_timeout, "timeout_ms", value,
                           query->problem);
    if (span_is(name, "memory_mb"))
        return lower_limit(&terms->memory_mb, &query->has_memory, "memory_mb", value,
                           query->problem);
    return arguments_add(&terms->arguments, name, value, query->problem);
}

static enum MHD_Result visit(void *query, enum MHD_ValueKind kind, const char *name,
                             size_t name_size, const char *value, size_t value_size)
{
    (void)kind;
    if (!name_size && !value) /* as in "?&timeout_ms=5" */
        return MHD_YES;
    struct span text = {value ? value : "", value_size};
    return read_parameter(query, (struct span){name, name_size}, text) ? MHD_YES : MHD_NO;
}

bool query_read(struct MHD_Connection *connection, struct job_terms *terms, struct problem *problem)
{
    struct query query = {.terms = terms, .problem = problem};
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, visit, &query);
    return !problem->type;
}
