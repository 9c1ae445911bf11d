#include "api/chessboard/answer.h"

#include "api/chessboard/capacity.h"
#include "api/chessboard/cycles.h"
#include "api/chessboard/interval.h"
#include "api/chessboard/limits.h"
#include "api/chessboard/parts.h"
#include "api/chessboard/request.h"
#include "api/chessboard/write.h"

#define DEFAULT_TOLERANCE 0.01

struct priced {
    struct call *call;
    const struct matrix *board;
    const struct rook_request *request;
};

static void suggest_parts(void *listener, double seconds)
{
    const struct priced *priced = listener;
    parts_suggest(priced->call, priced->board, priced->request, seconds);
}

static bool solve(struct call *call, const struct matrix *board, const struct rook_request *request,
                  struct rook_answer *answer)
{
    struct priced priced = {call, board, request};
    struct rook_request heard = *request;
    heard.on_price = suggest_parts;
    heard.listener = &priced;
    *answer = rook_solve(board, &heard, &call->context);
    call_name_method(call, answer->method);
    if (answer->outcome == ROOK_ANSWERED)
        return true;
    limits_refuse(call, board, request, answer);
    if (answer->is_cut_short)
        problem_add(&call->problem, "The search for a plan was cut short, and a longer time limit "
                                    "may find a far better one.");
    if (answer->outcome == ROOK_TOO_SLOW)
        parts_suggest(call, board, request, answer->seconds);
    return false;
}

static double tolerance_of(const struct fields *fields)
{
    return fields->tolerance.given ? fields->tolerance.fraction : DEFAULT_TOLERANCE;
}

/* The first field that asks about chance, or NULL. */
static const char *chance_field(const struct fields *fields)
{
    return fields->probabilities.on ? "probabilities"
           : fields->samples.given  ? "samples"
           : fields->estimate.on    ? "estimate"
                                    : NULL;
}

static bool check_questions(struct call *call, const struct matrix *board, struct value k)
{
    const struct fields *fields = &call->fields;
    const char *chance = chance_field(fields);
    const char *needs_k = fields->example.on ? "example" : fields->list.given ? "list" : chance;
    if (needs_k && !k.given)
        return problem_at(&call->problem, (struct place){.field = needs_k},
                          "a placement needs a number of pieces. Add k, such as " FIX(
                              "Give every row or every column a piece", SETTING("k", "full")) ".");
    const struct entry *negative = chance ? matrix_find_negative(board) : NULL;
    return !negative ||
           problem_at(&call->problem, (struct place){.field = chance},
                      "chance needs weights that are not negative, but row %u, column %u has %lld.",
                      negative->row + 1, negative->col + 1, (long long)negative->weight);
}

static bool answer_board(struct call *call, const struct chessboard_request *given)
{
    const struct input *input = &given->input;
    const struct matrix *board = &input->cells;
    const struct value k = given->k;
    if (!check_questions(call, board, k))
        return false;
    const struct fields *fields = &call->fields;
    const bool is_most = k.is_word && k.number == K_MAX, is_any = k.is_word && k.number == K_ANY;
    const bool has_value = fields->real.on && fields->probabilities.on && !fields->estimate.on;
    struct rook_request request = {
        .rooks = !k.given  ? ROOKS_ALL
                 : is_most ? ROOKS_MOST
                 : is_any  ? ROOKS_ANY
                           : ROOKS_GIVEN,
        .k = k.is_word ? min_size(board->rows, board->cols) : k.number,
        .count = fields->count.given ? fields->count.on
                                     : has_value || (!chance_field(fields) && !fields->list.given),
        .real = fields->real.on,
        .probabilities = fields->probabilities.on,
        .estimate = fields->estimate.on,
        .example = fields->example.on,
        .cover = fields->explain.on,
        .tolerance = interval_error_for(tolerance_of(fields)),
        .samples = fields->samples.number,
        .list = fields->list.number,
    };
    if (!capacity_apply(call, board, given->capacity, k, &request) ||
        !cycles_apply(call, input, k, &request))
        return false;
    if (parts_are_asked(fields))
        return parts_answer(call, board, &request, k.is_word && !is_any);
    if (fields->samples.given || request.estimate)
        call_use_chance(call);
    if (!limits_admit(call, board, &request))
        return false;
    struct rook_answer answer;
    const bool answered = solve(call, board, &request, &answer);
    if (answered && k.is_word && !is_any)
        json_put_size(&call->answer, "k", answer.k);
    if (answered)
        chessboard_write(call, input, &request, &answer, tolerance_of(fields));
    rook_answer_free(&answer);
    return answered;
}

static bool answer_contest(struct call *call, const struct contest *contest)
{
    if (parts_are_asked(&call->fields))
        return parts_answer(call, NULL, NULL, false);
    bool answered = true;
    call_advise(call, "A smaller board, a k near 0, or one with few cells or few holes is easier.");
    for (size_t i = 0; answered && i < contest->count; i++) {
        const struct contest_case *next = &contest->cases[i];
        const struct rook_request request = {ROOKS_GIVEN, next->k, .count = true};
        struct rook_answer answer;
        call_begin_case(call, i, next->line);
        answered = solve(call, &next->cells, &request, &answer);
        if (answered) {
            char *digits = buffer_reserve(&call->answer, mpz_sizeinbase(answer.counts[0], 10) + 2);
            call->answer.size += strlen(mpz_get_str(digits, 10, answer.counts[0]));
            buffer_add(&call->answer, "\n");
        }
        rook_answer_free(&answer);
    }
    return answered;
}

bool answer_chessboard(struct call *call)
{
    struct chessboard_request request = {0};
    bool answered = chessboard_request_read(call, &request);
    if (answered && call->form == ANSWER_TEXT)
        answered = answer_contest(call, &request.contest);
    else if (answered && !subject_is_only_read(call))
        answered = answer_board(call, &request);
    chessboard_request_free(&request);
    return answered;
}
