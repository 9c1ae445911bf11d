#include "input/body.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>

#include "base/utf8.h"
#include "input/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define END_OF_FILE_MARK "\x1a"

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

static bool convert(struct buffer *body, const char *encoding, struct problem *problem)
{
    const struct place at = {.field = "encoding"};
    /* An empty name means the locale's, and //IGNORE would drop bytes. */
    const bool is_a_name = isalnum((uint8_t)*encoding) && !strchr(encoding, '/');
    iconv_t converter = is_a_name ? iconv_open("UTF-8", encoding) : NULL;
    if (!is_a_name || (intptr_t)converter == -1)
        return problem_at(problem, at,
                          "'%s' is not a known character set. Some are utf-8, utf-16le, "
                          "windows-1252, iso-8859-2, macintosh, gbk and shift_jis.",
                          encoding);
    struct buffer text = {0};
    char *in = body->bytes;
    size_t left = body->size;
    for (errno = E2BIG; left && errno == E2BIG;) {
        size_t room = left + 16;
        char *out = buffer_reserve(&text, room);
        iconv(converter, &in, &left, &out, &room);
        text.size = (size_t)(out - text.bytes);
    }
    iconv_close(converter);
    if (left)
        problem_at(problem, at,
                   "byte %zu of the body is not %s. Name the character set that it is in.",
                   body->size - left + 1, encoding);
    buffer_free(body);
    *body = text;
    return !left;
}

bool body_decode(struct buffer *body, struct span encoding, const char *subject,
                 struct problem *problem)
{
    const struct span raw = buffer_span(body);
    if (!encoding.at && (span_starts_with(raw, "\xff\xfe") || span_starts_with(raw, "\xfe\xff")))
        encoding = span_of("UTF-16");
    if (!check_packaging(raw, subject, problem) ||
        (encoding.at && !span_starts_with(raw, BYTE_ORDER_MARK) &&
         !convert(body, excerpt_of(encoding).text, problem)))
        return false;
    body->size -= span_ends_with(buffer_span(body), END_OF_FILE_MARK);
    return true;
}

static bool check_no_nul(struct span text, bool is_json, struct problem *problem)
{
    const char *nul = memchr(text.at, '\0', text.size);
    if (!nul)
        return true;
    static const char cause[] =
        "a NUL byte. Save the body as UTF-8, or as UTF-16 with its byte-order mark. If it is "
        "UTF-16 without one, add " FIX("Read it as UTF-16", SETTING("encoding", "utf-16le")) ".";
    size_t offset = (size_t)(nul - text.at);
    if (is_json)
        return json_refuse(text, offset, cause, problem);
    return problem_at(problem, (struct place){.line = text_locate(text, offset).line}, "%s", cause);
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

static void fold(struct buffer *body)
{
    buffer_reserve(body, 1);
    drop_colours(body);
    body->size = text_fold(body->bytes, body->size);
    body->bytes[body->size] = '\0';
}

bool body_fold(struct buffer *body, struct problem *problem)
{
    fold(body);
    return check_no_nul(buffer_span(body), false, problem);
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
    *buffer_reserve(body, 1) = '\0';
    struct span inside = buffer_span(body);
    if (span_starts_with(inside, BYTE_ORDER_MARK))
        inside = span_after(inside, strlen(BYTE_ORDER_MARK));
    const bool is_fenced = text_unfence(&inside);
    inside = span_trim(inside, TEXT_BLANKS);
    if (is_fenced && starts_an_object(inside))
        for (char *at = body->bytes; at < body->bytes + body->size; at++)
            if ((at < inside.at || at >= inside.at + inside.size) && *at != '\n' && *at != '\r')
                *at = ' ';
    return inside;
}

static bool parse(const struct buffer *body, struct json *json, struct problem *problem)
{
    return check_no_nul(buffer_span(body), true, problem) &&
           json_parse(buffer_span(body), json, problem);
}

/* Returns whether the body was one JSON string, and is now its text. */
static bool unquote(struct buffer *body)
{
    const struct span content = content_of(body);
    struct json string = {0};
    if (!span_starts_with(content, "\"") || !span_ends_with(content, "\"") ||
        !parse(body, &string, &(struct problem){0}))
        return false;
    const struct span text = span_of(string.root->valuestring);
    body->size = 0;
    buffer_printf(body, "%s%s", text.at, text_has_line_end(text) ? "" : "\n");
    json_free(&string);
    return true;
}

bool body_parse(struct buffer *body, struct json *json, struct problem *problem)
{
    while (unquote(body))
        continue;
    /* Names stay as they were written, unless the JSON around them needs folding. */
    const bool is_object = starts_an_object(content_of(body));
    if (is_object && parse(body, json, problem))
        return true;
    const size_t unfolded = body->size;
    fold(body);
    if (is_object && body->size == unfolded)
        return false;
    problem->type = PROBLEM_NONE;
    const struct span content = content_of(body);
    if (starts_an_object(content))
        return parse(body, json, problem);
    /* An array without strings is read as a printed matrix, in a fraction of the memory. One that
     * does not parse may be a title. */
    if (span_starts_with(content, "[") && span_has(content, '"'))
        parse(body, json, &(struct problem){0});
    return check_no_nul(buffer_span(body), false, problem);
}
