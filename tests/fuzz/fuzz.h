/* What the fuzz targets share: libFuzzer's entry point, and a call whose result is checked. */
#pragma once

#include <assert.h>
#include <stdint.h>

#include "api/api.h"
#include "base/alloc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* One line of valid JSON in valid UTF-8, with no control character. */
static inline struct json check_json(struct buffer *text)
{
    for (size_t i = 0; i + 1 < text->size; i++)
        assert((uint8_t)text->bytes[i] >= ' ');
    *buffer_reserve(text, 1) = '\0';
    struct json json;
    bool valid = json_parse(buffer_span(text), &json, &(struct problem){0});
    assert(valid);
    return json;
}

/* Answers a body with a query such as "k=2&echo". Returns the answer if that is JSON, and else no
 * root. Whatever comes out must be fit to send. */
static inline struct json fuzz_call(enum operation_id operation, struct span query,
                                    struct span body)
{
    struct arguments arguments = {operation};
    struct call call = {
        .arguments = &arguments, .context = {{MEGABYTE, 0.05, 1}}, .notice = &(struct notice){0}};
    for (struct span value; (value = span_word(&query, "&")).size;) {
        const struct span name = span_cut(&value, '=');
        arguments_add(&arguments, name, value.at ? value : span_of(""), &(struct problem){0});
    }
    buffer_add_span(&call.body, body);
    struct json json = {0};
    if (!api_answer(&call)) {
        assert(problem_kinds[call.problem.type].status / 100 == 4 && call.problem.detail[0]);
        assert(!strpbrk(call.problem.detail, "\1\2\3"));
        call.answer.size = 0;
        problem_render(&call.problem, &call.answer);
        json = check_json(&call.answer);
        json_free(&json);
    } else if (call.form == ANSWER_JSON) {
        json = check_json(&call.answer);
    }
    buffer_free(&call.answer);
    return json;
}
