#include "input/text.h"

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
        {{0x00a0, 0x00a0}, ' '},     {{0x2000, 0x200a}, ' '},     {{0x202f, 0x202f}, ' '},
        {{0x3000, 0x3000}, ' '},     {{0x2010, 0x2013}, '-'},     {{0x2212, 0x2212}, '-'},
        {{0x3002, 0x3002}, '.'},     {{0x200b, 0x200f}, DROPPED}, {{0xfeff, 0xfeff}, DROPPED},
        {{0xfe0e, 0xfe0f}, DROPPED},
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
    const struct range joiners = {0x200c, 0x200d}, joining_scripts = {0x600, 0xdff},
                       emoji = {0x1f300, 0x1faff};
    struct span rest = {text, size};
    rest = span_after(rest, utf8_ascii_prefix(rest));
    char *out = text + (size - rest.size);
    for (uint32_t code = 0; rest.size;) {
        const bool may_join = within(code, joining_scripts) || within(code, emoji);
        const size_t length = utf8_decode(rest, &code);
        if (length <= 1)
            *out++ = rest.at[0];
        else if ((may_join && within(code, joiners)) || (code = folded(code)) != DROPPED)
            out += utf8_encode(code, out);
        rest = span_after(rest, max_size(length, 1));
    }
    return (size_t)(out - text);
}

size_t text_longest_word(struct span text)
{
    /* Coarse, but it keeps out all that could be a cell: digits, punctuation, shapes and emoji. */
    static const struct range letters[] = {{'A', 'Z'},       {'a', 'z'},       {0xc0, 0xd6},
                                           {0xd8, 0xf6},     {0xf8, 0x1fff},   {0x3040, 0xd7ff},
                                           {0xf900, 0xfdff}, {0xff66, 0xffdc}, {0x20000, 0x3ffff}};
    size_t longest = 0, run = 0;
    while (text.size) {
        uint32_t code;
        size_t length = utf8_decode(text, &code);
        if (!length) /* an older encoding, whose high bytes are letters too */
            code = (uint8_t)text.at[0];
        bool is_letter = false;
        for (size_t i = 0; i < COUNT_OF(letters) && code >= letters[i].first; i++)
            is_letter |= within(code, letters[i]);
        run = is_letter ? run + 1 + (code >= 0x3040) : 0;
        longest = max_size(longest, run);
        text = span_after(text, max_size(length, 1));
    }
    return longest;
}

bool text_has_any(struct span text, const char *set)
{
    while (*set && !span_has(text, *set))
        set++;
    return *set;
}

bool text_is_among(struct span text, const char *words)
{
    for (struct span rest = span_of(words), word; (word = span_word(&rest, " ")).size;)
        if (word.size == text.size && !strncasecmp(word.at, text.at, text.size))
            return true;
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

struct span line_take(struct line_cursor *lines)
{
    struct span line = {lines->rest.at, line_length(lines->rest)};
    struct span end = span_after(lines->rest, line.size);
    lines->rest = span_after(end, span_starts_with(end, "\r\n") ? 2 : min_size(end.size, 1));
    lines->number++;
    return line;
}

bool line_next(struct line_cursor *lines, struct span *line)
{
    while (lines->rest.size) {
        *line = line_take(lines);
        if (span_trim_start(*line, " ").size)
            return true;
    }
    return false;
}

bool text_has_line_end(struct span text)
{
    return line_length(text) < text.size;
}

/* Such as csv, python3 or {r}. A row of clues may start with H or F. */
static bool names_a_language(struct span info)
{
    info = span_trim(info, "{}");
    const struct span end = span_trim_start(info, TEXT_LETTERS);
    return end.size < info.size && !span_set_holds(info.at[0], "HF") &&
           (!end.size || text_is_among(end, "3 ++"));
}

size_t text_unfence(struct span *text)
{
    const struct span core = span_trim(*text, TEXT_BLANKS);
    if (!span_starts_with(core, "```") || !span_ends_with(core, "```") || !text_has_line_end(core))
        return 0;
    struct line_cursor lines = {.rest =
                                    span_first(*text, (size_t)(core.at - text->at) + core.size)};
    struct span opening = core;
    line_next(&lines, &opening);
    /* What follows the backticks is a language's name, or else the first row. */
    const struct span info = span_trim(opening, "` \t");
    const bool is_a_row = info.size && !names_a_language(info);
    if (is_a_row)
        lines.rest = (struct span){info.at, (size_t)(lines.rest.at - info.at) + lines.rest.size};
    *text = span_trim_end(span_trim_end(lines.rest, "`"), " ");
    return lines.number - is_a_row;
}

struct text_position text_locate(struct span text, size_t offset)
{
    const char *spot = text.at + offset;
    struct line_cursor lines = {.rest = text};
    struct span line;
    do
        line = line_take(&lines);
    while (lines.rest.size && lines.rest.at <= spot);
    size_t column = 1;
    for (const char *byte = line.at; byte < spot; byte++)
        column += (*byte & 0xc0) != 0x80;
    return (struct text_position){lines.number, column};
}
