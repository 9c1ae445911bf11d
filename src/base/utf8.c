#include "base/utf8.h"

#include <stdio.h>

size_t utf8_decode(struct span text, uint32_t *code)
{
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text.at;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    size_t length = *code >= 0xf0 ? 4 : *code >= 0xe0 ? 3 : 2;
    if (*code < 0xc0 || *code > 0xf4 || text.size < length)
        return 0;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < smallest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

struct span utf8_first(struct span text)
{
    const size_t length = text.size ? utf8_decode(text, &(uint32_t){0}) : 0;
    return span_first(text, length ? length : 1);
}

size_t utf8_encode(uint32_t code, char *out)
{
    static const uint8_t lead[] = {[1] = 0, [2] = 0xc0, [3] = 0xe0, [4] = 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(lead[length] | code);
    return length;
}

size_t utf8_ascii_prefix(struct span text)
{
    size_t length = 0;
    for (uint64_t words[4]; length + sizeof words <= text.size; length += sizeof words) {
        memcpy(words, text.at + length, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080)
            break;
    }
    while (length < text.size && !(text.at[length] & 0x80))
        length++;
    return length;
}

size_t utf8_valid_prefix(struct span text)
{
    for (size_t offset = 0, length;; offset += length) {
        offset += utf8_ascii_prefix(span_after(text, offset));
        if (offset == text.size ||
            !(length = utf8_decode(span_after(text, offset), &(uint32_t){0})))
            return offset;
    }
}

struct excerpt excerpt_of(struct span text)
{
    struct excerpt excerpt = {0};
    char *out = excerpt.text;
    while (text.size && out + sizeof "\\xNN..." <= excerpt.text + sizeof excerpt.text) {
        uint32_t code;
        size_t length = utf8_decode(text, &code);
        if (!length || code < ' ' || (code >= 0x7f && code < 0xa0)) {
            length = 1;
            out += sprintf(out, "\\x%02X", (uint8_t)text.at[0]);
        } else {
            out = mempcpy(out, text.at, length);
        }
        text = span_after(text, length);
    }
    if (text.size)
        memcpy(out, "...", sizeof "...");
    return excerpt;
}
