/* Every reader of a body. One must give a well-formed request, or a problem that is fit to send. */
#include <assert.h>

#include "api/body.h"
#include "api/chessboard_request.h"
#include "api/mine_request.h"
#include "fuzz/fuzz.h"

static void check_cells(const struct grid *grid, uint8_t largest, bool may_be_unknown)
{
    for (size_t i = 0; i < grid_area(grid); i++)
        assert(grid->cells[i] <= largest || (may_be_unknown && grid->cells[i] == MINE_UNKNOWN));
}

static void read_json(const cJSON *object)
{
    struct problem problem = {0};
    struct mine_puzzle puzzle = {0};
    if (mine_request_from_json(object, NULL, &puzzle, &problem)) {
        assert(grid_area(&puzzle.clues));
        assert(!puzzle.known.cells || grid_area(&puzzle.known) == grid_area(&puzzle.clues));
        check_cells(&puzzle.clues, puzzle.rule == MINE_CROSS ? 5 : 9, true);
        check_cells(&puzzle.known, MINE_PRESENT, true);
    } else {
        check_problem(&problem);
    }
    grid_free(&puzzle.clues);
    grid_free(&puzzle.known);

    struct chessboard_request request = {0};
    if (chessboard_request_from_json(object, &request, &problem))
        check_cells(&request.board, 1, false);
    else
        check_problem(&problem);
    grid_free(&request.board);
}

static void read_contest(struct span text, bool mines)
{
    struct problem problem = {0};
    struct contest contest = {0};
    enum mine_rule rule;
    if (!(mines ? mine_request_from_text(text, NULL, &rule, &contest, &problem)
                : contest_read_boards(text, &contest, &problem)))
        check_problem(&problem);
    for (size_t i = 0; i < contest.count; i++)
        check_cells(&contest.cases[i].grid, mines ? 5 : 1, mines);
    contest_free(&contest);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer body = {0};
    memcpy(buffer_extend(&body, size), data, size);
    struct problem problem = {0};
    struct json json = {0};
    bool is_json = false;
    if (!body_prepare(&body, "grid", &is_json, &problem) ||
        (is_json && !json_parse(buffer_span(&body), &json, &problem))) {
        check_problem(&problem);
    } else if (is_json) {
        read_json(json.root);
    } else {
        read_contest(buffer_span(&body), true);
        read_contest(buffer_span(&body), false);
    }
    json_free(&json);
    buffer_free(&body);
    return 0;
}
