#include "problem/phrase.h"

#include <math.h>
#include <stdio.h>

#include "base/json_writer.h"

struct flag_name flag_name_of(struct span field)
{
    struct flag_name name = {0};
    for (size_t i = 0; i < min_size(field.size, sizeof name.text - 1); i++)
        name.text[i] = (char)(field.at[i] == '_' ? '-' : field.at[i]);
    return name;
}

/* Whether it needs no quotes in JSON. */
static bool is_literal(struct span value)
{
    return span_is(value, "true") || span_is(value, "false") ||
           !span_trim_start(value, "0123456789.").size;
}

/* Adds the text, with each byte of `special` in the given format. */
static void add_escaped(struct buffer *out, struct span text, const char *special,
                        enum origin origin)
{
    for (const char *at = text.at; at < text.at + text.size; at++) {
        if (!strchr(special, *at))
            *buffer_extend(out, 1) = *at;
        else if (origin == ORIGIN_QUERY)
            buffer_printf(out, "%%%02X", *at);
        else
            buffer_printf(out, origin == ORIGIN_JSON ? "\\%c" : "'\\%c'", *at);
    }
}

static void spell(struct span name, struct span value, enum origin origin, struct buffer *out)
{
    if (origin == ORIGIN_QUERY) {
        buffer_printf(out, "%.*s=", (int)name.size, name.at);
        add_escaped(out, value, "#&+%; ", origin);
    } else if (origin == ORIGIN_JSON) {
        const char *quote = is_literal(value) ? "" : "\"";
        buffer_printf(out, "\"%.*s\": %s", (int)name.size, name.at, quote);
        add_escaped(out, value, "\"\\", origin);
        buffer_add(out, quote);
    } else if (span_is(value, "true") || span_is(value, "false")) {
        buffer_printf(out, "--%s%s", flag_name_of(name).text,
                      span_is(value, "true") ? "" : "=false");
    } else {
        const char *quote = span_has(value, '=') ? "'" : "";
        buffer_printf(out, "--%s %s", flag_name_of(name).text, quote);
        add_escaped(out, value, "'", origin);
        buffer_add(out, quote);
    }
}

bool setting_next(struct span *settings, struct span *name, struct span *value)
{
    if (!span_starts_with(*settings, "\1") || !span_has(*settings, '\2'))
        return false;
    *value = span_after(span_cut(settings, '\2'), 1);
    *name = span_cut(value, '=');
    return value->at;
}

bool fix_next(struct span *sentence, struct fix *fix)
{
    size_t start = 0;
    while (start < sentence->size && !span_set_holds(sentence->at[start], "\1\3"))
        start++;
    *fix = (struct fix){.before = span_first(*sentence, start)};
    *sentence = span_after(*sentence, start);
    if (span_starts_with(*sentence, "\3"))
        fix->label = span_after(span_word(sentence, "\1"), 1);
    fix->settings.at = sentence->at;
    for (struct span name, value; setting_next(sentence, &name, &value);)
        fix->settings.size = (size_t)(sentence->at - fix->settings.at);
    return fix->settings.size; /* a sentence that was cut short may end in half a fix */
}

void phrase_settings(struct span sentence, enum origin origin, struct buffer *out)
{
    static const char *const joints[][2] = {
        [ORIGIN_JSON] = {"", ", "}, [ORIGIN_QUERY] = {"?", "&"}, [ORIGIN_FLAGS] = {"", " "}};
    for (bool has_more = true; has_more;) {
        struct fix fix;
        has_more = fix_next(&sentence, &fix);
        buffer_printf(out, "%.*s", (int)fix.before.size, fix.before.at);
        struct span name, value;
        for (size_t i = 0; setting_next(&fix.settings, &name, &value); i++) {
            buffer_add(out, joints[origin][i > 0]);
            spell(name, value, origin, out);
        }
    }
}

struct span phrase_cause(struct span sentences)
{
    struct fix fix;
    if (fix_next(&sentences, &fix))
        while (fix.before.size && !span_ends_with(fix.before, ". "))
            fix.before.size--;
    return span_trim_end(fix.before, " ");
}

static void put_fix(struct fix fix, struct buffer *out)
{
    struct buffer label = {0}, set = {0};
    for (struct span name, value; setting_next(&fix.settings, &name, &value);) {
        char key[32];
        span_copy(name, key, sizeof key);
        buffer_printf(&label, "%s %s to %.*s", label.size ? " and" : "Set", key, (int)value.size,
                      value.at);
        (is_literal(value) ? json_put_raw : json_put_span)(&set, key, value);
    }
    json_open_object(out, NULL);
    json_put_span(out, "text", fix.label.at ? fix.label : buffer_span(&label));
    json_open_object(out, "set");
    buffer_add_span(out, buffer_span(&set));
    json_close_object(out);
    json_close_object(out);
    buffer_free(&label);
    buffer_free(&set);
}

void phrase_fixes(struct span sentence, size_t most, struct buffer *out)
{
    for (struct fix fix; fix_next(&sentence, &fix);) {
        if (fix.label.at && !fix.label.size)
            continue;
        const size_t start = out->size;
        put_fix(fix, out);
        const struct span set = span_past(span_after(buffer_span(out), start), "\",\"set\":");
        if (out->size > most || memmem(out->bytes, start, set.at, set.size))
            out->size = start;
    }
}

struct amount phrase_duration(double seconds)
{
    const double year = 31557600;
    const struct {
        const char *name;
        double seconds;
    } units[] = {{"trillion years", 1e12 * year},
                 {"billion years", 1e9 * year},
                 {"million years", 1e6 * year},
                 {"years", year},
                 {"days", 86400},
                 {"hours", 3600},
                 {"minutes", 60},
                 {"seconds", 1},
                 {"ms", 1e-3}};
    size_t i = 0;
    while (i + 1 < COUNT_OF(units) && seconds < 2 * units[i].seconds)
        i++;
    struct amount duration = {"over 1000 trillion years"};
    if (seconds < 1e15 * year)
        snprintf(duration.text, sizeof duration.text, "about %.0f %s", seconds / units[i].seconds,
                 units[i].name);
    return duration;
}

struct amount phrase_bytes(double bytes)
{
    static const char *const units[] = {"MB", "GB", "TB", "PB"};
    struct amount size = {"over 10000 PB"};
    for (size_t i = COUNT_OF(units); i-- > 0;) {
        const double figure = ceil(ldexp(bytes, -20 - 10 * (int)i));
        if (figure <= 10000)
            snprintf(size.text, sizeof size.text, "%.0f %s", figure, units[i]);
    }
    return size;
}
