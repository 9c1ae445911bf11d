/* Marginals and draws from many counts, for any board that can be counted at all. A cell's marginal
 * is its weight times its minor, over r_k. The minor is r_(k-1) without the cell's row and column.
 *
 * The first step counts the whole board, and the others are minors. Where a minor takes little
 * longer than its planning, plans for them all would fill the memory, so only a sample gives the
 * price. The boards of a draw depend on the draw, and are priced as the whole, of which they are
 * pieces. */
#include <assert.h>

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/pick.h"
#include "base/poly.h"
#include "rook/orbits.h"
#include "rook/run.h"

/* Prices, as in costs.h. */
#define ORBITS_SECONDS 40e-9 /* one hole, seen from one line */

/* All minors are planned beforehand if the count takes this many looks at the board. */
#define LONG_COUNT_LOOKS 100
enum { SAMPLES = 4, MOST_STEPS = 2048 };

struct minor_list {
    size_t count;
    uint32_t *like;   /* for each cell, the one whose marginal it has */
    uint32_t cells[]; /* those whose minors are counted, in the order of the steps */
};

static bool is_nearly_full(const struct board *board)
{
    return !board->weights && 4 * board->cells > 3 * board->rows * board->cols;
}

/* One cell of each orbit, or all if finding those takes too long. They are shuffled, so that the
 * first few are a fair sample. */
static struct minor_list *list_minors(const struct plan *plan)
{
    const struct board *board = &plan->question.board;
    uint32_t *like =
        is_nearly_full(board) && plan_spend(plan, ORBITS_SECONDS * orbits_sightings(board))
            ? orbits_find(board)
            : NULL;
    struct minor_list *list = alloc_zeroed(1, sizeof *list + 2 * board->cells * sizeof *like);
    list->like = list->cells + board->cells;
    uint64_t random = 0;
    for (uint32_t cell = 0; cell < board->cells; cell++) {
        list->like[cell] = like ? like[cell] : cell;
        if (list->like[cell] != cell)
            continue;
        const size_t place = random_below(&random, list->count + 1);
        list->cells[list->count++] = list->cells[place];
        list->cells[place] = cell;
    }
    free(like);
    return list;
}

/* The board's cells from `first` on, but for those in a line with one of the rooks. Its other lines
 * are closed up, so that it is mostly tidy as it is. */
static struct board minor_of(const struct board *board, size_t first, const struct cell *rooks,
                             size_t count)
{
    uint32_t *place = alloc_zeroed(board->rows + board->cols, sizeof *place); /* from 1 */
    for (size_t i = 0; i < count; i++)
        place[rooks[i].row] = place[board->rows + rooks[i].col] = true;
    const size_t rows = board->rows - count;
    for (uint32_t line = 0, kept = 0; line < board->rows + board->cols; line++)
        place[line] = place[line] ? 0 : ++kept;
    struct board minor = board_new(rows, board->cols - count);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); place[row] && board_next(&at);)
            if (at.cell >= first && place[board->rows + at.col])
                board_add(&minor, place[row] - 1, place[board->rows + at.col] - 1 - rows,
                          board_weight(board, at.cell));
    free(place);
    return minor;
}

/* Plans as many minors as is worth it, and returns the mean of their seconds. */
static double plan_minors(struct plan *plan, struct terms each)
{
    const struct board *board = &plan->question.board;
    const struct minor_list *list = plan->notes;
    const double whole = plan->seconds;
    const bool is_long = whole > LONG_COUNT_LOOKS * plan_look_seconds(board);
    const size_t count = min_size(list->count, is_long ? MOST_STEPS : SAMPLES);
    const size_t k = plan->question.hi - 1;
    plan->steps = alloc_resize(plan->steps, 1 + count, sizeof *plan->steps);
    for (size_t i = 0; i < count; i++) {
        const struct cell rook = board_cell(board, list->cells[i]);
        plan_add_step_under(plan, each, ASK_COUNT, minor_of(board, 0, &rook, 1), k, k);
    }
    return (plan->seconds - whole) / (double)count;
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const double cells = (double)board->cells, look = plan_look_seconds(board);
    const bool is_draws = question->goal == ASK_DRAWS;
    double minors = is_draws ? (double)question->samples * (double)question->hi * log2(cells + 1)
                    : is_nearly_full(board) ? 1
                                            : cells;
    if (question->lo < question->hi || minors * look > plan->terms.to_beat)
        return false;
    struct terms each = plan->terms;
    each.to_beat /= minors;
    each.budget.threads = 1;
    plan->steps = alloc_array(1, sizeof *plan->steps);
    plan_add_step_under(plan, each, ASK_COUNT, board_copy(board), question->hi, question->hi);
    const double whole = plan->seconds;
    if (!is_draws && plan_is_timely(plan))
        minors = (double)((const struct minor_list *)(plan->notes = list_minors(plan)))->count;
    plan->seconds = whole + minors * (look + whole) / NOMINAL_THREADS;
    if (plan->notes && plan_is_timely(plan) && plan->seconds < plan->terms.to_beat) {
        plan->seconds = whole;
        const double mean = plan_minors(plan, each);
        plan->seconds = whole + minors * (look + mean) / NOMINAL_THREADS;
        for (size_t i = 1; i < plan->step_count; i++)
            plan->steps[i].seconds = 0; /* their progress is reported as this plan's own */
    }
    return true;
}

/* What the threads share. Each counts on its own, in its share of the memory. */
struct minors {
    struct plan alone;
    const struct plan *plan;
    size_t tasks;
    mpz_t *counts;
    double *marginals;
    struct draw *draws;
};

static void run_all(struct minors *minors, parallel_task *task)
{
    const unsigned threads = run_late_threads(minors->plan);
    minors->alone = *minors->plan;
    minors->alone.effort = (struct effort){.threads = 1, .portion = 1};
    minors->alone.terms.budget.bytes /= threads;
    parallel_for(threads, minors->tasks, task, minors);
}

/* The weight of the ways to complete `placed` rooks with cells from `first` on. It uses `step` if
 * that is a plan for them. */
static void count_minor(mpz_t ways, const struct plan *plan, struct plan *step, size_t first,
                        const struct cell *rooks, size_t placed)
{
    assert(plan->steps);
    const size_t k = plan->question.hi - placed;
    mpz_t *counts = poly_new(k + 1);
    if (step) {
        run_prepare(step, 1, NULL, 1);
        plan_count(step, counts);
    } else {
        run_late_count(plan, minor_of(&plan->question.board, first, rooks, placed), k, k,
                       plan->steps->seconds, counts);
    }
    mpz_swap(ways, counts[k]);
    poly_free(counts, k + 1);
}

static void find_marginal(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct minors *minors = context;
    const struct plan *plan = &minors->alone;
    const struct board *board = &plan->question.board;
    const size_t cell = ((const struct minor_list *)plan->notes)->cells[task];
    const struct cell rook = board_cell(board, cell);
    mpz_t ways;
    mpz_init(ways);
    count_minor(ways, plan, task + 1 < plan->step_count ? &plan->steps[task + 1] : NULL, 0, &rook,
                1);
    mpz_mul_si(ways, ways, board_weight(board, cell));
    minors->marginals[cell] = ratio_of(ways, minors->counts[plan->question.hi]);
    mpz_clear(ways);
    plan_progress(minors->plan, 1 / (double)minors->tasks);
}

/* A uniform rank among the placements picks the first of their cells, which bisection finds. */
static void draw_one(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct minors *minors = context;
    const struct plan *plan = &minors->alone;
    struct draw *draw = &minors->draws[task];
    mpz_t rank, ways;
    mpz_inits(rank, ways, NULL);
    for (size_t placed = 0, low = 0; placed < draw->rooks; placed++) {
        count_minor(ways, plan, NULL, low, draw->cells, placed);
        pick_big(rank, &draw->random, ways);
        for (size_t high = plan->question.board.cells; high - low > 1;) {
            const size_t middle = (low + high) / 2;
            count_minor(ways, plan, NULL, middle, draw->cells, placed);
            *(mpz_cmp(rank, ways) < 0 ? &low : &high) = middle;
        }
        draw->cells[placed] = board_cell(&plan->question.board, low);
    }
    mpz_clears(rank, ways, NULL);
    plan_progress(minors->plan, 1 / (double)minors->tasks);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    (void)mix;
    const struct minor_list *list = plan->notes;
    const size_t size = plan->question.hi + 1;
    struct minors minors = {.plan = plan, list->count, poly_new(size), out};
    plan_count(plan->steps, minors.counts);
    run_all(&minors, find_marginal);
    for (size_t cell = 0; cell < plan->question.board.cells; cell++)
        out[cell] = out[list->like[cell]];
    poly_free(minors.counts, size);
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    run_all(&(struct minors){.plan = plan, samples, .draws = draws}, draw_one);
}

const struct method method_minors = {"minors", true, price, NULL, marginals, draw, NULL};
