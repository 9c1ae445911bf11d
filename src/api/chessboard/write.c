#include "api/chessboard/write.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/chessboard/blocked.h"
#include "api/chessboard/interval.h"
#include "api/chessboard/people.h"

/* As 4.25000000000e-1. GMP prints any exponent, though with two digits at least. */
static void put_value(struct buffer *out, const char *name, struct wide value)
{
    mpf_t number;
    mpf_init_set_d(number, value.mantissa);
    (value.exponent < 0 ? mpf_div_2exp : mpf_mul_2exp)(number, number,
                                                       (mp_bitcnt_t)labs(value.exponent));
    char text[48];
    gmp_snprintf(text, sizeof text, "%.11Fe", number);
    char *exponent = strchr(text, 'e') + 1;
    snprintf(exponent, sizeof text - (size_t)(exponent - text), "%+ld", strtol(exponent, NULL, 10));
    json_put_text(out, name, text);
    mpf_clear(number);
}

static void put_counts(struct buffer *out, const struct rook_request *request,
                       const struct rook_answer *answer)
{
    const bool is_list = request->rooks == ROOKS_ALL;
    if (is_list)
        json_open_array(out, request->real ? "values" : "rook_numbers");
    for (size_t i = 0; i < answer->size; i++) {
        if (request->real)
            put_value(out, is_list ? NULL : "value", answer->values[i]);
        else
            json_put_count(out, is_list ? NULL : "count", answer->counts[i]);
    }
    if (is_list)
        json_close_array(out);
}

static void put_placement(struct buffer *out, const char *name, const struct input *input,
                          const struct cell *cells, size_t k)
{
    json_open_array(out, name);
    for (size_t i = 0; i < k && cells[i].row != NO_ROW; i++)
        people_put_piece(out, input, cells[i]);
    json_close_array(out);
}

static void put_placements(struct buffer *out, const char *name, const struct input *input,
                           struct placements all, size_t k)
{
    json_open_array(out, name);
    for (size_t i = 0; i < all.count; i++)
        put_placement(out, NULL, input, all.cells + i * k, k);
    json_close_array(out);
}

static void put_lines(struct buffer *out, const char *name, const bool *is_chosen, size_t lines)
{
    json_open_array(out, name);
    for (size_t line = 0; line < lines; line++)
        if (is_chosen[line])
            json_put_size(out, NULL, line);
    json_close_array(out);
}

/* A cover has as many lines as the most pieces that fit. There is none under capacities. */
static bool may_be_blocked(const struct call *call, const struct matrix *board,
                           const struct rook_answer *answer)
{
    size_t fit = 0;
    for (size_t line = 0; answer->cover && line < board->rows + board->cols; line++)
        fit += answer->cover[line];
    return call->fields.k.is_word && call->fields.k.number == K_FULL &&
           fit < min_size(board->rows, board->cols);
}

void chessboard_write(struct call *call, const struct input *input,
                      const struct rook_request *request, const struct rook_answer *answer,
                      double tolerance)
{
    struct buffer *out = &call->answer;
    const struct matrix *board = &input->cells;
    if (request->count)
        put_counts(out, request, answer);
    if (request->estimate)
        interval_put(out, "estimate", answer->estimate, tolerance);
    if (request->example && answer->example.count)
        put_placement(out, "placement", input, answer->example.cells, answer->k);
    else if (request->example)
        json_put_null(out, "placement");
    if (request->cover) {
        json_open_object(out, "cover");
        put_lines(out, "rows", answer->cover, board->rows);
        put_lines(out, "cols", answer->cover + board->rows, board->cols);
        json_close_object(out);
    }
    if (call->fields.explain.on && may_be_blocked(call, board, answer))
        blocked_put(call, input, request->capacity);
    if (request->probabilities && answer->probabilities)
        json_put_shares(out, "probabilities", answer->probabilities, board->rows, board->cols);
    else if (request->probabilities)
        json_put_null(out, "probabilities");
    if (call->fields.samples.given)
        put_placements(out, "samples", input, answer->samples, answer->k);
    if (call->fields.list.given)
        put_placements(out, "solutions", input, answer->list, answer->k);
}
