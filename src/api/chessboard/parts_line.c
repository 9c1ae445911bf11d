#include "api/chessboard/parts_line.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/json_writer.h"
#include "base/poly.h"

enum { FORMAT = 1, HASH_DIGITS = 16 };

static const char *const op_names[FORMULA_OPS] = {[FORMULA_SHARE] = "share",
                                                  [FORMULA_ADD] = "add",
                                                  [FORMULA_MULTIPLY] = "multiply",
                                                  [FORMULA_SCALE] = "scale",
                                                  [FORMULA_LINES] = "lines"};

static void put_hash(struct buffer *out, const char *name, uint64_t hash)
{
    char digits[HASH_DIGITS + 1];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    json_put_text(out, name, digits);
}

static void put_numbers(struct buffer *out, const char *name, mpz_t *numbers, size_t count)
{
    if (!count)
        return;
    json_open_array(out, name);
    for (size_t i = 0; i < count; i++)
        json_put_count(out, NULL, numbers[i]);
    json_close_array(out);
}

/* Adds all members but the checksum, and returns that: the 64-bit FNV-1a hash of their text. */
static uint64_t put_members(struct buffer *out, const struct part_line *line)
{
    const size_t start = out->size;
    json_put_size(out, "format", FORMAT);
    put_hash(out, "job", line->job);
    json_put_size(out, "part", line->part);
    json_put_size(out, "parts", line->parts);
    if (line->has_k)
        json_put_size(out, "k", line->k);
    if (line->size)
        json_put_size(out, "size", line->size);
    json_open_array(out, "formula");
    for (size_t i = 0; i < line->formula.count; i++) {
        const struct formula_step *step = &line->formula.steps[i];
        json_open_object(out, NULL);
        json_put_text(out, "op", op_names[step->op]);
        json_put_size(out, "lo", step->lo);
        json_put_size(out, "hi", step->hi);
        put_numbers(out, "with", step->with, step->with_count);
        put_numbers(out, "share", step->share, step->share ? step->hi - step->lo + 1 : 0);
        json_close_object(out);
    }
    json_close_array(out);
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = start + (out->bytes[start] == ','); i < out->size; i++)
        hash = (hash ^ (uint8_t)out->bytes[i]) * 0x100000001b3;
    return hash;
}

void part_line_write(struct buffer *out, const struct part_line *line)
{
    put_hash(out, "check", put_members(out, line));
}

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static bool read_hash(const cJSON *value, uint64_t *hash)
{
    const char *digits = cJSON_GetStringValue(value);
    if (!digits || strspn(digits, "0123456789abcdef") != HASH_DIGITS || digits[HASH_DIGITS])
        return false;
    *hash = strtoull(digits, NULL, 16);
    return true;
}

static bool read_size(const cJSON *object, const char *name, size_t *size)
{
    return member(object, name) && json_to_size(member(object, name), size);
}

/* There is room for all that the list has. */
static bool read_numbers(const cJSON *list, mpz_t *numbers)
{
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (!cJSON_IsString(item) || mpz_set_str(*numbers++, item->valuestring, 10))
            return false;
    return true;
}

static bool read_step(const cJSON *object, struct formula *formula)
{
    const char *name = cJSON_GetStringValue(member(object, "op"));
    const cJSON *with = member(object, "with"), *share = member(object, "share");
    enum formula_op op = 0;
    while (name && op < FORMULA_OPS && strcmp(name, op_names[op]) != 0)
        op++;
    size_t lo, hi;
    if (!name || op == FORMULA_OPS || !read_size(object, "lo", &lo) ||
        !read_size(object, "hi", &hi) || lo > hi || hi > INT32_MAX ||
        (share && (size_t)cJSON_GetArraySize(share) != hi - lo + 1))
        return false;
    struct formula_step *step =
        formula_append(formula, op, lo, hi, (size_t)cJSON_GetArraySize(with));
    step->share = share ? poly_new(hi - lo + 1) : NULL;
    return read_numbers(with, step->with) && read_numbers(share, step->share);
}

static bool read_members(const cJSON *object, struct part_line *line, uint64_t *check)
{
    line->has_k = member(object, "k");
    if (!read_hash(member(object, "job"), &line->job) ||
        !read_hash(member(object, "check"), check) || !read_size(object, "part", &line->part) ||
        !read_size(object, "parts", &line->parts) || line->part >= line->parts ||
        (line->has_k && !read_size(object, "k", &line->k)) ||
        (member(object, "size") && !read_size(object, "size", &line->size)) ||
        !cJSON_IsArray(member(object, "formula")))
        return false;
    for (const cJSON *step = member(object, "formula")->child; step; step = step->next)
        if (!read_step(step, &line->formula))
            return false;
    return formula_is_sound(&line->formula);
}

/* The members are written anew, so a line may pass through a program that lays JSON out otherwise.
 */
static uint64_t checksum_of(const struct part_line *line)
{
    struct buffer text = {0};
    json_open_object(&text, NULL);
    const uint64_t check = put_members(&text, line);
    buffer_free(&text);
    return check;
}

static const char *read_object(const cJSON *object, struct part_line *line, uint64_t *check)
{
    size_t format = 0;
    if (member(object, "detail") && member(object, "status"))
        return "this is a refusal, not a part. Delete it, and run that part again.";
    if (!read_size(object, "format", &format))
        return "this is not a part's line. Ask for each with both `parts` and `part`.";
    if (format > FORMAT)
        return "this part is in a later format. Combine it with the release that made it.";
    if (format != FORMAT || !read_members(object, line, check) || checksum_of(line) != *check)
        return "this part is damaged, as it does not match its checksum. Delete it, and run that "
               "part again.";
    return NULL;
}

const char *part_line_read(struct span text, struct part_line *line, uint64_t *check)
{
    struct buffer copy = {0};
    buffer_add_span(&copy, text);
    *buffer_reserve(&copy, 1) = '\0';
    struct json json = {0};
    *line = (struct part_line){0};
    const char *fault =
        json_parse(buffer_span(&copy), &json, &(struct problem){0})
            ? read_object(json.root, line, check)
        : span_starts_with(text, "{")
            ? "this part is damaged or cut short. Delete the line, and run that part again."
            : "this is not a part's line, which is one JSON object. Delete it.";
    json_free(&json);
    buffer_free(&copy);
    return fault;
}
