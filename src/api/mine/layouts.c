#include "api/mine/layouts.h"

#include <stdio.h>

#include "api/mine/symbols.h"

/* What a layout takes in the answer, with its brackets, and the quotes and the comma of each row.
 */
static size_t layout_bytes(const struct mine_puzzle *puzzle)
{
    return puzzle->clues.rows * (puzzle->clues.cols + 3) + 2;
}

/* A fix replaces fields, so each must also switch off the questions that need a count. The forced
 * cells are offered only once they are known to be within reach. */
static void advise_without_count(struct call *call, bool has_forced)
{
    const struct fields *fields = &call->fields;
    char off[128], advice[512];
    snprintf(off, sizeof off, "%s%s%s", fields->count.on ? SETTING("count", "false") : "",
             fields->probabilities.on ? SETTING("probabilities", "false") : "",
             fields->samples.number ? SETTING("samples", "0") : "");
    const int length =
        snprintf(advice, sizeof advice,
                 "Without counting, " FIX("List some layouts",
                                          SETTING("list", "10") "%s") " gives some layouts.",
                 off);
    if (has_forced)
        snprintf(advice + length, sizeof advice - (size_t)length,
                 " And " FIX("Find the certain cells",
                             SETTING("explain", "true") "%s") " finds the cells that are certain.",
                 off);
    call_advise(call, advice);
}

void answer_ask_layouts(struct call *call, const struct mine_puzzle *puzzle,
                        struct mine_request *request)
{
    const struct fields *fields = &call->fields;
    request->count = fields->count.on;
    request->marginals = fields->probabilities.on;
    request->samples = fields->samples.number;
    request->list = fields->list.number;
    request->room = call->context.budget.bytes / layout_bytes(puzzle);
    if (fields->samples.given)
        call_use_chance(call);
    if (request->count || request->marginals || request->samples)
        advise_without_count(call, false);
}

static bool has_room(struct call *call, const struct mine_puzzle *puzzle, size_t layouts,
                     const char *work)
{
    const double bytes = (double)layouts * (double)layout_bytes(puzzle);
    if (bytes <= (double)call->context.budget.bytes)
        return true;
    call_advise(call, "Ask for fewer.");
    return call_refuse_memory(call, work, bytes);
}

static bool has_room_for_list(struct call *call, const struct mine_puzzle *puzzle,
                              const struct mine_answer *answer)
{
    char work[64];
    snprintf(work, sizeof work, "Writing %s%zu layouts",
             answer->may_list_more ? "just the first " : "", answer->listed);
    return has_room(call, puzzle, answer->listed, work);
}

static void put_layout(struct buffer *out, struct grid layout)
{
    json_put_grid(out, NULL, &layout, MINE_SYMBOLS);
    grid_free(&layout);
}

bool answer_put_layouts(struct call *call, const struct mine_puzzle *puzzle,
                        struct mine_answer *answer)
{
    const struct fields *fields = &call->fields;
    struct buffer *out = &call->answer;
    if (answer->status == MINE_TOO_WIDE) {
        advise_without_count(call, true);
        return problem_set(&call->problem, PROBLEM_MEMORY_LIMIT,
                           "The %s tie together too wide an area to count its layouts within the "
                           "memory limit of %zu MB.",
                           puzzle_has_only_clues(puzzle) ? "clues" : "facts",
                           call->context.budget.bytes / MEGABYTE);
    }
    const size_t samples = answer->solutions.verdict == MINE_NONE ? 0 : fields->samples.number;
    call_advise(call, samples || answer->listed ? "Ask for fewer layouts." : "");
    if (!has_room(call, puzzle, samples, "Writing that many layouts") ||
        !has_room_for_list(call, puzzle, answer))
        return false;
    if (fields->count.on)
        json_put_count(out, "count", answer->count);
    if (answer->marginals)
        json_put_shares(out, "probabilities", answer->marginals, puzzle->clues.rows,
                        puzzle->clues.cols);
    else if (fields->probabilities.on)
        json_put_null(out, "probabilities");
    if (fields->samples.given) {
        json_open_array(out, "samples");
        for (size_t i = 0; i < samples; i++)
            put_layout(out, mine_next_sample(answer));
        json_close_array(out);
    }
    if (fields->list.given) {
        json_open_array(out, "solutions");
        for (size_t i = 0; i < answer->listed; i++)
            put_layout(out, mine_listed(answer, i));
        json_close_array(out);
    }
    return true;
}
