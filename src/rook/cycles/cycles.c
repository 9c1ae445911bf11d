/* Where the rule is often met, draws are fair draws less those that break it, and examples come
 * from a local search. A decision diagram serves small or narrow boards however seldom it is met,
 * and can show that it never is. The three take turns, with ever more time, until the request is
 * answered. */
#include "rook/cycles/cycles.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "base/poly.h"
#include "rook/list.h"
#include "rook/matching.h"

/* The first turn, the growth from one to the next, and the last as a fraction of the budget. */
#define FIRST_TURN_SECONDS 0.002
#define TURN_GROWTH 4
#define LAST_TURN_FRACTION 0.15

/* Draws go on after the last turn if they seem to need at most so many budgets. */
enum { MOST_BUDGETS = 3 };

struct cycles {
    const struct matrix *matrix;
    const struct rook_request *request;
    const struct context *context;
    struct group group;
    struct filter filter;
    struct patching patching;
};

static size_t count_examples(const struct rook_request *request)
{
    return max_size(request->list, request->example);
}

/* Takes over `found`. */
static void answer_examples(const struct rook_request *request, struct placements found,
                            struct rook_answer *answer)
{
    if (request->example && found.count)
        memcpy(placements_add(&answer->example, &(size_t){0}, answer->k), found.cells,
               answer->k * sizeof *found.cells);
    answer->list = (struct placements){min_size(found.count, request->list), found.cells};
}

static bool try_diagram(const struct cycles *cycles, const struct diagram_rule *rule,
                        double seconds, struct rook_answer *answer)
{
    const struct context *context = cycles->context;
    struct rook_diagram diagram =
        rook_diagram_new(rule, seconds, DIAGRAM_FRACTION * (double)context->budget.bytes);
    answer->outcome = diagram.outcome;
    if (diagram.outcome == ROOK_ANSWERED) {
        strcpy(answer->method, "diagram");
        rook_diagram_answer(&diagram, cycles->matrix, cycles->request, context->seed, answer);
        answer_examples(cycles->request,
                        rook_diagram_list(&diagram, answer->k, count_examples(cycles->request)),
                        answer);
        placements_restore(rule->board, &answer->samples, answer->k);
        placements_restore(rule->board, &answer->example, answer->k);
        placements_restore(rule->board, &answer->list, answer->k);
    }
    rook_diagram_free(&diagram);
    return answer->outcome == ROOK_ANSWERED;
}

/* The local search always looks for one placement, so that a refusal can say that there is one. */
static void take_turns(struct cycles *cycles, const struct diagram_rule *rule,
                       struct rook_answer *answer)
{
    const struct rook_request *request = cycles->request;
    struct filter *filter = &cycles->filter;
    const double budget = cycles->context->budget.seconds, last = LAST_TURN_FRACTION * budget;
    if (cycles->group.shortest == answer->k && !rule->weights)
        filter_shuffle(filter);
    bool is_listed = false, is_drawn = false;
    for (double turn = FIRST_TURN_SECONDS, seconds = 0; seconds < last && !(is_listed && is_drawn);
         turn *= TURN_GROWTH) {
        seconds = fmin(turn, last);
        const bool is_promising = is_listed && filter_seconds(filter) < TURN_GROWTH * seconds;
        if (answer->outcome != ROOK_TOO_LARGE && !is_promising &&
            try_diagram(cycles, rule, seconds, answer))
            return;
        is_listed = patching_run(&cycles->patching, max_size(request->list, 1), seconds / 2) >=
                    count_examples(request);
        is_drawn = filter_run(filter, seconds);
    }
    while (is_listed && !is_drawn && filter_seconds(filter) < MOST_BUDGETS * budget)
        is_drawn = filter_run(filter, 2 * filter->seconds);
    const char *drawn_by = filter->latest.method;
    snprintf(answer->method, sizeof answer->method, "%s%.50s",
             !request->samples ? "patching"
             : *drawn_by       ? "filter+"
                               : "shuffle",
             drawn_by);
    const bool is_met = cycles->patching.found.count || filter->kept.count;
    answer->outcome = is_listed && is_drawn ? ROOK_ANSWERED : ROOK_TOO_SLOW;
    answer->declined = is_listed && is_met ? ASK_DRAWS : ASK_LIST;
    answer->seconds = answer->declined == ASK_DRAWS ? filter_seconds(filter) : INFINITY;
    answer->samples = filter->kept;
    answer_examples(request, cycles->patching.found, answer);
    filter->kept = cycles->patching.found = (struct placements){0};
}

/* The weights as whole numbers. A factor that is common to a row changes no draw. */
static mpz_t *whole_weights(const struct sequence *sequence)
{
    mpz_t *weights = poly_new(sequence->options);
    for (size_t step = 0; step < sequence->steps; step++) {
        int least = INT16_MAX;
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++)
            least = ilogb(sequence->weight[j]) < least ? ilogb(sequence->weight[j]) : least;
        for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++) {
            const int exponent = ilogb(sequence->weight[j]);
            mpz_set_d(weights[j], scalbn(sequence->weight[j], 52 - exponent));
            mpz_mul_2exp(weights[j], weights[j], (mp_bitcnt_t)(exponent - least));
        }
    }
    return weights;
}

/* The board with each person's own cell, so that its components are those of the people. */
static struct board linked_board(const struct group *group)
{
    const struct board *board = &group->board;
    struct board linked = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++) {
        size_t own = group->own_col[row];
        for (struct row_walk at = board_walk(board, row); board_next(&at);) {
            if (own < at.col)
                board_add(&linked, row, own, 1);
            own = own <= at.col ? SIZE_MAX : own;
            board_add(&linked, row, at.col, 1);
        }
        if (own != SIZE_MAX)
            board_add(&linked, row, own, 1);
    }
    return linked;
}

static size_t smallest_component(const struct board *board)
{
    uint32_t *component = alloc_zeroed(2 * board->rows, sizeof *component);
    uint32_t *rows = component + board->rows;
    const size_t count = board_find_components(board, component);
    for (size_t row = 0; row < board->rows; row++)
        rows[component[row]]++;
    size_t smallest = SIZE_MAX;
    for (size_t i = 0; i < count; i++)
        smallest = min_size(smallest, rows[i]);
    free(component);
    return smallest;
}

static void solve_linked(struct cycles *cycles, const struct board *linked,
                         struct rook_answer *answer)
{
    const struct rook_request *request = cycles->request;
    const struct board *board = &cycles->group.board;
    struct sequence sequence = sequence_new(board, board->rows, sequence_order(linked, NO_START));
    struct diagram_rule rule = group_rule(&cycles->group, &sequence);
    if (sequence.weight && (request->samples || request->probabilities))
        rule.weights = whole_weights(&sequence);
    answer->declined = request->count ? ASK_COUNT : ASK_MARGINALS;
    answer->seconds = answer->bytes = INFINITY;
    if (request->count || request->probabilities)
        try_diagram(cycles, &rule, cycles->context->budget.seconds, answer);
    else
        take_turns(cycles, &rule, answer);
    poly_free(rule.weights, rule.weights ? sequence.options : 0);
    free((void *)rule.context);
    sequence_free(&sequence);
}

/* For a board that has a full placement. */
static void solve_group(struct cycles *cycles, const struct board *board,
                        const struct matching *matching, struct rook_answer *answer)
{
    const size_t people = board->rows, shortest = cycles->request->min_cycle;
    struct group *group = &cycles->group;
    *group = (struct group){useful_cells(board, matching), cycles->request->own_col,
                            alloc_array(people, sizeof *group->person),
                            2 * shortest > people ? people : shortest};
    for (uint32_t row = 0; row < people; row++)
        group->person[group->own_col[row]] = row;
    cycles->patching = patching_new(group, matching->col_of);
    struct board linked = linked_board(group);
    if (smallest_component(&linked) >= max_size(shortest, group->shortest))
        solve_linked(cycles, &linked, answer);
    board_free(&linked);
    patching_free(&cycles->patching);
    free(group->person);
    board_free(&group->board);
}

struct rook_answer cycles_solve(const struct matrix *matrix, const struct rook_request *request,
                                const struct context *context)
{
    const size_t people = matrix->rows;
    struct rook_answer answer = rook_solve(
        matrix, &(struct rook_request){ROOKS_GIVEN, people, .cover = request->cover}, context);
    answer.counts = poly_new(answer.size = 1);
    struct cycles cycles = {matrix, request, .context = context};
    cycles.filter =
        (struct filter){matrix, &cycles.group, context, request->samples, .random = context->seed};
    struct board board = board_from_matrix(matrix);
    struct matching matching = matching_find(&board, people);
    if (matching.size == people)
        solve_group(&cycles, &board, &matching, &answer);
    matching_free(&matching);
    board_free(&board);
    return answer;
}
