#include "api/fixes.h"

#include "api/call.h"
#include "api/value.h"
#include "base/alloc.h"
#include "input/body.h"

enum {
    MOST_TRIES = 24,
    LONGEST_CHAIN = 3,     /* of fixes that are joined into one */
    MEMORY_PER_BYTE = 128, /* a read takes up to 32, and a try runs beside the first one */
    LONGEST_REWRITE = 800  /* past which no more is joined, so that a problem's detail holds it */
};

/* All tries together read no more than this. */
#define MOST_BYTES_TRIED (16 * MEGABYTE)

struct trials {
    const struct call *call;
    size_t tries_left;
    struct buffer out;
};

/* The value that the settings give a field. Its `at` is NULL if they give none. */
static struct span value_among(struct span settings, struct span field)
{
    for (struct span name, value; setting_next(&settings, &name, &value);)
        if (span_equals(name, field))
            return value;
    return (struct span){0};
}

bool fixes_override(struct call *call)
{
    for (const struct field *field = field_table; call->trying.at && field->name; field++) {
        const struct span text = value_among(call->trying, span_of(field->name));
        if (!text.at)
            continue;
        struct value *value = value_in(&call->fields, field);
        *value = (struct value){0};
        if (!field_is_argument(field, call->arguments->operation) ||
            !value_from_text(field, text, value, &call->problem))
            return false;
    }
    return true;
}

static bool is_accepted(const struct call *call, struct span settings, struct problem *problem)
{
    struct notice unseen = {0};
    struct call trial = {call->arguments,        .context = call->context, .notice = &unseen,
                         .fields = call->fields, .json = call->json,       .origin = call->origin,
                         .trying = settings};
    trial.context.budget.bytes /= 4;
    buffer_printf(&trial.body, "%s", "");
    buffer_add_span(&trial.body, buffer_span(&call->body));
    const struct span encoding = value_among(settings, span_of("encoding"));
    const bool accepted =
        (!encoding.at || (!call->fields.encoding.given &&
                          body_decode(&trial.body, encoding, "", &trial.problem))) &&
        call_answer(&trial);
    *problem = trial.problem;
    if (!call->json.root)
        json_free(&trial.json);
    buffer_free(&trial.body);
    buffer_free(&trial.answer);
    return accepted;
}

/* Makes one fix of two in `text`. Its settings are empty if the second would undo the first. A
 * legend repeats the one that it adds to, and so replaces it. */
static struct fix join(struct fix first, struct fix second, struct buffer *text)
{
    if (first.label.size && second.label.size)
        buffer_printf(text, "\3%.*s. %.*s", (int)first.label.size, first.label.at,
                      (int)second.label.size, second.label.at);
    for (struct span name, value; setting_next(&first.settings, &name, &value);) {
        if (!value_among(second.settings, name).at)
            buffer_printf(text, SETTING("%.*s", "%.*s"), (int)name.size, name.at, (int)value.size,
                          value.at);
        else if (!span_is(name, "legend"))
            return (struct fix){0};
    }
    buffer_add_span(text, second.settings);
    struct span sentence = buffer_span(text);
    fix_next(&sentence, &first);
    return first;
}

/* Adds the fix if it is accepted, or else each way to complete it. What it adds goes after `start`.
 */
static void try_fix(struct trials *trials, struct fix fix, size_t chain, size_t start)
{
    if (!trials->tries_left || !fix.settings.size || (fix.label.at && !fix.label.size))
        return;
    trials->tries_left--;
    struct problem problem;
    if (is_accepted(trials->call, fix.settings, &problem)) {
        buffer_add(&trials->out, trials->out.size > start ? " or " : "");
        if (fix.label.at)
            buffer_printf(&trials->out, FIX("%.*s", ""), (int)fix.label.size, fix.label.at);
        buffer_add_span(&trials->out, fix.settings);
        return;
    }
    struct span refusal = span_of(problem.detail);
    for (struct fix next; chain < LONGEST_CHAIN && trials->out.size < LONGEST_REWRITE &&
                          fix_next(&refusal, &next);) {
        struct buffer text = {0};
        if (!next.label.at || next.label.size)
            try_fix(trials, join(fix, next, &text), chain + 1, start);
        buffer_free(&text);
    }
}

void fixes_try(struct call *call)
{
    const bool is_refused = call->problem.type;
    struct span sentences = is_refused ? span_of(call->problem.detail) : buffer_span(&call->notes);
    if (!span_has(sentences, '\1') || call->form == ANSWER_TEXT)
        return;
    const bool has_room = call->unread <= call->context.budget.bytes / MEMORY_PER_BYTE;
    struct trials trials = {call,
                            has_room ? min_size(MOST_TRIES, MOST_BYTES_TRIED / call->unread) : 0};
    for (bool has_more = true; has_more;) {
        struct fix fix;
        has_more = fix_next(&sentences, &fix);
        buffer_printf(&trials.out, "%.*s", (int)fix.before.size, fix.before.at);
        const size_t start = trials.out.size;
        try_fix(&trials, fix, 1, start);
        if (has_more && trials.out.size == start)
            buffer_printf(&trials.out, FIX("", "%.*s"), (int)fix.settings.size, fix.settings.at);
    }
    if (is_refused)
        span_copy(buffer_span(&trials.out), call->problem.detail, sizeof call->problem.detail);
    buffer_free(is_refused ? &trials.out : &call->notes);
    if (!is_refused)
        call->notes = trials.out;
}
