/* The course of a call: its body and fields, its operation, and the end of its answer. */
#include "api/call.h"

#include <stdio.h>

#include "api/body.h"
#include "base/alloc.h"
#include "base/random.h"

const char *const answer_media_types[] = {[ANSWER_JSON] = "application/json",
                                          [ANSWER_TEXT] = "text/plain; charset=utf-8",
                                          [ANSWER_LINES] = "application/x-ndjson"};

void notice_explain(const struct notice *notice, struct problem *problem)
{
    if (notice->line) {
        struct buffer detail = {0};
        buffer_printf(&detail, "line %zu", notice->line);
        if (notice->case_number)
            buffer_printf(&detail, ", case %zu", notice->case_number);
        buffer_printf(&detail, ": %s", problem->detail);
        span_copy(buffer_span(&detail), problem->detail, sizeof problem->detail);
        buffer_free(&detail);
        problem->line = notice->line;
    }
    if (notice->advice[0])
        problem_add(problem, "%.*s", (int)sizeof notice->advice, notice->advice);
    problem_phrase(problem, notice->origin);
}

void call_note(struct call *call, const char *sentence)
{
    buffer_printf(&call->notes, "%s\n", sentence);
}

void call_release_body(struct call *call)
{
    buffer_free(&call->body);
    json_free(&call->json);
}

void call_name_method(struct call *call, const char *method)
{
    span_copy(span_of(method), call->method, sizeof call->method);
}

void call_use_chance(struct call *call)
{
    if (call->used_chance)
        return;
    call->used_chance = true;
    const struct value *seed = &call->fields.seed;
    call->context.seed = seed->given ? seed->number : random_fresh_seed() >> 11; /* below 2^53 */
}

void call_advise(struct call *call, const char *advice)
{
    call->notice->origin = call->origin;
    span_copy(span_of(advice), call->notice->advice, sizeof call->notice->advice);
}

bool call_refuse_time(struct call *call, const char *work, double seconds)
{
    problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                "%s is estimated to take %s, far past the time limit of %.0f ms.", work,
                phrase_duration(seconds).text, call->context.budget.seconds * 1000);
    call->problem.needed = seconds;
    return false;
}

bool call_refuse_memory(struct call *call, const char *work, double bytes)
{
    problem_set(&call->problem, PROBLEM_MEMORY_LIMIT,
                "%s is estimated to need %s, past the memory limit of %zu MB.", work,
                phrase_bytes(bytes).text, call->context.budget.bytes / MEGABYTE);
    call->problem.needed = bytes;
    return false;
}

void call_begin_case(struct call *call, size_t index, size_t line)
{
    call->notice->case_number = index + 1;
    call->notice->line = line;
}

void call_answer_in_text(struct call *call)
{
    call->form = ANSWER_TEXT;
    call->is_json = false;
    call->answer.size = 0;
}

static void put_notes(struct call *call, struct span notes)
{
    json_open_array(&call->answer, "notes");
    for (struct span note; (note = span_word(&notes, "\n")).size;)
        json_put_span(&call->answer, NULL, note);
    json_close_array(&call->answer);
    struct buffer fixes = {0};
    phrase_fixes(buffer_span(&call->notes), SIZE_MAX, &fixes);
    if (fixes.size) {
        json_open_array(&call->answer, "fixes");
        buffer_add_span(&call->answer, buffer_span(&fixes));
        json_close_array(&call->answer);
    }
    buffer_free(&fixes);
}

static void put_notes_in_a_header(struct call *call, struct span notes)
{
    span_copy(span_trim_end(notes, "\n"), call->note, sizeof call->note);
    for (char *at = call->note; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = *at == '\n' ? ' ' : '?';
}

static void tell_notes(struct call *call)
{
    struct buffer notes = {0};
    phrase_settings(buffer_span(&call->notes), call->origin, &notes);
    (call->form == ANSWER_JSON ? put_notes : put_notes_in_a_header)(call, buffer_span(&notes));
    if (call->origin == ORIGIN_FLAGS)
        for (struct span rest = buffer_span(&notes), note; (note = span_word(&rest, "\n")).size;)
            fprintf(stderr, "gridsolve: note: %.*s\n", (int)note.size, note.at);
    buffer_free(&notes);
}

static bool run(struct call *call)
{
    call->is_json = true;
    json_open_object(&call->answer, NULL);
    if (!api_operations[call->arguments->operation].run(call))
        return false;
    if (call->used_chance)
        json_put_size(&call->answer, "seed", call->context.seed);
    if (call->notes.size)
        tell_notes(call);
    if (call->is_json) {
        json_close_object(&call->answer);
        buffer_add(&call->answer, "\n");
    }
    return true;
}

bool api_answer(struct call *call)
{
    call->context.progress = &call->notice->progress;
    const bool answered =
        body_open(call) &&
        fields_read(&call->fields, call->arguments,
                    cJSON_IsObject(call->json.root) ? call->json.root : NULL, &call->problem) &&
        run(call);
    call_release_body(call);
    buffer_free(&call->notes);
    if (!answered)
        problem_phrase(&call->problem, call->origin);
    return answered;
}
