/* The whole of POST /mine, so that odd but valid puzzles reach the solver and the printer. */
#include "api/api.h"
#include "base/alloc.h"
#include "fuzz/fuzz.h"

/* Keeps the grids small enough to solve in a moment. */
enum { LARGEST_BODY = 128 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > LARGEST_BODY)
        return 0;
    struct api_call call = {.budget = {512 * MEGABYTE, 10, 1}};
    memcpy(buffer_extend(&call.body, size), data, size);
    struct api_reply reply = {0};
    if (!api_mine(&call, &reply))
        check_problem(&reply.problem);
    else if (reply.is_json)
        check_json(&reply.body);
    buffer_free(&call.body);
    buffer_free(&reply.body);
    return 0;
}
