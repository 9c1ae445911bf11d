/* A flow gives the most pieces that fit, an example and a list. A decision diagram gives the count
 * and the probabilities. Draws come from the diagram or by rejection, whichever is quicker. */
#include "rook/capacity/capacity.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "rook/capacity/flow.h"
#include "rook/list.h"

/* The most that tuning the sampler may take, and of the budget's seconds, what a diagram may take
 * in the hope of drawing sooner. */
#define TUNING_SECONDS 0.3
#define HOPE_FRACTION 0.25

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

struct seating seating_new(struct board board, const uint32_t *given, size_t source_rows)
{
    struct seating seating = {
        board, capacities_of(&board, given, source_rows),
        .sequence = sequence_new(&board, board.rows, sequence_order(&board, NO_START))};
    for (size_t line = 0; line < board.rows + board.cols; line++)
        *(line < board.rows ? &seating.row_seats : &seating.col_seats) += seating.capacity[line];
    return seating;
}

void seating_free(struct seating *seating)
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

static bool try_diagram(const struct capacity_inquiry *inquiry, double seconds, double bytes,
                        struct rook_answer *answer)
{
    const struct seating *sides = inquiry->sides;
    const struct seating *seating = &sides[log_states(&sides[1]) < log_states(&sides[0])];
    const struct diagram_rule rule = seating_rule(seating);
    struct rook_diagram diagram = rook_diagram_new(&rule, seconds, bytes);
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

/* The sampler does far better with the side of the smaller capacities as its rows. */
static void draw(const struct capacity_inquiry *inquiry, struct rook_answer *answer)
{
    const struct seating *sides = inquiry->sides;
    const struct seating *seating =
        &sides[sides->row_seats * sides->board.cols > sides->col_seats * sides->board.rows];
    const struct context *context = inquiry->context;
    const double budget = context->budget.seconds;
    struct seating_sampler sampler = {.seconds = INFINITY};
    if (answer->k && seating_sampler_bytes(seating) < (double)context->budget.bytes / 2)
        sampler = seating_sampler_new(seating, context->seed, fmin(TUNING_SECONDS, budget / 10));
    answer->seconds = sampler.seconds * (double)inquiry->request->samples;
    if (!try_diagram(inquiry, fmin(answer->seconds / 4, HOPE_FRACTION * budget),
                     (double)context->budget.bytes / 3, answer)) {
        strcpy(answer->method, "rejection");
        answer->outcome = answer->seconds <= MOST_BUDGETS * budget ? ROOK_ANSWERED : ROOK_TOO_SLOW;
        if (answer->outcome == ROOK_ANSWERED)
            answer->samples = seating_draw(&sampler, inquiry->request->samples, context);
        placements_restore(&seating->board, &answer->samples, answer->k);
    }
    seating_sampler_free(&sampler);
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
    const struct budget *budget = &inquiry->context->budget;
    const bool any_size = request->rooks == ROOKS_ANY;
    for (struct seating *side = inquiry->sides; side < inquiry->sides + 2; side++) {
        side->lo = any_size ? 0 : answer->k;
        side->hi = answer->k;
    }
    answer->declined = request->count           ? ASK_COUNT
                       : request->probabilities ? ASK_MARGINALS
                                                : ASK_DRAWS;
    answer->seconds = answer->bytes = INFINITY;
    if (request->count || request->probabilities)
        try_diagram(inquiry, budget->seconds, DIAGRAM_FRACTION * (double)budget->bytes, answer);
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
    sides[0] = seating_new(open_board(matrix, request->capacity), request->capacity, matrix->rows);
    sides[1] = seating_new(board_transposed(&sides->board), request->capacity, matrix->rows);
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
