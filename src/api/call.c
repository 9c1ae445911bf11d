/* The course of a call: its body and fields, its operation, and the end of its answer. */
#include "api/call.h"

#include <stdio.h>

#include "api/batch.h"
#include "api/fixes.h"
#include "base/alloc.h"
#include "base/random.h"
#include "input/body.h"
#include "input/text.h"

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
        if (problem->cause_size)
            problem->cause_size += detail.size - strlen(problem->detail);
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
    if (call->trying.at)
        return;
    if (call->unread)
        fixes_try(call);
    call->unread = 0;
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
    const double limit = call->context.budget.seconds * 1000;
    const bool has_limit = limit < (double)(SIZE_MAX / 2);
    problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                has_limit ? "%s is estimated to take %s, far past the time limit of %.0f ms."
                          : "%s is estimated to take %s.",
                work, phrase_duration(seconds).text, limit);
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
    call->answer.size = 0;
}

/* `assumed` has the notes without their settings, for a client that shows the fixes instead. */
static void put_notes(struct call *call, struct span notes)
{
    struct buffer *out = &call->answer, fixes = {0};
    json_open_array(out, "notes");
    for (struct span note; (note = span_word(&notes, "\n")).size;)
        json_put_span(out, NULL, note);
    json_close_array(out);
    struct span unphrased = buffer_span(&call->notes);
    phrase_fixes(unphrased, SIZE_MAX, &fixes);
    if (span_has(unphrased, '\1')) {
        json_open_array(out, "assumed");
        for (struct span note; (note = span_word(&unphrased, "\n")).size;)
            json_put_span(out, NULL, phrase_cause(note));
        json_close_array(out);
    }
    if (fixes.size) {
        json_open_array(out, "fixes");
        buffer_add_span(out, buffer_span(&fixes));
        json_close_array(out);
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
    if (call->origin == ORIGIN_FLAGS && !call->fields.batch.on)
        for (struct span rest = buffer_span(&notes), note; (note = span_word(&rest, "\n")).size;)
            fprintf(stderr, "gridsolve: note: %.*s\n", (int)note.size, note.at);
    buffer_free(&notes);
}

static bool run(struct call *call)
{
    json_open_object(&call->answer, NULL);
    if (!api_operations[call->arguments->operation].run(call))
        return false;
    if (call->trying.at)
        return true;
    if (call->used_chance)
        json_put_size(&call->answer, "seed", call->context.seed);
    if (call->notes.size)
        tell_notes(call);
    if (call->form == ANSWER_JSON) {
        json_close_object(&call->answer);
        buffer_add(&call->answer, "\n");
    }
    return true;
}

static bool open_body(struct call *call)
{
    const struct operation *operation = &api_operations[call->arguments->operation];
    if (!call->json.root &&
        !(operation->takes_lines ? body_fold(&call->body, &call->problem)
                                 : body_parse(&call->body, &call->json, &call->problem)))
        return false;
    if (call->json.root)
        buffer_free(&call->body);
    if (cJSON_IsObject(call->json.root) && call->origin == ORIGIN_QUERY)
        call->origin = ORIGIN_JSON;
    if (call->json.root || operation->stand_in ||
        span_trim(buffer_span(&call->body), TEXT_BLANKS).size)
        return true;
    return problem_set(&call->problem, PROBLEM_INVALID_REQUEST,
                       "The %s is empty. Give the %s as rows, or as {\"%s\": [...]}.",
                       call->origin == ORIGIN_FLAGS ? "input" : "body", operation->subject,
                       operation->subject);
}

/* The fields hold the arguments so far. Two of those say how to read the body, so the JSON comes
 * too late to give them. */
static bool read_members(struct call *call)
{
    if (!cJSON_IsObject(call->json.root))
        return true;
    struct fields *fields = &call->fields;
    const bool is_batch = fields->batch.on, has_encoding = fields->encoding.given;
    *fields = (struct fields){0};
    if (!fields_read(fields, call->arguments, call->json.root, &call->problem))
        return false;
    const bool is_late =
        fields->encoding.given && !has_encoding && !span_is(fields->encoding.text, "utf-8");
    return (!is_late && fields->batch.on == is_batch) ||
           problem_at(&call->problem, (struct place){.field = is_late ? "encoding" : "batch"},
                      "says how to read the body, so it cannot stand inside it. Give it %s.",
                      call->origin == ORIGIN_FLAGS ? "as a flag" : "in the query");
}

bool call_answer(struct call *call)
{
    call->unread = call->body.size;
    const bool answered =
        open_body(call) && read_members(call) && fixes_override(call) && run(call);
    call_release_body(call);
    buffer_free(&call->notes);
    if (!answered && !call->trying.at)
        problem_phrase(&call->problem, call->origin);
    return answered;
}

bool api_answer(struct call *call)
{
    call->context.progress = &call->notice->progress;
    call->origin = call->arguments->are_flags ? ORIGIN_FLAGS : ORIGIN_QUERY;
    const bool answered =
        fields_read(&call->fields, call->arguments, NULL, &call->problem) &&
        body_decode(&call->body, call->fields.encoding.text,
                    api_operations[call->arguments->operation].subject, &call->problem) &&
        (call->fields.batch.on ? batch_answer(call) : call_answer(call));
    buffer_free(&call->body);
    return answered;
}
