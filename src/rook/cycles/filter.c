#include <math.h>

#include "base/alloc.h"
#include "base/pick.h"
#include "base/random.h"
#include "rook/cycles/cycles.h"
#include "rook/list.h"

#define CHECK_SECONDS 5e-9 /* one person of one draw */

/* The picks that the shuffle may make for each loop, over people times cells. A pick takes 20 ns,
 * and filtering takes about 0.1 ns times that product for each loop. */
#define SHUFFLE_PICKS 1e-3

/* There is no hope once nothing is kept in so many times the usual trials. */
enum { HOPELESS_TRIALS = 20 };

/* On a dense board, about 1 in n / e derangements is one loop, and 6 in 10 have no mutual pair. */
static double usual_trials(const struct filter *filter)
{
    return ceil((double)filter->group->shortest / 2);
}

static double trials_needed(const struct filter *filter)
{
    return (double)(filter->wanted - filter->kept.count) * (filter->trials + usual_trials(filter)) /
           ((double)filter->kept.count + 1);
}

double filter_seconds(const struct filter *filter)
{
    if (filter->latest.outcome != ROOK_ANSWERED ||
        (!filter->kept.count && filter->trials > HOPELESS_TRIALS * usual_trials(filter)))
        return INFINITY;
    return filter->seconds * (1 + trials_needed(filter) / fmax(filter->trials, 1));
}

static void keep(struct filter *filter, const uint32_t *col_of)
{
    const size_t people = filter->matrix->rows;
    struct cell *cells = placements_add(&filter->kept, &filter->room, people);
    for (size_t row = 0; row < people; row++)
        cells[row] = (struct cell){row, col_of[row]};
    progress_add(filter->context->progress, 1 / (double)filter->wanted);
}

/* Each round plans anew, so rounds grow quickly, as far as a quarter of the memory. */
static void run_round(struct filter *filter, uint32_t *col_of)
{
    const size_t people = filter->matrix->rows, each = (2 + people) * sizeof(struct cell);
    const struct context context = {filter->context->budget, .seed = random_next(&filter->random)};
    const double most = fmin(2 * usual_trials(filter) + 7 * filter->trials,
                             (double)context.budget.bytes / 4 / (double)each);
    const size_t trials = (size_t)ceil(fmin(trials_needed(filter), most));
    filter->latest = rook_solve(
        filter->matrix, &(struct rook_request){ROOKS_GIVEN, people, .samples = trials}, &context);
    filter->trials += (double)trials;
    filter->seconds += filter->latest.seconds + CHECK_SECONDS * (double)(trials * people);
    const struct placements drawn = filter->latest.samples;
    for (size_t i = 0; i < drawn.count && filter->kept.count < filter->wanted; i++) {
        for (size_t row = 0; row < people; row++)
            col_of[row] = (uint32_t)drawn.cells[i * people + row].col;
        if (!group_short_cycles(filter->group, col_of).count)
            keep(filter, col_of);
    }
    free(drawn.cells);
}

bool filter_run(struct filter *filter, double seconds)
{
    uint32_t *col_of = alloc_array(filter->matrix->rows, sizeof *col_of);
    while (filter->kept.count < filter->wanted && filter->seconds < seconds &&
           filter->latest.outcome == ROOK_ANSWERED)
        run_round(filter, col_of);
    free(col_of);
    return filter->kept.count == filter->wanted;
}

/* Puts the people after the first in a random order, in which each takes the next. Stops at a hole,
 * and returns how many have taken someone. */
static size_t try_loop(struct filter *filter, uint32_t *loop, uint32_t *col_of)
{
    const struct group *group = filter->group;
    const size_t people = group->board.rows;
    for (size_t i = 0; i < people; i++) {
        const size_t left = people - i - 1;
        const uint32_t next = left ? pick_to_front(&filter->random, loop + i + 1, left) : loop[0];
        col_of[loop[i]] = group->own_col[next];
        if (board_find(&group->board, loop[i], col_of[loop[i]]) == NO_CELL)
            return i;
    }
    return people;
}

void filter_shuffle(struct filter *filter)
{
    const size_t people = filter->matrix->rows;
    uint32_t *loop = alloc_array(2 * people, sizeof *loop), *col_of = loop + people;
    for (uint32_t i = 0; i < people; i++)
        loop[i] = i;
    const double allowed = SHUFFLE_PICKS * (double)people * (double)filter->group->board.cells;
    for (size_t picks = 0; filter->kept.count < filter->wanted &&
                           (double)picks < allowed * (double)(filter->kept.count + 1);) {
        const size_t length = try_loop(filter, loop, col_of);
        picks += length + 1;
        if (length == people)
            keep(filter, col_of);
    }
    free(loop);
}
