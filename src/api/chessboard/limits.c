#include "api/chessboard/limits.h"

#include <float.h>
#include <math.h>

#include "api/chessboard/interval.h"
#include "base/alloc.h"
#include "base/numbers.h"

#define NO_COUNT FIX("Leave out the count", SETTING("count", "false"))
#define LIST_ONE FIX("List one instead", SETTING("samples", "0") SETTING("list", "1"))
#define FEWER_SAMPLES FIX("Draw %zu", SETTING("samples", "%zu"))
#define SHORTER_LIST FIX("List %.0f", SETTING("list", "%.0f"))
#define MAYBE_SAMPLES FIX("", SETTING("samples", "100"))

/* The budget for finding the size of a very long list. */
#define SIZING_SECONDS 0.2

/* No sampling comes this close, so such an error is rounding. */
#define ROUNDING_ERROR 1e-8

/* A listed piece, as a cell and as JSON. */
enum { PIECE_BYTES = sizeof(struct cell) + sizeof "{\"row\":0,\"col\":0}" };

/* The longest sides of a dense board whose estimate reaches 1% and 5% within the default limits. */
enum { SIDE_FOR_1_PERCENT = 300, SIDE_FOR_5_PERCENT = 1500 };

static const char *const work_names[] = {
    [ASK_COUNT] = "This count",
    [ASK_VALUES] = "This value",
    [ASK_MARGINALS] = "Finding these probabilities",
    [ASK_DRAWS] = "Drawing these samples exactly",
    [ASK_ESTIMATE] = "This approximate count",
    [ASK_LIST] = "This list",
};

/* Whether the planner would take it on. With no patience, it declines once it has planned. */
static bool is_in_reach(const struct call *call, const struct matrix *board,
                        struct rook_request request)
{
    const struct context context = {call->context.budget, call->context.seed, .patience = DBL_MIN};
    struct rook_answer answer = rook_solve(board, &request, &context);
    const bool is_taken = answer.outcome == ROOK_IMPATIENT || answer.outcome == ROOK_ANSWERED;
    rook_answer_free(&answer);
    return is_taken;
}

/* To a power of 10. */
static double round_down(double number)
{
    return pow(10, floor(log10(number)));
}

static bool has_rule(const struct rook_request *request)
{
    return request->capacity || request->min_cycle;
}

/* Without weights, and about half full or more; or 15% full, if it is small. */
static bool is_dense(const struct matrix *board)
{
    size_t cells = board->count;
    for (size_t row = 0; board->grid.cells && row < board->rows; row++)
        for (size_t col = 0; col < board->cols; col++)
            cells += grid_row(&board->grid, row)[col];
    return !board->weighted && 100 * cells >= (max_size(board->rows, board->cols) > 100 ? 45 : 15) *
                                                  board->rows * board->cols;
}

static void advise_estimate(struct buffer *out, const struct call *call, const struct matrix *board,
                            const struct rook_request *request)
{
    const size_t side = max_size(board->rows, board->cols);
    const bool is_all = request->rooks == ROOKS_ALL;
    const bool is_sure = side <= SIDE_FOR_5_PERCENT && is_dense(board);
    buffer_add(out, is_all ? "One k is quicker than all. With " : "With ");
    buffer_add(out, !is_sure ? FIX("", "")
                    : is_all ? FIX("Estimate the count of the most pieces", SETTING("k", "max"))
                             : FIX("Estimate it", ""));
    buffer_add(out, SETTING("estimate", "true"));
    buffer_add(out, call->fields.count.on ? SETTING("count", "false") : "");
    buffer_add(out, is_sure && side > SIDE_FOR_1_PERCENT ? SETTING("tolerance", "0.05") : "");
    buffer_add(out, is_sure ? " the answer is approximate, and quick. "
                            : " the answer is approximate, and may be in reach. ");
}

static void advise_count(struct buffer *out, const struct call *call, const struct matrix *board,
                         const struct rook_request *request)
{
    if (has_rule(request))
        buffer_add(out, "Draws, such as " MAYBE_SAMPLES
                        ", need no count, and reach far larger boards. ");
    else if (matrix_find_negative(board))
        buffer_add(out, "One k near 0 is easier. ");
    else if (!request->estimate)
        advise_estimate(out, call, board, request);
    if (request->estimate || request->example || request->cover || request->list ||
        request->samples || (request->probabilities && !has_rule(request)))
        buffer_add(out, "With " NO_COUNT " the rest is answered without the exact count. ");
}

static void advise_probabilities(struct buffer *out, const struct call *call,
                                 const struct matrix *board, const struct rook_request *request)
{
    const double squares = (double)board->rows * (double)board->cols;
    const bool is_too_large = squares * sizeof(double) > (double)call->context.budget.bytes / 2;
    if (is_too_large)
        buffer_printf(out, "The answer alone has %zu by %zu numbers. ", board->rows, board->cols);
    if (is_too_large || has_rule(request))
        buffer_add(out, "Leave out probabilities, and ask for " MAYBE_SAMPLES
                        ": each cell is in as many of them as its probability says, on average. ");
    else if (request->estimate)
        buffer_add(out, "A larger tolerance is quicker. ");
    else
        advise_estimate(out, call, board, request);
}

/* `excess` is how many times a limit the samples would take, or NAN before the solve. */
static void advise_draws(struct buffer *out, const struct call *call, const struct matrix *board,
                         const struct rook_request *request, double excess)
{
    struct rook_request fewer = *request;
    fewer.samples = excess > 1 ? (size_t)round_down((double)request->samples / excess / 8) : 0;
    if (fewer.samples && (has_rule(request) || is_in_reach(call, board, fewer))) {
        buffer_printf(out, "Ask for fewer samples, such as " FEWER_SAMPLES ". ", fewer.samples,
                      fewer.samples);
        return;
    }
    buffer_add(out, isnan(excess) && request->samples > 1 ? "Fewer samples may be quicker. " : "");
    if (!isnan(excess) || !request->min_cycle)
        buffer_add(out, "With " LIST_ONE " there is a placement, though not by chance. ");
}

static void advise(struct call *call, const struct matrix *board,
                   const struct rook_request *request, enum rook_goal goal, double excess)
{
    struct buffer out = {0};
    if (goal <= ASK_VALUES)
        advise_count(&out, call, board, request);
    else if (goal == ASK_DRAWS)
        advise_draws(&out, call, board, request, excess);
    else if (goal == ASK_LIST)
        buffer_add(&out, request->list > 1 ? "A shorter list is quicker. " : "");
    else if (request->probabilities)
        advise_probabilities(&out, call, board, request);
    else
        buffer_add(&out, "A larger tolerance is quicker. ");
    if (out.size)
        out.bytes[out.size - 1] = '\0';
    call_advise(call, buffer_span(&out).at);
    buffer_free(&out);
}

static bool refuse_estimate(struct call *call, const struct rook_request *request, double error)
{
    const double reached = interval_tolerance_for(error);
    call_advise(call, "");
    if (error < ROUNDING_ERROR || request->tolerance < DBL_EPSILON)
        problem_at(&call->problem, (struct place){.field = "tolerance"},
                   "is finer than the rounding of an estimate, which is made in floating point.");
    else if (reached < 1)
        problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                    "The estimate cannot reach this tolerance within the time limit.");
    else
        problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                    "Independent runs of the estimate disagree, so no tolerance can be trusted "
                    "within the time limit.");
    if (reached < 1)
        problem_add(&call->problem, "It can reach " SETTING("tolerance", "%.2g") ".", reached);
    return false;
}

bool limits_refuse(struct call *call, const struct matrix *board,
                   const struct rook_request *request, const struct rook_answer *answer)
{
    const struct budget *budget = &call->context.budget;
    if (answer->outcome == ROOK_TOO_VAGUE)
        return refuse_estimate(call, request, answer->estimate.error);
    const bool is_memory = answer->outcome == ROOK_TOO_LARGE;
    if (call->form != ANSWER_TEXT && answer->outcome != ROOK_IMPATIENT)
        advise(call, board, request, answer->declined,
               fmax(answer->seconds / budget->seconds,
                    is_memory ? answer->bytes / (double)budget->bytes : 0));
    const char *work = work_names[answer->declined];
    if (isfinite(is_memory ? answer->bytes : answer->seconds))
        return is_memory ? call_refuse_memory(call, work, answer->bytes)
                         : call_refuse_time(call, work, answer->seconds);
    if (is_memory)
        return problem_set(&call->problem, PROBLEM_MEMORY_LIMIT,
                           "%s needs a table that is past the memory limit of %zu MB.", work,
                           budget->bytes / MEGABYTE);
    if (answer->declined == ASK_LIST)
        return problem_set(
            &call->problem, PROBLEM_TIME_LIMIT,
            "The search found too few placements that meet min_cycle within the time limit. There "
            "may be no more, or none, but the group is too large to be sure.");
    return problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                       "%s is beyond every method within the time limit.", work);
}

/* The bytes of the list, if it has as many placements as the board seems to. A board that cannot
 * even be estimated has more than any list. */
static double list_bytes(const struct call *call, const struct matrix *board,
                         const struct rook_request *request)
{
    struct matrix cells = {board->rows, board->cols, board->grid,
                           alloc_array(board->count, sizeof(struct entry)), .count = board->count};
    for (size_t i = 0; i < board->count; i++)
        cells.entries[i] = (struct entry){board->entries[i].row, board->entries[i].col, 1};
    const struct rook_request size = {request->rooks,
                                      request->k,
                                      .count = has_rule(request),
                                      .estimate = !has_rule(request),
                                      .tolerance = 0.5,
                                      .capacity = request->capacity,
                                      .min_cycle = request->min_cycle,
                                      .own_col = request->own_col};
    struct context context = {.budget = call->context.budget};
    context.budget.seconds = fmin(SIZING_SECONDS, context.budget.seconds);
    struct rook_answer answer = rook_solve(&cells, &size, &context);
    const double placements = answer.outcome != ROOK_ANSWERED ? INFINITY
                              : size.count                    ? exp(log_of(answer.counts[0]))
                                                              : exp(answer.estimate.log_value);
    const double bytes = fmin(placements, (double)request->list) * (double)answer.k * PIECE_BYTES;
    rook_answer_free(&answer);
    free(cells.entries);
    return bytes;
}

bool limits_admit(struct call *call, const struct matrix *board, const struct rook_request *request)
{
    const double limit = (double)call->context.budget.bytes,
                 each = (double)request->k * PIECE_BYTES;
    const double bytes =
        (double)request->list * each > limit ? list_bytes(call, board, request) : 0;
    if (bytes > limit) {
        const double fit = fmin(1000, round_down(limit / each / 8));
        call_refuse_memory(call, work_names[ASK_LIST], bytes);
        return fit >= 1 &&
               problem_add(&call->problem, "Ask for fewer, such as " SHORTER_LIST ".", fit, fit);
    }
    advise(call, board, request,
           request->probabilities && !(request->estimate && request->count) ? ASK_MARGINALS
           : request->count                                                 ? ASK_COUNT
           : request->estimate                                              ? ASK_ESTIMATE
           : request->samples                                               ? ASK_DRAWS
                                                                            : ASK_LIST,
           NAN);
    return true;
}
