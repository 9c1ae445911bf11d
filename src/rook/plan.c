#include "rook/plan.h"

#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "rook/matching.h"

/* Runs took from 0.6 to 3 times their estimates. The rest is for a faster machine. */
#define REFUSAL_MARGIN 10

/* Less than it takes to price all methods on a board with several components. */
#define SMALL_SECONDS 0.05

/* Nobody sees the name of a method that is done sooner. */
#define WATCHABLE_SECONDS 1e-3

/* Less than it takes each part to set up its piece of a count. */
#define LEAST_SPREAD_SECONDS 100e-6

/* Stands in until a method has bid. Its plan is never timely, and so never run. */
static const struct method no_bid = {.name = "matching"};

/* These tell at a glance whether they apply. */
static const struct method *const at_sight[] = {&method_subsets, &method_few, &method_nested, NULL};

/* The dearer to price, the later, so as to know what there is to beat. Glynn always applies. */
static const struct method *const general[] = {
    &method_exact,          /* an estimate by counting */
    &method_chain,          /* a formula */
    &method_darts,          /* draws of a few rooks */
    &method_partitions,     /* few rows */
    &method_ryser,          /* dense, k near n */
    &method_glynn,          /* dense, any k */
    &method_glynn_real,     /* the same in floating point */
    &method_factors,        /* weights that factor */
    &method_hessenberg,     /* nearly triangular */
    &method_holes,          /* nearly full */
    &method_planar,         /* tilings */
    &method_kinds,          /* repeated lines */
    &method_branch_ferrers, /* nearly a staircase */
    &method_sweep,          /* sparse */
    &method_hinge,          /* nearly two components */
    &method_branch_ties,    /* nearly planar, or nearly in pieces */
    &method_rejection,      /* draws without a count */
    &method_importance,     /* an estimate by sampling */
    &method_exact,          /* again, with searches */
    &method_each,           /* one k at a time */
    &method_minors,         /* many counts */
    NULL,
};

bool plan_may_ask(const struct method *method, const struct question *question)
{
    const bool has[] = {[ASK_COUNT] = method->count,
                        [ASK_VALUES] = method->values,
                        [ASK_MARGINALS] = method->marginals,
                        [ASK_DRAWS] = method->draw,
                        [ASK_ESTIMATE] = method->estimate};
    return has[question->goal] && (!question->board.marks || method == &method_sweep) &&
           (question->board.is_real ? method->takes_reals
                                    : method->takes_weights || !question->board.weights);
}

double plan_look_seconds(const struct board *board)
{
    return PLAN_SECONDS + PLAN_CELL_SECONDS * (double)board->cells;
}

void plan_cut_short(const struct plan *plan)
{
    if (plan->terms.is_cut_short)
        *plan->terms.is_cut_short = true;
}

bool plan_spend(const struct plan *plan, double seconds)
{
    if (seconds > *plan->terms.allowance) {
        plan_cut_short(plan);
        return false;
    }
    *plan->terms.allowance -= seconds;
    return true;
}

bool plan_is_timely(const struct plan *plan)
{
    return plan->seconds <= REFUSAL_MARGIN * plan->terms.budget.seconds;
}

bool plan_fits(const struct plan *plan)
{
    return plan->bytes <= (double)plan->terms.budget.bytes;
}

static int merit(const struct plan *plan)
{
    return plan_is_timely(plan) ? 1 + plan_fits(plan) : 0;
}

bool plan_is_better(const struct plan *plan, const struct plan *other)
{
    return merit(plan) != merit(other) ? merit(plan) > merit(other)
                                       : plan->seconds <= other->seconds;
}

double plan_time_to_beat(const struct plan *plan)
{
    return plan_fits(plan) ? fmin(plan->terms.to_beat, plan->seconds) : plan->terms.to_beat;
}

/* Whether a plan takes less time than a closer look at its board would. */
static bool is_good_enough(const struct plan *plan)
{
    return plan_is_timely(plan) && plan_fits(plan) &&
           plan->seconds < plan_look_seconds(&plan->question.board);
}

void plan_spread(struct plan *plan)
{
    const double parts = (double)plan->terms.parts,
                 pieces = plan->pieces > 0 ? plan->pieces : parts;
    if (parts < 2 || pieces < 2 || plan->is_spread || plan->seconds < LEAST_SPREAD_SECONDS)
        return;
    plan->seconds *= ceil(pieces / parts) / pieces;
    plan->is_spread = true;
}

void plan_keep_better(struct plan *best, struct plan *bid, bool applies)
{
    if (applies && plan_is_better(bid, best)) {
        plan_free(best);
        *best = *bid;
    } else {
        plan_free(bid);
    }
}

/* Lets the method bid against `best`. Returns whether it applies. */
static bool consider(struct plan *best, const struct method *method)
{
    if (!plan_may_ask(method, &best->question))
        return false;
    struct plan bid = plan_new(best->question, best->terms, method);
    bid.terms.to_beat = plan_time_to_beat(best);
    const bool applies = method->price(&bid);
    if (applies && bid.method->count_part)
        plan_spread(&bid);
    plan_keep_better(best, &bid, applies);
    return applies;
}

/* Stops at a plan that is good enough, and returns whether it did. */
static bool consider_all(struct plan *best, const struct method *const *methods)
{
    for (; *methods; methods++)
        if (consider(best, *methods) && is_good_enough(best))
            return true;
    return false;
}

/* What these two hand on is no harder to count, so where one applies nothing else is tried. But a
 * sampler may still manage a board whose components cannot be counted. Neither applies if all lines
 * are more than half full. */
static bool simplify(struct plan *best)
{
    const struct board *board = &best->question.board;
    if (board_fullness(board).dense == board->rows + board->cols)
        return false;
    const enum rook_goal goal = best->question.goal;
    const bool rounds = best->question.may_round && goal != ASK_COUNT && goal != ASK_ESTIMATE;
    return consider(best, &method_prune) ||
           (consider(best, rounds ? &method_components_real : &method_components) &&
            (goal == ASK_COUNT || best->seconds < SMALL_SECONDS));
}

struct plan plan_new(struct question question, struct terms terms, const struct method *method)
{
    return (struct plan){question, terms, {.threads = terms.budget.threads}, method};
}

struct plan plan_choose(struct question question, struct terms terms)
{
    const bool is_count = question.goal == ASK_COUNT; /* only that can do without the matching */
    question.hi = min_size(question.hi, question.board.rows);
    if (!is_count)
        question.hi = matching_size(&question.board, question.hi);
    if (question.lo > question.hi || !question.hi)
        return plan_new(question, terms, NULL);
    struct plan best = plan_new(question, terms, &no_bid);
    best.seconds = INFINITY;
    if (consider_all(&best, at_sight))
        return best;
    if (is_count)
        best.question.hi = matching_size(&question.board, question.hi);
    if (question.lo > best.question.hi) {
        plan_free(&best);
        return plan_new(question, terms, NULL);
    }
    consider(&best, &method_slack);
    if (!simplify(&best))
        consider_all(&best, general);
    return best;
}

void plan_add_step(struct plan *plan, struct board board, size_t lo, size_t hi)
{
    plan_add_step_for(plan, plan->question.goal, board, lo, hi);
}

void plan_add_step_for(struct plan *plan, enum rook_goal goal, struct board board, size_t lo,
                       size_t hi)
{
    plan_add_step_under(plan, plan->terms, goal, board, lo, hi);
}

struct plan plan_step(const struct plan *plan, struct terms terms, enum rook_goal goal,
                      struct board board, size_t lo, size_t hi)
{
    struct question question = plan->question;
    board_tidy(&board);
    question.board = board;
    question.lo = lo;
    question.hi = hi;
    question.goal = goal;
    question.seed = random_next(&question.seed) + plan->step_count;
    question.seed = random_next(&question.seed);
    terms.parent = plan->method;
    terms.depth++;
    terms.is_in_branch |=
        plan->method == &method_branch_ferrers || plan->method == &method_branch_ties;
    return plan_choose(question, terms);
}

void plan_add_step_under(struct plan *plan, struct terms terms, enum rook_goal goal,
                         struct board board, size_t lo, size_t hi)
{
    const struct plan step = plan_step(plan, terms, goal, board, lo, hi);
    plan->steps[plan->step_count++] = step;
    plan->is_spread |= step.is_spread;
    plan->seconds += step.seconds;
    plan->bytes = fmax(plan->bytes, step.bytes);
}

/* No name is part of another. */
void plan_name_methods(const struct plan *plan, char *names, size_t size)
{
    const char *name = plan->method ? plan->method->name : no_bid.name;
    size_t used = strlen(names), length = strlen(name);
    const bool is_idle = plan->terms.parent && !plan->method;
    if (!is_idle && !strstr(names, name) && used + length + 2 <= size) {
        if (used)
            names[used++] = '+';
        memcpy(names + used, name, length + 1);
    }
    for (size_t i = 0; i < plan->step_count; i++)
        plan_name_methods(&plan->steps[i], names, size);
}

unsigned plan_threads(unsigned threads, double seconds)
{
    return (unsigned)fmax(1, fmin(threads, seconds / THREAD_SECONDS));
}

bool plan_begin(const struct plan *plan)
{
    if (plan->method && plan->seconds > WATCHABLE_SECONDS)
        progress_name(plan->effort.progress, plan->method->name);
    return plan->method;
}

void plan_count(const struct plan *plan, mpz_t *counts)
{
    if (plan_begin(plan))
        plan->method->count(plan, counts);
    else if (!plan->question.lo)
        mpz_set_ui(counts[0], 1);
}

void plan_count_by_parts(const struct plan *plan, mpz_t *counts)
{
    struct share share = {counts};
    mpz_init(share.modulus);
    plan->method->count_part(plan, (struct part){0, 1}, &share);
    for (size_t k = plan->question.lo; k <= plan->question.hi; k++)
        share_center(counts[k], share.modulus);
    mpz_clear(share.modulus);
}

void share_center(mpz_t number, const mpz_t modulus)
{
    if (!mpz_sgn(modulus))
        return;
    mpz_t half;
    mpz_init(half);
    mpz_fdiv_q_2exp(half, modulus, 1);
    mpz_mod(number, number, modulus);
    if (mpz_cmp(number, half) > 0)
        mpz_sub(number, number, modulus);
    mpz_clear(half);
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->step_count; i++) {
        plan_free(&plan->steps[i]);
        board_free(&plan->steps[i].question.board);
    }
    free(plan->steps);
    free(plan->notes);
}
