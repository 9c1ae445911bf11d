#include "api/chessboard/request.h"

#include "api/chessboard/capacity.h"
#include "api/chessboard/people.h"
#include "api/value.h"
#include "base/alloc.h"

#define BOARD_SYMBOLS ".###############"

/* A list of cells is shown as rows up to this area. */
#define LARGEST_DRAWN ((size_t)1 << 22)

static bool settle_k(struct call *call, const struct input *input, struct value *k)
{
    *k = call->fields.k;
    if (input->has_k && k->given && (k->is_word || k->number != input->k))
        return problem_at(&call->problem, (struct place){.field = "k"},
                          "differs from the contest header, which says %zu. Leave one out.",
                          input->k);
    if (input->has_k)
        *k = (struct value){.given = true, .number = input->k};
    return true;
}

static void put_weight(struct buffer *out, const struct matrix *board, size_t entry)
{
    const int64_t weight = board->entries[entry].weight;
    if (board->is_real)
        json_put_real(out, NULL, (union real_weight){.bits = weight}.number);
    else
        json_put_integer(out, NULL, weight);
}

static void put_cells(struct buffer *out, const struct matrix *board)
{
    json_put_size(out, "n", board->rows);
    json_put_size(out, "m", board->cols);
    json_open_array(out, "cells");
    for (size_t i = 0; i < board->count; i++) {
        json_open_array(out, NULL);
        json_put_size(out, NULL, board->entries[i].row);
        json_put_size(out, NULL, board->entries[i].col);
        if (board->weighted)
            put_weight(out, board, i);
        json_close_array(out);
    }
    json_close_array(out);
}

static void put_weights(struct buffer *out, const struct matrix *board)
{
    const struct entry *next = board->entries, *end = next + board->count;
    json_open_array(out, "board");
    for (size_t row = 0; row < board->rows; row++) {
        json_open_array(out, NULL);
        for (size_t col = 0; col < board->cols; col++) {
            if (next < end && next->row == row && next->col == col)
                put_weight(out, board, (size_t)(next++ - board->entries));
            else
                json_put_size(out, NULL, 0);
        }
        json_close_array(out);
    }
    json_close_array(out);
}

static void put_board(struct buffer *out, const struct matrix *board)
{
    if (board->grid.cells) {
        json_put_grid(out, "board", &board->grid, BOARD_SYMBOLS);
    } else if (board->rows * board->cols > LARGEST_DRAWN) {
        put_cells(out, board);
    } else if (board->weighted) {
        put_weights(out, board);
    } else {
        struct grid grid = grid_new(board->rows, board->cols);
        for (size_t i = 0; i < board->count; i++)
            grid_row(&grid, board->entries[i].row)[board->entries[i].col] = 1;
        json_put_grid(out, "board", &grid, BOARD_SYMBOLS);
        grid_free(&grid);
    }
}

static void put_capacity(struct buffer *out, const char *name, const uint32_t *capacity,
                         size_t lines)
{
    json_open_array(out, name);
    for (size_t line = 0; line < lines; line++)
        json_put_size(out, NULL, capacity[line]);
    json_close_array(out);
}

/* Shows all that says what the problem is, in the form of a request. */
static void echo(struct call *call, const struct chessboard_request *request)
{
    const struct fields *fields = &call->fields;
    const struct matrix *board = &request->input.cells;
    struct buffer *out = &call->answer;
    json_open_object(out, "read");
    put_board(out, board);
    if (request->k.given)
        value_put(out, "k", &request->k);
    if (fields->real.on || fields->weighted.on)
        json_put_bool(out, fields->real.on ? "real" : "weighted", true);
    if (fields->min_cycle.given)
        value_put(out, "min_cycle", &fields->min_cycle);
    if (request->capacity && fields->row_capacity.given)
        put_capacity(out, "row_capacity", request->capacity, board->rows);
    if (request->capacity && fields->col_capacity.given)
        put_capacity(out, "col_capacity", request->capacity + board->rows, board->cols);
    subject_echo_names(call, &request->input);
    json_close_object(out);
}

bool chessboard_request_read(struct call *call, struct chessboard_request *request)
{
    const struct fields *fields = &call->fields;
    struct alphabet alphabet =
        fields->real.on ? alphabet_of_reals() : alphabet_of_board(fields->weighted.on);
    struct reader reader;
    const bool read = subject_start(call, &alphabet, &reader) &&
                      people_read_board(call, &reader, &request->contest) &&
                      capacity_read(call, &reader.input.cells, &request->capacity) &&
                      settle_k(call, &reader.input, &request->k);
    call_release_body(call);
    request->input = reader.input;
    if (read && subject_is_echoed(call))
        echo(call, request);
    return read;
}

void chessboard_request_free(struct chessboard_request *request)
{
    input_free(&request->input);
    contest_free(&request->contest);
    free(request->capacity);
}
