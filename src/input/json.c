#include "input/json.h"

#include <errno.h>
#include <math.h>
#include <stdalign.h>

#include "base/alloc.h"
#include "base/utf8.h"
#include "input/body.h"
#include "input/text.h"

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
    const size_t valid = utf8_valid_prefix(text);
    return valid == text.size || json_refuse(text, valid,
                                             "a byte that is not UTF-8. Save the body as UTF-8. Or "
                                             "name its character set, as in " ADD_ENCODING ".",
                                             problem);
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

/* The brackets that are open at the end of a valid start. */
static size_t depth_of(struct span text)
{
    size_t depth = 0;
    bool quoted = false;
    for (const char *at = text.at; at < text.at + text.size; at += 1 + (*at == '\\')) {
        quoted ^= *at == '"';
        if (!quoted)
            depth += (size_t)((*at == '[' || *at == '{') - (*at == ']' || *at == '}'));
    }
    return depth;
}

static bool refuse_syntax(struct span text, size_t offset, struct problem *problem)
{
    if (depth_of(span_first(text, offset)) >= CJSON_NESTING_LIMIT)
        return json_refuse(text, offset,
                           "the JSON is nested too deeply. A grid needs two levels of brackets.",
                           problem);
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

struct span json_fold(char *string)
{
    const size_t size = text_fold(string, strlen(string));
    string[size] = '\0';
    return (struct span){string, size};
}

/* In valid JSON, finds a number that cJSON would round to 0. Only one with an exponent of three
 * digits, or with hundreds of zeros, can be that small. */
static bool check_underflow(struct span text, struct problem *problem)
{
    for (const char *at = text.at; (at = strpbrk(at, "\"-.")); at++) {
        if (*at == '"') {
            for (at++; *(at = strpbrk(at, "\"\\")) != '"';)
                at += 2;
            continue;
        }
        if (*at == '-' ? strspn(at + 1, TEXT_DIGITS) < 3 : strspn(at + 1, "0") < 200)
            continue;
        const size_t start =
            span_trim_end(span_first(text, (size_t)(at - text.at)), TEXT_DIGITS ".eE").size;
        errno = 0;
        if (strtod(text.at + start, NULL) == 0 && errno)
            return problem_at(problem, (struct place){.line = text_locate(text, start).line},
                              "the number %s is out of range: it is so small that it would become "
                              "0. Keep it above 1e-307, or write 0.",
                              excerpt_of((struct span){text.at + start,
                                                       strspn(text.at + start, TEXT_DIGITS ".eE-")})
                                  .text);
    }
    return true;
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
    const bool parsed = json->root ? check_underflow(text, problem)
                                   : refuse_syntax(text, (size_t)(end - text.at), problem);
    if (!parsed)
        json_free(json);
    return parsed;
}

bool json_to_size(const cJSON *value, size_t *number)
{
    if (!cJSON_IsNumber(value))
        return false;
    const double real = value->valuedouble;
    if (!isfinite(real) || real < 0 || real != floor(real))
        return false;
    *number = real < (double)SIZE_MAX ? (size_t)real : SIZE_MAX;
    return true;
}

bool json_to_cell(const cJSON *value, struct cell *cell)
{
    const bool is_pair = cJSON_IsArray(value) && value->child;
    return (is_pair || cJSON_IsObject(value)) &&
           json_to_size(is_pair ? value->child : cJSON_GetObjectItem(value, "row"), &cell->row) &&
           json_to_size(is_pair ? value->child->next : cJSON_GetObjectItem(value, "col"),
                        &cell->col);
}
