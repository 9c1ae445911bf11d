#include "mine/mine.h"

#include "mine/questions/layouts.h"

/* The verdict comes first. If more is asked, that is expected to take this fraction of the work. */
static const double AFTER_VERDICT = 0.75;

static void count_all(const struct mine_puzzle *puzzle, const struct mine_request *request,
                      const struct context *context, struct gauge *gauge,
                      struct mine_answer *answer)
{
    progress_name(context->progress, "count");
    answer->all = layouts_new(puzzle, &answer->solutions, &context->budget, gauge);
    if (!answer->all) {
        answer->status = MINE_TOO_WIDE;
        return;
    }
    mpz_set(answer->count, layouts_count(answer->all));
    if (request->marginals)
        answer->marginals = layouts_marginals(answer->all);
    if (!request->samples) {
        layouts_free(answer->all);
        answer->all = NULL;
    }
}

static void list_some(const struct mine_puzzle *puzzle, const struct mine_request *request,
                      const struct context *context, struct mine_answer *answer)
{
    answer->some = layouts_some(puzzle, &answer->solutions, &context->budget, request->list,
                                request->room + 1);
    mpz_srcptr count = layouts_count(answer->some);
    answer->listed = mpz_cmp_ui(count, request->list) < 0 ? mpz_get_ui(count) : request->list;
    answer->may_list_more = answer->listed < request->list && layouts_were_cut_short(answer->some);
}

struct mine_answer mine_solve(const struct mine_puzzle *puzzle, const struct mine_request *request,
                              const struct context *context)
{
    const bool counts = request->count || request->marginals || request->samples;
    const double later = counts || request->explain ? AFTER_VERDICT : 0;
    struct gauge first = {context->progress, 1 - later}, second = {context->progress, later};
    struct mine_answer answer = {.seed = context->seed};
    mpz_init(answer.count);
    progress_name(context->progress, "search");
    answer.solutions = verdict_find(puzzle, request->explain ? GOAL_FORCED : GOAL_VERDICT, &first);
    gauge_reach(&first, 1, 1);

    const bool has_layout = answer.solutions.verdict != MINE_NONE;
    if (request->explain && !has_layout)
        answer.conflict = verdict_explain_none(puzzle, &second);
    if (counts && has_layout)
        count_all(puzzle, request, context, &second, &answer);
    if (request->list && has_layout && answer.status == MINE_ANSWERED)
        list_some(puzzle, request, context, &answer);
    if (help_is_asked(&request->help) && answer.status == MINE_ANSWERED &&
        !help_find(puzzle, &answer.solutions, &request->help, context, &answer.help))
        answer.status = MINE_TOO_WIDE_TO_HELP;
    return answer;
}

struct grid mine_next_sample(struct mine_answer *answer)
{
    return layouts_draw(answer->all, &answer->seed);
}

struct grid mine_listed(struct mine_answer *answer, size_t place)
{
    return layouts_nth(answer->some, place);
}

void mine_answer_free(struct mine_answer *answer)
{
    solutions_free(&answer->solutions);
    free(answer->conflict.items);
    mpz_clear(answer->count);
    free(answer->marginals);
    help_free(&answer->help);
    layouts_free(answer->all);
    layouts_free(answer->some);
}
