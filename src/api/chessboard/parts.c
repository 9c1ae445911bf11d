#include "api/chessboard/parts.h"

#include <math.h>
#include <stdio.h>

#include "api/chessboard/parts_line.h"
#include "base/alloc.h"
#include "rook/parts/parts.h"

/* More parts than this are seldom a way out. */
enum { MOST_SUGGESTED = 1 << 20 };

/* What a worker needs beside the tables, in megabytes. */
enum { WORKER_MEGABYTES = 16 };

/* A count that is estimated at this fraction of the time limit may be stopped there. */
#define AT_RISK_FRACTION 0.25

/* The first field that asks for something other than an exact count of rooks, or NULL. */
static const char *field_against_parts(const struct fields *fields)
{
    const struct {
        const char *name;
        bool is_set;
    } others[] = {
        {"probabilities", fields->probabilities.on},
        {"samples", fields->samples.given},
        {"list", fields->list.given},
        {"estimate", fields->estimate.on},
        {"example", fields->example.on},
        {"explain", fields->explain.on},
        {"real", fields->real.on},
        {"row_capacity", fields->row_capacity.given},
        {"col_capacity", fields->col_capacity.given},
        {"min_cycle", fields->min_cycle.is_word || fields->min_cycle.number > 2},
        {"count", fields->count.given && !fields->count.on},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].is_set)
            return others[i].name;
    return NULL;
}

static bool check_fields(struct call *call)
{
    const struct fields *fields = &call->fields;
    const size_t parts = fields->parts.number;
    const char *other = field_against_parts(fields);
    if (!fields->parts.given)
        return problem_at(&call->problem, (struct place){.field = "part"},
                          "needs the number of parts. Add parts.");
    if (!parts || parts > MOST_PARTS)
        return problem_at(&call->problem, (struct place){.field = "parts"}, "must be from 1 to %d.",
                          MOST_PARTS);
    if (fields->part.number >= parts)
        return problem_at(&call->problem, (struct place){.field = "part"},
                          "must be from 0 to %zu, as there %s.", parts - 1,
                          parts == 1 ? "is one part" : "are so many parts and the first is 0");
    if (call->form == ANSWER_TEXT)
        return problem_at(&call->problem, (struct place){.field = "parts"},
                          "cannot split a contest file. Send one board, and give k as a field.");
    return !other || problem_at(&call->problem, (struct place){.field = other},
                                "does not go with parts, which split only an exact count with one "
                                "piece in a line. Leave one of the two out.");
}

static bool answer_price(struct call *call, const struct matrix *board,
                         const struct rook_request *request)
{
    const size_t parts = call->fields.parts.number;
    const struct rook_answer price = rook_price_part(board, request, parts, &call->context);
    call_name_method(call, price.method);
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%.3g", fmin(price.seconds, 1e300));
    json_put_size(&call->answer, "parts", parts);
    json_put_raw(&call->answer, "seconds", span_of(seconds));
    json_put_size(&call->answer, "threads", call->context.budget.threads);
    json_put_size(&call->answer, "memory_mb",
                  WORKER_MEGABYTES + (size_t)fmin(price.bytes / MEGABYTE, 0x1p52));
    return true;
}

static bool refuse_part(struct call *call, const struct rook_answer *answer)
{
    if (answer->outcome == ROOK_TOO_LARGE)
        return call_refuse_memory(call, "This part", answer->bytes);
    return call_refuse_time(call, "This part", answer->seconds);
}

bool parts_answer(struct call *call, const struct matrix *board, const struct rook_request *request,
                  bool names_k)
{
    if (!check_fields(call))
        return false;
    if (!call->fields.part.given)
        return answer_price(call, board, request);
    call_advise(call,
                "With more parts each is smaller, but those that are done do not carry over.");
    struct part_line line = {.part = call->fields.part.number, .parts = call->fields.parts.number};
    struct rook_part part;
    const struct rook_answer answer =
        rook_count_part(board, request, line.part, line.parts, &call->context, &part);
    call_name_method(call, answer.method);
    if (answer.outcome != ROOK_ANSWERED)
        return refuse_part(call, &answer);
    line.has_k = names_k;
    line.k = answer.k;
    line.size = request->rooks == ROOKS_ALL ? min_size(board->rows, board->cols) + 1 : 0;
    line.job = part.job + names_k;
    line.formula = part.formula;
    part_line_write(&call->answer, &line);
    formula_free(&line.formula);
    return true;
}

void parts_suggest(struct call *call, const struct matrix *board,
                   const struct rook_request *request, double seconds)
{
    if (call->form == ANSWER_TEXT || field_against_parts(&call->fields) ||
        seconds < AT_RISK_FRACTION * call->context.budget.seconds)
        return;
    const size_t parts =
        rook_parts_that_fit(board, request, seconds, MOST_SUGGESTED, &call->context);
    if (!parts)
        return;
    char advice[2 * sizeof call->notice->advice];
    snprintf(
        advice, sizeof advice,
        "It would fit as %zu parts, to be combined: the first is " FIX(
            "Count the first of %zu parts", SETTING("parts", "%zu") SETTING("part", "0")) ". %s",
        parts, parts, parts, call->notice->advice);
    call_advise(call, advice);
}
