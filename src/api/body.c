#include "api/body.h"

#include "base/utf8.h"
#include "input/text.h"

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

/* Files that people send by mistake, known by their first bytes. */
static bool check_packaging(struct span body, const char *subject, struct problem *problem)
{
    static const struct {
        const char *start;
        enum problem_type type;
        const char *detail;
    } packagings[] = {
        {"\x1f\x8b", PROBLEM_UNSUPPORTED_ENCODING, "is compressed with gzip. Unpack it first"},
        {"\x28\xb5\x2f\xfd", PROBLEM_UNSUPPORTED_ENCODING,
         "is compressed with zstd. Unpack it first"},
        {"\xfd"
         "7zXZ",
         PROBLEM_UNSUPPORTED_ENCODING, "is compressed with xz. Unpack it first"},
        {"PK\3\4", PROBLEM_INVALID_REQUEST, "is a workbook or a ZIP file. Save the sheet as CSV"},
        {"\xd0\xcf\x11\xe0", PROBLEM_INVALID_REQUEST, "is a workbook. Save the sheet as CSV"},
        {"\x93NUMPY", PROBLEM_INVALID_REQUEST, "is a .npy file. Write it with numpy.savetxt"},
    };
    for (size_t i = 0; i < COUNT_OF(packagings); i++)
        if (span_starts_with(body, packagings[i].start))
            return problem_set(problem, packagings[i].type, "The input %s.", packagings[i].detail);
    struct span rest = span_first(body, 256);
    const bool is_multipart = span_starts_with(body, "--") && span_past(rest, ": form-data").at;
    const bool is_encoded =
        span_is(span_cut(&rest, '='), subject) && rest.at && span_has(rest, '%');
    return !(is_multipart || is_encoded) ||
           problem_set(problem, PROBLEM_INVALID_REQUEST,
                       "The body is a form upload (%s). Send the file itself, as curl "
                       "--data-binary @file does.",
                       is_multipart ? "multipart/form-data" : "URL-encoded");
}

/* PARI/GP colours its output, even into a file. */
static void drop_colours(struct buffer *body)
{
    struct span rest = buffer_span(body);
    body->size = span_cut(&rest, '\033').size;
    while (rest.at) {
        struct span plain = span_cut(&rest, '\033');
        const struct span code = span_trim_start(plain, "[;" TEXT_DIGITS);
        if (span_starts_with(plain, "[") && span_starts_with(code, "m"))
            plain = span_after(code, 1);
        else
            body->bytes[body->size++] = '\033';
        memmove(body->bytes + body->size, plain.at, plain.size);
        body->size += plain.size;
    }
}

static void decode(struct buffer *body)
{
    convert_utf16(body);
    buffer_reserve(body, 1);
    if (body->size && body->bytes[0] != '{')
        drop_colours(body);
    body->size = text_fold(body->bytes, body->size);
    if (body->size && body->bytes[body->size - 1] == END_OF_FILE_MARK)
        body->size--;
    body->bytes[body->size] = '\0';
}

/* Mathematica starts a matrix with two braces. */
static bool starts_an_object(struct span content)
{
    return span_starts_with(content, "{") &&
           !span_starts_with(span_trim_start(span_after(content, 1), TEXT_BLANKS), "{");
}

/* Blanks a Markdown fence around JSON, which keeps its lines and columns. */
static struct span content_of(struct buffer *body)
{
    struct span inside = buffer_span(body);
    const bool is_fenced = text_unfence(&inside);
    inside = span_trim(inside, TEXT_BLANKS);
    if (is_fenced && starts_an_object(inside))
        for (char *at = body->bytes; at < body->bytes + body->size; at++)
            if ((at < inside.at || at >= inside.at + inside.size) && *at != '\n' && *at != '\r')
                *at = ' ';
    return inside;
}

bool body_open(struct call *call)
{
    const struct operation *operation = &api_operations[call->arguments->operation];
    struct problem *problem = &call->problem;
    call->origin = call->arguments->are_flags ? ORIGIN_FLAGS : ORIGIN_QUERY;
    if (!check_packaging(buffer_span(&call->body), operation->subject, problem))
        return false;
    decode(&call->body);
    const struct span content = content_of(&call->body), body = buffer_span(&call->body);
    if (!content.size && !operation->stand_in)
        return problem_set(problem, PROBLEM_INVALID_REQUEST,
                           "The %s is empty. Give the %s as rows, or as {\"%s\": [...]}.",
                           call->origin == ORIGIN_FLAGS ? "input" : "body", operation->subject,
                           operation->subject);
    if (operation->takes_lines)
        return check_no_nul(body, false, problem);
    const bool is_object = starts_an_object(content);
    if (!check_no_nul(body, is_object, problem))
        return false;
    if (is_object && call->origin == ORIGIN_QUERY)
        call->origin = ORIGIN_JSON;
    /* An array without strings is read as a printed matrix, in a fraction of the memory. One that
     * does not parse may be a title. */
    if (span_starts_with(content, "[") && span_has(content, '"'))
        json_parse(body, &call->json, &(struct problem){0});
    if (!is_object)
        return true;
    const bool parsed = json_parse(body, &call->json, problem);
    buffer_free(&call->body);
    return parsed;
}
