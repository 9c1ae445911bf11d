/* POST /mine: solves what mine_request.c has read, and prints the answer. */
#include <stdio.h>

#include "api/api.h"
#include "api/body.h"
#include "api/mine_request.h"

/* Room for the names and punctuation that follow a large grid, so that it is not moved for them. */
enum { SLACK = 64 };

static char *print_row(char *restrict out, const uint8_t *restrict cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (char)(cells[i] == MINE_SAFE ? '.' : cells[i] == MINE_PRESENT ? '*' : '?');
    return out + count;
}

static void print_lines(struct buffer *body, const struct grid *grid)
{
    char *out = buffer_extend(body, grid->rows * (grid->cols + 1));
    for (size_t row = 0; row < grid->rows; row++) {
        out = print_row(out, grid_row(grid, row), grid->cols);
        *out++ = '\n';
    }
}

/* Adds `opening` and the grid's rows as an array, if there is a grid. */
static void print_member(struct buffer *body, const char *opening, const struct grid *grid)
{
    if (!grid->cells)
        return;
    size_t size = grid->rows * (grid->cols + strlen(",\"\""));
    buffer_reserve(body, size + SLACK);
    buffer_add(body, opening);
    char *out = buffer_extend(body, size);
    for (size_t row = 0; row < grid->rows; row++) {
        *out++ = row ? ',' : '[';
        *out++ = '"';
        out = print_row(out, grid_row(grid, row), grid->cols);
        *out++ = '"';
    }
    buffer_add(body, "]");
}

static void print_conflict(struct buffer *body, const struct mine_answer *answer)
{
    static const char *const kinds[] = {
        [MINE_FACT_CLUE] = "clue", [MINE_FACT_KNOWN] = "known", [MINE_FACT_TOTAL] = "total_mines"};
    buffer_add(body, ",\"conflict\":[");
    for (size_t i = 0; i < answer->conflict_size; i++) {
        const struct mine_fact *fact = &answer->conflict[i];
        buffer_printf(body, "%s{\"kind\":\"%s\"", i ? "," : "", kinds[fact->kind]);
        if (fact->kind != MINE_FACT_TOTAL)
            buffer_printf(body, ",\"row\":%zu,\"col\":%zu", fact->at.row, fact->at.col);
        buffer_add(body, "}");
    }
    buffer_add(body, "]");
}

static void print_json(struct buffer *body, const struct mine_answer *answer, bool explain)
{
    static const char *const openings[] = {
        [MINE_NONE] = "{\"verdict\":\"none\",\"mines\":null",
        [MINE_UNIQUE] = "{\"verdict\":\"unique\"",
        [MINE_MULTIPLE] = "{\"verdict\":\"multiple\"",
    };
    buffer_add(body, openings[answer->verdict]);
    print_member(body, ",\"mines\":", &answer->mines);
    print_member(body, ",\"alternative\":", &answer->alternative);
    print_member(body, ",\"forced\":", &answer->forced);
    if (explain && answer->verdict == MINE_NONE)
        print_conflict(body, answer);
    buffer_add(body, "}\n");
}

static struct mine_answer solve(const struct mine_puzzle *puzzle, struct api_reply *reply)
{
    struct mine_answer answer = mine_solve(puzzle);
    snprintf(reply->method, sizeof reply->method, "%s", answer.method);
    return answer;
}

static bool answer_json(struct api_call *call, struct api_reply *reply)
{
    struct json json;
    struct mine_puzzle puzzle = {0};
    bool read = json_parse(buffer_span(&call->body), &json, &reply->problem);
    buffer_free(&call->body);
    read = read && mine_request_from_json(json.root, call->rule, &puzzle, &reply->problem);
    json_free(&json);
    struct mine_answer answer = read ? solve(&puzzle, reply) : (struct mine_answer){0};
    grid_free(&puzzle.clues);
    grid_free(&puzzle.known);
    if (read)
        print_json(&reply->body, &answer, puzzle.explain);
    mine_answer_free(&answer);
    return read;
}

static bool answer_text(struct api_call *call, struct api_reply *reply)
{
    struct contest contest = {0};
    struct mine_puzzle puzzle = {0};
    bool read = mine_request_from_text(buffer_span(&call->body), call->rule, &puzzle.rule, &contest,
                                       &reply->problem);
    buffer_free(&call->body);
    for (size_t i = 0; read && i < contest.count; i++) {
        puzzle.clues = contest.cases[i].grid;
        struct mine_answer answer = solve(&puzzle, reply);
        buffer_printf(&reply->body, "Case %zu:\n", i + 1);
        if (answer.verdict == MINE_NONE)
            buffer_add(&reply->body, "No solution\n");
        else
            print_lines(&reply->body, &answer.mines);
        mine_answer_free(&answer);
    }
    contest_free(&contest);
    return read;
}

bool api_mine(struct api_call *call, struct api_reply *reply)
{
    return body_prepare(&call->body, "grid", &reply->is_json, &reply->problem) &&
           (reply->is_json ? answer_json(call, reply) : answer_text(call, reply));
}
