#include "api/json.h"

#include <stdalign.h>

#include "api/text.h"
#include "base/alloc.h"
#include "base/utf8.h"

/* A tree is freed all at once, so its nodes are cut from large blocks. That takes a third less
 * memory than malloc() for a grid of short rows, and gives all of it back. */
struct json_block {
    struct json_block *older;
    size_t used, size;
    alignas(cJSON) char bytes[];
};

#define FIRST_BLOCK ((size_t)8 * 1024)
#define LARGEST_BLOCK (8 * MEGABYTE)

/* cJSON's hooks take no context. */
static struct json *growing;

static void *take_bytes(size_t count)
{
    count = (count + alignof(cJSON) - 1) / alignof(cJSON) * alignof(cJSON);
    struct json_block *block = growing->blocks;
    if (!block || block->size - block->used < count) {
        size_t size = block ? min_size(2 * block->size, LARGEST_BLOCK) : FIRST_BLOCK;
        size = max_size(size, count);
        block = alloc_array(1, sizeof *block + size);
        *block = (struct json_block){.older = growing->blocks, .size = size};
        growing->blocks = block;
    }
    block->used += count;
    return block->bytes + block->used - count;
}

static void keep_bytes(void *bytes)
{
    (void)bytes;
}

void json_free(struct json *json)
{
    for (struct json_block *block = json->blocks, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *json = (struct json){0};
}

bool json_refuse(struct span text, size_t offset, const char *cause, struct problem *problem)
{
    struct text_position at = text_locate(text, offset);
    problem_set(problem, PROBLEM_INVALID_JSON, "line %zu, column %zu: %s", at.line, at.column,
                cause);
    problem->line = at.line;
    return false;
}

static bool check_utf8(struct span text, struct problem *problem)
{
    for (size_t offset = 0, length;; offset += length) {
        offset += utf8_ascii_prefix(span_after(text, offset));
        if (offset == text.size)
            return true;
        uint32_t code;
        length = utf8_decode(span_after(text, offset), &code);
        if (!length)
            return json_refuse(text, offset, "a byte that is not UTF-8. Save the body as UTF-8.",
                               problem);
    }
}

static bool check_escapes(struct span text, struct problem *problem)
{
    for (const char *at = text.at; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (at[1] != 'u')
            continue;
        size_t offset = (size_t)(at - text.at);
        char digits[5] = {0};
        memcpy(digits, at + 2, strnlen(at + 2, 4));
        if (strspn(digits, "0123456789abcdefABCDEF") < 4)
            return json_refuse(text, offset, "\\u needs four hexadecimal digits.", problem);
        if (!strcmp(digits, "0000"))
            return problem_at(problem, (struct place){.line = text_locate(text, offset).line},
                              "a string holds \\u0000, the NUL character. Remove it.");
    }
    return true;
}

static bool refuse_syntax(struct span text, size_t offset, struct problem *problem)
{
    struct span rest = span_trim_end(span_after(text, offset), " \t\r\n");
    if (!rest.size)
        return json_refuse(
            text, offset,
            "the JSON ends early. Close every [ and {, with no comma before the bracket.", problem);
    enum { SHOWN = 16 };
    struct span near = {rest.at, min_size(strcspn(rest.at, "\r\n"), SHOWN)};
    struct buffer cause = {0};
    buffer_printf(&cause,
                  "the JSON breaks near '%s'. Look for a missing or extra comma, bracket or "
                  "straight double quote, a bad escape, or text after the end.",
                  excerpt_of(near).text);
    json_refuse(text, offset, cause.bytes, problem);
    buffer_free(&cause);
    return false;
}

bool json_parse(struct span text, struct json *json, struct problem *problem)
{
    *json = (struct json){0};
    if (!check_utf8(text, problem) || !check_escapes(text, problem))
        return false;
    const char *end = text.at;
    growing = json;
    cJSON_InitHooks(&(cJSON_Hooks){take_bytes, keep_bytes});
    json->root = cJSON_ParseWithLengthOpts(text.at, text.size + 1, &end, true);
    cJSON_InitHooks(NULL);
    growing = NULL;
    if (json->root)
        return true;
    json_free(json);
    return refuse_syntax(text, (size_t)(end - text.at), problem);
}

struct span json_text(const cJSON *string)
{
    size_t size = text_fold(string->valuestring, strlen(string->valuestring));
    string->valuestring[size] = '\0';
    return (struct span){string->valuestring, size};
}
