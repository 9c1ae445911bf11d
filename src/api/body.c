#include "api/body.h"

#include "api/json.h"
#include "api/text.h"
#include "base/utf8.h"

enum { REPLACEMENT_CHARACTER = 0xfffd, END_OF_FILE_MARK = 0x1a };

static uint32_t utf16_unit(struct span text, bool big_endian)
{
    const uint8_t *bytes = (const uint8_t *)text.at;
    return (uint32_t)(bytes[!big_endian] << 8 | bytes[big_endian]);
}

/* Takes one character. Half a unit or half a pair becomes U+FFFD, which no reader accepts. */
static uint32_t utf16_take(struct span *text, bool big_endian)
{
    uint32_t high = text->size >= 2 ? utf16_unit(*text, big_endian) : REPLACEMENT_CHARACTER;
    *text = span_after(*text, min_size(text->size, 2));
    if (high >> 11 != 0xd800 >> 11)
        return high;
    uint32_t low = text->size >= 2 ? utf16_unit(*text, big_endian) : 0;
    if (high >= 0xdc00 || low >> 10 != 0xdc00 >> 10)
        return REPLACEMENT_CHARACTER;
    *text = span_after(*text, 2);
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

/* By hand, because iconv() loads its UTF-16 module from files that a small image does not have. */
static void convert_utf16(struct buffer *body)
{
    struct span text = buffer_span(body);
    bool big_endian = span_starts_with(text, "\xfe\xff");
    if (!big_endian && !span_starts_with(text, "\xff\xfe"))
        return;
    struct buffer converted = {0};
    while (text.size) {
        char *out = buffer_reserve(&converted, 4);
        converted.size += utf8_encode(utf16_take(&text, big_endian), out);
    }
    buffer_free(body);
    *body = converted;
}

static bool check_no_nul(struct span text, bool is_json, struct problem *problem)
{
    const char *nul = memchr(text.at, '\0', text.size);
    if (!nul)
        return true;
    static const char cause[] = "a NUL byte. Save the body as UTF-8, or as UTF-16 with its "
                                "byte-order mark.";
    size_t offset = (size_t)(nul - text.at);
    if (is_json)
        return json_refuse(text, offset, cause, problem);
    return problem_at(problem, (struct place){.line = text_locate(text, offset).line}, "%s", cause);
}

/* A title may start with a bracket too, so only what parses counts as an array. */
static bool is_json_array(struct span text)
{
    struct json json;
    struct problem ignored;
    if (text.at[0] != '[' || !json_parse(text, &json, &ignored))
        return false;
    json_free(&json);
    return true;
}

bool body_prepare(struct buffer *body, const char *grid_field, bool *is_json,
                  struct problem *problem)
{
    convert_utf16(body);
    buffer_reserve(body, 1);
    body->size = text_fold(body->bytes, body->size);
    if (body->size && body->bytes[body->size - 1] == END_OF_FILE_MARK)
        body->size--;
    body->bytes[body->size] = '\0';

    struct span content = span_trim_start(buffer_span(body), " \t\r\n");
    if (!content.size)
        return problem_set(problem, PROBLEM_INVALID_REQUEST,
                           "The body is empty. Send {\"%s\": [...]}, or contest text.", grid_field);
    *is_json = content.at[0] == '{';
    if (!check_no_nul(buffer_span(body), *is_json, problem))
        return false;
    if (is_json_array(content))
        return problem_set(problem, PROBLEM_INVALID_REQUEST,
                           "The body is a bare array. Put it in an object: {\"%s\": [...]}.",
                           grid_field);
    return true;
}
