#include "api/mine/answer.h"

#include <stdio.h>

#include "api/mine/facts.h"
#include "api/mine/hints.h"
#include "api/mine/layouts.h"
#include "api/mine/request.h"
#include "api/mine/symbols.h"

static void put_verdict(struct call *call, const struct mine_answer *answer)
{
    static const char *const verdicts[] = {
        [MINE_NONE] = "none", [MINE_UNIQUE] = "unique", [MINE_MULTIPLE] = "multiple"};
    struct buffer *out = &call->answer;
    const struct solutions *found = &answer->solutions;
    const bool shows_layout = !call->fields.layout.given || call->fields.layout.on;
    json_put_text(out, "verdict", verdicts[found->verdict]);
    if (shows_layout && found->mines.cells)
        json_put_grid(out, "mines", &found->mines, MINE_SYMBOLS);
    else if (shows_layout)
        json_put_null(out, "mines");
    if (shows_layout && found->alternative.cells)
        json_put_grid(out, "alternative", &found->alternative, MINE_SYMBOLS);
    if (found->forced.cells)
        json_put_grid(out, "forced", &found->forced, MINE_SYMBOLS);
    if (answer->conflict.items)
        answer_put_facts(out, "conflict", &answer->conflict);
}

static bool answer_puzzle(struct call *call, const struct mine_puzzle *puzzle,
                          struct mine_request *request)
{
    answer_ask_layouts(call, puzzle, request);
    struct mine_answer answer = mine_solve(puzzle, request, &call->context);
    call_name_method(call, answer.solutions.method);
    put_verdict(call, &answer);
    const bool answered = answer.status == MINE_TOO_WIDE_TO_HELP
                              ? problem_set(&call->problem, PROBLEM_MEMORY_LIMIT,
                                            "A guess needs the layouts counted, but the clues tie "
                                            "together too wide an area for "
                                            "the memory limit of %zu MB.",
                                            call->context.budget.bytes / MEGABYTE)
                              : answer_put_layouts(call, puzzle, &answer);
    if (answered)
        hints_write(call, &answer);
    mine_answer_free(&answer);
    return answered;
}

static void print_lines(struct buffer *out, const struct grid *grid)
{
    char *at = buffer_extend(out, grid->rows * (grid->cols + 1));
    for (size_t row = 0; row < grid->rows; row++) {
        at = grid_spell_row(grid, row, MINE_SYMBOLS, at);
        *at++ = '\n';
    }
}

/* The contest's format has no place for a verdict. */
static void note_several_layouts(struct call *call, size_t first_case, size_t others)
{
    char more[64] = "", note[256];
    if (others)
        snprintf(more, sizeof more, ", as %s %zu later case%s", others == 1 ? "does" : "do", others,
                 others == 1 ? "" : "s");
    snprintf(
        note, sizeof note,
        "Case %zu has several layouts%s, and only one is shown. Send a case alone with " SETTING(
            "echo", "true") " for its verdict.",
        first_case, more);
    call_note(call, note);
}

static void answer_contest(struct call *call, struct mine_input *input)
{
    size_t first_multiple = 0, multiples = 0;
    for (size_t i = 0; i < input->contest.count; i++) {
        mine_input_take_case(call, input, i);
        struct context context = call->context;
        context.progress = input->contest.count == 1 ? context.progress : NULL;
        struct mine_answer answer = mine_solve(&input->puzzle, &(struct mine_request){0}, &context);
        call_name_method(call, answer.solutions.method);
        buffer_printf(&call->answer, "Case %zu:\n", i + 1);
        if (answer.solutions.verdict == MINE_NONE)
            buffer_add(&call->answer, "No solution\n");
        else
            print_lines(&call->answer, &answer.solutions.mines);
        if (answer.solutions.verdict == MINE_MULTIPLE && !multiples++)
            first_multiple = i + 1;
        mine_answer_free(&answer);
    }
    if (multiples)
        note_several_layouts(call, first_multiple, multiples - 1);
}

bool answer_mine(struct call *call)
{
    struct mine_input input = {0};
    struct mine_request request = {.explain = call->fields.explain.on};
    bool answered = mine_input_read(call, &input) && hints_read(call, &input.puzzle, &request.help);
    if (answered && !subject_is_only_read(call)) {
        if (call->form == ANSWER_TEXT)
            answer_contest(call, &input);
        else
            answered = answer_puzzle(call, &input.puzzle, &request);
    }
    mine_input_free(&input);
    return answered;
}
