/* A flow gives the most pieces that fit, an example and a list. A decision diagram gives the count
 * and the probabilities. Draws come from the diagram or by rejection, whichever is quicker. */
#include "rook/capacity/capacity.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "rook/capacity/flow.h"
#include "rook/list.h"

/* The first turn of the methods that can draw, the growth from one to the next, and the last as a
 * fraction of the budget. */
#define FIRST_TURN_SECONDS 0.002
#define TURN_GROWTH 6
#define LAST_TURN_FRACTION 0.15

/* Draws are begun if they seem to need at most so many budgets. */
enum { MOST_BUDGETS = 10 };

struct capacity_inquiry {
    const struct matrix *matrix;
    const struct rook_request *request;
    const struct context *context;
    struct seating sides[2]; /* the board, and its transpose */
};

/* A tidy board, without the lines that take nothing. Its source is the matrix. */
static struct board open_board(const struct matrix *matrix, const uint32_t *given)
{
    struct board whole = board_from_matrix(matrix);
    const size_t lines = whole.rows + whole.cols;
    uint32_t *capacity = capacities_of(&whole, given, matrix->rows);
    bool *is_open = alloc_array(lines, sizeof *is_open);
    for (size_t line = 0; line < lines; line++)
        is_open[line] = capacity[line];
    struct board board = board_within(&whole, is_open);
    memcpy(board.origin, whole.origin, lines * sizeof *board.origin);
    board.turned = whole.turned;
    board_tidy(&board);
    free(is_open);
    free(capacity);
    board_free(&whole);
    return board;
}

/* Takes over the board. Its range of k is yet to be set. */
static struct seating seating_new(const struct capacity_inquiry *inquiry, struct board board)
{
    struct seating seating = {
        board, capacities_of(&board, inquiry->request->capacity, inquiry->matrix->rows),
        .sequence = sequence_new(&board, board.rows, sequence_order(&board, NO_START))};
    for (size_t line = 0; line < board.rows + board.cols; line++)
        *(line < board.rows ? &seating.row_seats : &seating.col_seats) += seating.capacity[line];
    return seating;
}

static void seating_free(struct seating *seating)
{
    sequence_free(&seating->sequence);
    free(seating->capacity);
    board_free(&seating->board);
}

/* The logarithm of the ways in which the columns can have room left. */
static double log_states(const struct seating *seating)
{
    double sum = 0;
    for (size_t col = 0; col < seating->board.cols; col++) {
        const size_t capacity = seating->capacity[seating->board.rows + col];
        sum += capacity < seating->board.col_cells[col] ? log1p((double)capacity) : 0;
    }
    return sum;
}

static bool try_diagram(const struct capacity_inquiry *inquiry, double seconds,
                        struct rook_answer *answer)
{
    const struct seating *sides = inquiry->sides;
    const struct seating *seating = &sides[log_states(&sides[1]) < log_states(&sides[0])];
    const struct diagram_rule rule = seating_rule(seating);
    struct rook_diagram diagram =
        rook_diagram_new(&rule, seconds, DIAGRAM_FRACTION * (double)inquiry->context->budget.bytes);
    answer->outcome = diagram.outcome;
    strcpy(answer->method, "diagram");
    if (diagram.outcome == ROOK_ANSWERED) {
        rook_diagram_answer(&diagram, inquiry->matrix, inquiry->request, inquiry->context->seed,
                            answer);
        placements_restore(&seating->board, &answer->samples, answer->k);
    }
    rook_diagram_free(&diagram);
    free((void *)rule.context);
    return answer->outcome == ROOK_ANSWERED;
}

/* Draws if that seems to take at most `most` seconds. The answer keeps the least such estimate. */
static bool try_sampler(const struct capacity_inquiry *inquiry, const struct seating *seating,
                        double seconds, double most, struct rook_answer *answer)
{
    const struct context *context = inquiry->context;
    if (seating_sampler_bytes(seating) > DIAGRAM_FRACTION * (double)context->budget.bytes)
        return false;
    struct seating_sampler sampler = seating_sampler_new(seating, context->seed, seconds);
    const double needed = sampler.seconds * (double)inquiry->request->samples;
    answer->seconds = fmin(answer->seconds, needed);
    if (needed <= most) {
        answer->outcome = ROOK_ANSWERED;
        strcpy(answer->method, "rejection");
        answer->samples = seating_draw(&sampler, inquiry->request->samples, context);
        placements_restore(&seating->board, &answer->samples, answer->k);
    }
    seating_sampler_free(&sampler);
    return needed <= most;
}

/* The diagram and the samplers of both sides take turns, with ever more time, until one is quick.
 */
static void draw(const struct capacity_inquiry *inquiry, struct rook_answer *answer)
{
    const double budget = inquiry->context->budget.seconds, last = LAST_TURN_FRACTION * budget;
    const struct seating *best = NULL;
    double seconds = 0;
    for (double turn = FIRST_TURN_SECONDS; seconds < last; turn *= TURN_GROWTH) {
        seconds = fmin(turn, last);
        if (answer->outcome != ROOK_TOO_LARGE && try_diagram(inquiry, seconds, answer))
            return;
        answer->seconds = INFINITY;
        for (size_t i = 0; i < 2; i++) {
            const struct seating *side =
                &inquiry->sides[i ^ (inquiry->sides->board.rows < inquiry->sides->board.cols)];
            const double before = answer->seconds;
            if (try_sampler(inquiry, side, seconds / 4, TURN_GROWTH * seconds, answer))
                return;
            best = answer->seconds < before ? side : best;
        }
    }
    if (!best || answer->seconds > MOST_BUDGETS * budget ||
        !try_sampler(inquiry, best, seconds / 4, MOST_BUDGETS * budget, answer))
        answer->outcome = ROOK_TOO_SLOW;
}

/* Changes the flow. */
static struct placements list(struct flow *flow, size_t k, size_t most, bool any_size)
{
    struct placements found = {0};
    uint64_t *is_flipped = alloc_zeroed(bits_words(flow->board->cells), sizeof *is_flipped);
    for (size_t room = 0;
         found.count < most && (!found.count || flow_next(flow, is_flipped, any_size));) {
        struct cell *cells = placements_add(&found, &room, k);
        flow_write(flow, cells);
        placement_end(cells, flow->size, k);
    }
    free(is_flipped);
    placements_restore(flow->board, &found, k);
    return found;
}

static void answer_all(struct capacity_inquiry *inquiry, struct flow *flow,
                       struct rook_answer *answer)
{
    const struct rook_request *request = inquiry->request;
    const bool any_size = request->rooks == ROOKS_ANY;
    for (struct seating *side = inquiry->sides; side < inquiry->sides + 2; side++) {
        side->lo = any_size ? 0 : answer->k;
        side->hi = answer->k;
    }
    answer->declined = request->count           ? ASK_COUNT
                       : request->probabilities ? ASK_MARGINALS
                                                : ASK_DRAWS;
    answer->seconds = answer->bytes = INFINITY;
    if (request->count || request->probabilities || (request->samples && !answer->k))
        try_diagram(inquiry, inquiry->context->budget.seconds, answer);
    else if (request->samples)
        draw(inquiry, answer);
    if (answer->outcome != ROOK_ANSWERED)
        return;
    answer->example = list(flow, answer->k, request->example, any_size);
    answer->list = list(flow, answer->k, request->list, any_size);
}

struct rook_answer capacity_solve(const struct matrix *matrix, const struct rook_request *request,
                                  const struct context *context)
{
    struct capacity_inquiry inquiry = {matrix, request, .context = context};
    struct seating *sides = inquiry.sides;
    sides[0] = seating_new(&inquiry, open_board(matrix, request->capacity));
    sides[1] = seating_new(&inquiry, board_transposed(&sides->board));
    const bool is_given = request->rooks == ROOKS_GIVEN;
    struct flow flow = flow_new(&sides->board, sides->capacity, is_given ? request->k : SIZE_MAX);
    struct rook_answer answer = {
        .method = "flow", .k = is_given ? request->k : flow.size, .counts = poly_new(1), .size = 1};
    if (flow.size == answer.k)
        answer_all(&inquiry, &flow, &answer);
    flow_free(&flow);
    seating_free(&sides[0]);
    seating_free(&sides[1]);
    return answer;
}
