#include "api/mine/review.h"

#include <math.h>

#include "api/mine/board.h"
#include "api/mine/request.h"
#include "api/mine/symbols.h"
#include "mine/play/game.h"
#include "mine/play/guess.h"

static const struct place MOVES = {.field = "moves"};

struct record {
    struct geometry geometry;
    struct grid layout;
    struct cell *moves;
    size_t count, capacity;
};

static struct cell *add_move(struct record *record)
{
    record->moves =
        alloc_grow(record->moves, &record->capacity, record->count + 1, sizeof *record->moves);
    return &record->moves[record->count++];
}

/* From a JSON array of cells, or from text such as "0,0 4,5". */
static bool read_moves(struct call *call, struct record *record)
{
    static const char BETWEEN[] = " ,;[]\r\n";
    const struct value *moves = &call->fields.moves;
    bool read = moves->text.at || !moves->given || cJSON_IsArray(moves->json);
    struct span rest = moves->text.at ? span_trim(moves->text, BETWEEN) : span_of("");
    while (read && rest.size) {
        struct cell *move = add_move(record);
        read = span_to_size(span_word(&rest, BETWEEN), &move->row) &&
               span_to_size(span_word(&rest, BETWEEN), &move->col);
    }
    for (const cJSON *item = moves->json ? moves->json->child : NULL; read && item;
         item = item->next)
        read = json_to_cell(item, add_move(record)) && cJSON_GetArraySize(item) == 2;
    if (!record->count)
        return problem_at(&call->problem, MOVES,
                          "must list the cells that were opened, from the first, as in "
                          "[[0, 0], [4, 5]] or \"0,0 4,5\".");
    return read ||
           problem_at(&call->problem, MOVES,
                      "move %zu must be a row and a column from 0, such as [4, 5].", record->count);
}

/* Plays the moves, and refuses one that could not have been made. */
static bool check_moves(struct call *call, const struct record *record)
{
    struct game game = game_new(&record->geometry, &record->layout);
    const char *fault = NULL;
    size_t played = 0;
    for (bool alive = true; !fault && played < record->count; played++) {
        const struct cell at = record->moves[played];
        if (!alive || (played && !game.covered))
            fault = alive ? "comes after the game was won" : "comes after the game was lost";
        else if (at.row >= game.layout.rows || at.col >= game.layout.cols)
            fault = "is off the board";
        else if (grid_row(&game.shown.clues, at.row)[at.col] != MINE_UNKNOWN)
            fault = "is a cell that was open already, as are all around a 0";
        else
            alive = game_open(&game, at);
    }
    game_free(&game);
    return !fault ||
           problem_at(&call->problem, MOVES,
                      "move %zu, [%zu, %zu], %s. A move is [row, col], counted from 0.", played,
                      record->moves[played - 1].row, record->moves[played - 1].col, fault);
}

static bool read_record(struct call *call, struct record *record)
{
    if (!board_read_geometry(call, MINE_MINESWEEPER, &record->geometry) ||
        !read_moves(call, record)) {
        call_release_body(call);
        return false;
    }
    if (!mine_request_read_picture(call, &record->geometry, &record->layout))
        return false;
    if (!record->layout.cells)
        return problem_at(&call->problem, (struct place){.field = "picture"},
                          "is missing. Give the game's layout, as rows of * and .");
    if (!geometry_has_safe_clues(&record->geometry))
        return problem_at(&call->problem, (struct place){.field = "rule"},
                          "must be minesweeper, hex or knight, under which a safe cell shows its "
                          "clue.");
    return board_check_geometry(call, &record->geometry, record->layout.rows) &&
           check_moves(call, record);
}

static bool needs_no_guess(const struct record *record)
{
    struct game game = game_new(&record->geometry, &record->layout);
    const bool alive = game_open(&game, record->moves[0]);
    if (alive)
        game_open_certain(&game);
    game_free(&game);
    return alive && !game.covered;
}

/* Games keep the first cell safe. */
static void put_move(struct buffer *out, const struct position *position, struct cell at,
                     bool is_first)
{
    double safety = is_first, safest = is_first;
    for (size_t i = 0; !is_first && i < position->count; i++) {
        if (position->cells[i].row == at.row && position->cells[i].col == at.col)
            safety = position->safety[i];
        safest = fmax(safest, position->safety[i]);
    }
    json_open_object(out, NULL);
    json_put_size(out, "row", at.row);
    json_put_size(out, "col", at.col);
    json_put_share(out, "safety", safety);
    json_put_share(out, "safest", safest);
    json_put_cell(out, "best", position->count ? guess_best(position).at : at);
    json_close_object(out);
}

static bool review(struct call *call, const struct record *record)
{
    struct buffer *out = &call->answer;
    call_name_method(call, "review");
    json_put_bool(out, "no_guess", needs_no_guess(record));
    json_open_array(out, "moves");
    struct game game = game_new(&record->geometry, &record->layout);
    struct position position;
    bool alive = true;
    size_t played = 0;
    for (; played < record->count && game_position(&game, &call->context.budget, &position);
         played++) {
        put_move(out, &position, record->moves[played], !played);
        position_free(&position);
        alive = game_open(&game, record->moves[played]);
        progress_add(call->context.progress, 1 / (double)record->count);
    }
    json_close_array(out);
    json_put_text(out, "outcome", !alive ? "lost" : game.covered ? "open" : "won");
    json_put_grid(out, "grid", &game.shown.clues, CLUE_SYMBOLS);
    game_free(&game);
    return played == record->count ||
           problem_set(&call->problem, PROBLEM_MEMORY_LIMIT,
                       "Before move %zu, the clues tie together too wide an area to count its "
                       "layouts. The moves before it can be reviewed.",
                       played + 1);
}

bool answer_review(struct call *call)
{
    struct record record = {0};
    const bool answered =
        read_record(call, &record) && (subject_is_only_read(call) || review(call, &record));
    grid_free(&record.layout);
    free(record.moves);
    return answered;
}
