#include "api/batch.h"

#include "api/call.h"
#include "input/text.h"

static bool answer_line(struct call *request, struct span line)
{
    const struct span start = span_trim_start(line, " \t\xef\xbb\xbf");
    if (!start.size || !span_set_holds(start.at[0], "{[\""))
        return problem_set(
            &request->problem, PROBLEM_INVALID_JSON,
            "The line is not JSON. In a batch, write each request whole on one line.");
    buffer_reserve(&request->body, line.size + 1);
    buffer_add_span(&request->body, line);
    return call_answer(request);
}

bool batch_answer(struct call *call)
{
    call->form = ANSWER_LINES;
    struct line_cursor lines = {.rest = span_trim_end(buffer_span(&call->body), TEXT_BLANKS)};
    struct buffer answer = {0}; /* its memory serves each line in turn */
    while (lines.rest.size && !call->problem.type) {
        struct call request = {call->arguments,  .context = call->context, .notice = call->notice,
                               .answer = answer, .fields = call->fields,   .origin = call->origin};
        const struct span line = line_take(&lines);
        call->notice->line = lines.number;
        call_advise(&request, "");
        const bool answered = answer_line(&request, line);
        answer = request.answer;
        if (!answered) {
            answer.size = 0;
            problem_render(&request.problem, &answer);
        }
        const enum problem_type type = answered ? PROBLEM_NONE : request.problem.type;
        if (type == PROBLEM_TIME_LIMIT || type == PROBLEM_MEMORY_LIMIT)
            call->problem = request.problem;
        buffer_add_span(&call->answer, buffer_span(&answer));
        answer.size = 0;
    }
    buffer_free(&answer);
    call_name_method(call, "batch");
    return !call->problem.type;
}
