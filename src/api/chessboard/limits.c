#include "api/chessboard/limits.h"

#include <math.h>

#include "api/chessboard/interval.h"

#define ESTIMATE SETTING("estimate", "true")
#define NO_COUNT SETTING("count", "false")

static const char *const work_names[ROOK_GOALS] = {
    [ASK_COUNT] = "This count",
    [ASK_VALUES] = "This value",
    [ASK_MARGINALS] = "Finding these probabilities",
    [ASK_DRAWS] = "Drawing these samples exactly",
    [ASK_ESTIMATE] = "This approximate count",
};

/* A cheaper question than the goal. */
static const char *advice_for(const struct matrix *board, const struct rook_request *request,
                              enum rook_goal goal)
{
    if (goal == ASK_MARGINALS)
        return "With " ESTIMATE " the probabilities may be approximate, on far larger boards.";
    if (goal == ASK_DRAWS)
        return "Ask for fewer samples. " SETTING("list", "1") " gives a placement on any board, "
                                                              "though not by chance.";
    if (goal == ASK_ESTIMATE)
        return "A larger tolerance is quicker.";
    if (request->estimate)
        return "With " NO_COUNT " the rest is answered without the exact count.";
    if (matrix_find_negative(board))
        return "One k near 0 is easier. With " NO_COUNT " the rest is answered without the count.";
    return request->rooks == ROOKS_ALL
               ? "One k is quicker than all, and with " ESTIMATE " it is found within 1% on far "
                 "larger boards. With " NO_COUNT " the rest is answered without the counts."
               : "With " ESTIMATE " it is found within 1% on far larger boards. With " NO_COUNT
                 " the rest is answered without the count.";
}

bool limits_refuse(struct call *call, const struct matrix *board,
                   const struct rook_request *request, const struct rook_answer *answer)
{
    if (call->form != ANSWER_TEXT)
        call_advise(call, advice_for(board, request, answer->declined));
    const char *work = work_names[answer->declined];
    if (answer->outcome == ROOK_TOO_LARGE)
        return call_refuse_memory(call, work, answer->bytes);
    if (answer->outcome != ROOK_TOO_VAGUE)
        return isfinite(answer->seconds)
                   ? call_refuse_time(call, work, answer->seconds)
                   : problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                                 "%s is beyond every method within the time limit.", work);
    call_advise(call, "");
    const double reached = interval_tolerance_for(answer->estimate.error);
    if (reached < 1)
        return problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                           "The estimate cannot reach this tolerance within the time limit. It "
                           "can reach " SETTING("tolerance", "%.2g") ".",
                           reached);
    return problem_set(&call->problem, PROBLEM_TIME_LIMIT,
                       "Independent runs of the estimate disagree, so no tolerance can be trusted "
                       "within the time limit.");
}

void limits_advise(struct call *call, const struct matrix *board,
                   const struct rook_request *request)
{
    call_advise(call, request->count           ? advice_for(board, request, ASK_COUNT)
                      : request->estimate      ? advice_for(board, request, ASK_ESTIMATE)
                      : request->probabilities ? advice_for(board, request, ASK_MARGINALS)
                      : request->samples       ? advice_for(board, request, ASK_DRAWS)
                                               : "");
}
