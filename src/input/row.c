#include "input/row.h"

#include <stdio.h>

#include "input/text.h"

struct token_walk token_walk(const struct sheet_row *row)
{
    return row->array ? (struct token_walk){.item = row->array->child}
                      : (struct token_walk){.rest = row->text, .separator = row->separator};
}

struct span token_of(const cJSON *value, char scratch[static 32])
{
    if (cJSON_IsString(value))
        return span_trim(json_text(value), TEXT_BLANKS);
    if (cJSON_IsBool(value))
        return span_of(cJSON_IsTrue(value) ? "true" : "false");
    if (!cJSON_IsNumber(value))
        return span_of(cJSON_IsNull(value) ? "null" : cJSON_IsArray(value) ? "[...]" : "{...}");
    if (value->valueint >= 0 && value->valueint <= 9 && value->valueint == value->valuedouble)
        return (struct span){&TEXT_DIGITS[value->valueint], 1};
    /* Sixteen digits hold any weight, but could make a large fraction look whole. */
    snprintf(scratch, 32, "%.*g", value->valueint / 10 ? 17 : 16, value->valuedouble);
    return span_of(scratch);
}

/* How many bytes at the start of the text are in quotes, within which "" is a quote. */
static size_t quoted_length(struct span text)
{
    size_t length = 0;
    while (length < text.size && text.at[length] == '"') {
        const char *end = memchr(text.at + length + 1, '"', text.size - length - 1);
        if (!end)
            break;
        length = (size_t)(end + 1 - text.at);
    }
    return length;
}

bool token_next(struct token_walk *walk)
{
    if (walk->item) {
        walk->token = token_of(walk->item, walk->scratch);
        walk->item = walk->item->next;
        return true;
    }
    if (!walk->rest.at)
        return false;
    const struct span all = span_trim_start(walk->rest, walk->separator == '\t' ? " " : " \t");
    const size_t quoted = quoted_length(all);
    walk->rest = span_after(all, quoted);
    size_t length = quoted;
    if (walk->separator != ' ')
        length += span_cut(&walk->rest, walk->separator).size;
    else if (!span_starts_with(walk->rest, " ") && !span_starts_with(walk->rest, "\t"))
        length += span_word(&walk->rest, " \t").size;
    walk->token = span_trim_end(span_first(all, length), " \t");
    return length || walk->separator != ' ';
}

size_t token_count(const struct sheet_row *row)
{
    size_t count = 0;
    for (struct token_walk walk = token_walk(row); token_next(&walk);)
        count++;
    return count;
}

bool row_has_separator(struct span text, char separator)
{
    /* Every other part lies between quotes. */
    while (text.at) {
        if (span_has(span_cut(&text, '"'), separator))
            return true;
        if (text.at)
            span_cut(&text, '"');
    }
    return false;
}

char row_find_separator(struct span text)
{
    const char *separator = ROW_SEPARATORS;
    while (*separator && !row_has_separator(text, *separator))
        separator++;
    return *separator;
}

static struct span next_word(struct span *line)
{
    return span_trim(span_word(line, ROW_SEPARATORS), "\"");
}

size_t row_numbers(struct span line, size_t *numbers, size_t most)
{
    size_t count = 0;
    for (; !row_is_padding(line); count++)
        if (count == most || !span_to_size(next_word(&line), &numbers[count]))
            return 0;
    return count;
}

bool row_is_padding(struct span line)
{
    return !span_trim_start(line, ROW_SEPARATORS).size;
}

bool row_is_end_mark(struct span line)
{
    for (int i = 0; i < 2; i++)
        if (!span_is(next_word(&line), "-1"))
            return false;
    return row_is_padding(line);
}
