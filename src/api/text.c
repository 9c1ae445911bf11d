#include "api/text.h"

#include "base/utf8.h"
#include "base/util.h"

enum { DROPPED = 0, FULL_WIDTH_OFFSET = 0xfee0 };

struct range {
    uint32_t first, last;
};

static bool within(uint32_t code, struct range range)
{
    return code >= range.first && code <= range.last;
}

static uint32_t folded(uint32_t code)
{
    static const struct {
        struct range from;
        char to;
    } twins[] = {
        {{0x00a0, 0x00a0}, ' '}, {{0x2000, 0x200a}, ' '},     {{0x202f, 0x202f}, ' '},
        {{0x3000, 0x3000}, ' '}, {{0x2010, 0x2013}, '-'},     {{0x2212, 0x2212}, '-'},
        {{0x3002, 0x3002}, '.'}, {{0x200b, 0x200f}, DROPPED}, {{0xfeff, 0xfeff}, DROPPED},
    };
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        if (within(code, twins[i].from))
            return (uint32_t)twins[i].to;
    if (!within(code, (struct range){0xff01, 0xff5e}))
        return code;
    /* A new quote or backslash would change where a JSON string ends. */
    uint32_t twin = code - FULL_WIDTH_OFFSET;
    return twin == '"' || twin == '\\' ? code : twin;
}

size_t text_fold(char *text, size_t size)
{
    struct span rest = {text, size};
    rest = span_after(rest, utf8_ascii_prefix(rest));
    char *out = text + (size - rest.size);
    while (rest.size) {
        uint32_t code;
        size_t length = utf8_decode(rest, &code);
        if (length <= 1)
            *out++ = rest.at[0];
        else if ((code = folded(code)) != DROPPED)
            out += utf8_encode(code, out);
        rest = span_after(rest, max_size(length, 1));
    }
    return (size_t)(out - text);
}

bool text_has_letter(struct span text)
{
    /* Coarse, but it keeps out all that could be a cell: digits, punctuation, shapes and emoji. */
    static const struct range letters[] = {{'A', 'Z'},       {'a', 'z'},       {0xc0, 0xd6},
                                           {0xd8, 0xf6},     {0xf8, 0x1fff},   {0x3040, 0xd7ff},
                                           {0xf900, 0xfdff}, {0xff66, 0xffdc}, {0x20000, 0x3ffff}};
    while (text.size) {
        uint32_t code;
        size_t length = utf8_decode(text, &code);
        if (!length) /* an older encoding, whose high bytes are letters too */
            code = (uint8_t)text.at[0];
        for (size_t i = 0; i < COUNT_OF(letters); i++)
            if (within(code, letters[i]))
                return true;
        text = span_after(text, max_size(length, 1));
    }
    return false;
}

/* Searches in blocks: a text with one kind of line end must not be scanned whole for the other. */
static size_t line_length(struct span text)
{
    enum { BLOCK = 256 };
    for (size_t done = 0; done < text.size; done += BLOCK) {
        const char *block = text.at + done;
        size_t size = min_size(BLOCK, text.size - done);
        const char *lf = memchr(block, '\n', size);
        const char *cr = memchr(block, '\r', lf ? (size_t)(lf - block) : size);
        if (cr || lf)
            return (size_t)((cr ? cr : lf) - text.at);
    }
    return text.size;
}

static struct span take_line(struct lines *lines)
{
    struct span line = {lines->rest.at, line_length(lines->rest)};
    struct span end = span_after(lines->rest, line.size);
    lines->rest = span_after(end, span_starts_with(end, "\r\n") ? 2 : min_size(end.size, 1));
    lines->number++;
    return line;
}

bool lines_next(struct lines *lines, struct span *line)
{
    while (lines->rest.size) {
        *line = take_line(lines);
        if (span_trim_start(*line, " ").size)
            return true;
    }
    return false;
}

struct text_position text_locate(struct span text, size_t offset)
{
    const char *spot = text.at + offset;
    struct lines lines = {.rest = text};
    struct span line;
    do
        line = take_line(&lines);
    while (lines.rest.size && lines.rest.at <= spot);
    size_t column = 1;
    for (const char *byte = line.at; byte < spot; byte++)
        column += (*byte & 0xc0) != 0x80;
    return (struct text_position){lines.number, column};
}
