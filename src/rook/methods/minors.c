/* Probabilities and draws from many counts, for any board that can be counted at all. A cell's
 * share is its weight times the count without its row and column, for one rook fewer. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/pick.h"
#include "base/poly.h"
#include "rook/orbits.h"
#include "rook/plan.h"

static bool is_nearly_full(const struct board *board)
{
    return !board->weights && 4 * board->cells > 3 * board->rows * board->cols;
}

/* Leaves them in the notes. If finding them takes too long, each cell is its own. */
static double count_orbits(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    if (!plan_spend(plan, ORBITS_SECONDS * orbits_sightings(board)))
        return (double)board->cells;
    const uint32_t *like = plan->notes = orbits_find(board);
    size_t orbits = 0;
    for (size_t cell = 0; cell < board->cells; cell++)
        orbits += like[cell] == cell;
    return (double)orbits;
}

static unsigned threads_for(const struct plan *plan)
{
    const double fit = (double)plan->terms.budget.bytes / 2 / (plan->bytes + 1);
    return (unsigned)fmax(1, fmin(plan_threads(plan->effort.threads, plan->seconds), fit));
}

/* A minor is taken to cost as much as the board. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    const double cells = (double)board->cells, setup = plan_look_seconds(board);
    const bool has_orbits = question->goal == ASK_MARGINALS && is_nearly_full(board);
    double minors = question->goal == ASK_DRAWS
                        ? (double)question->samples * (double)question->hi * log2(cells + 1)
                    : has_orbits ? 1
                                 : cells;
    if (question->lo < question->hi || minors * setup > plan->terms.to_beat)
        return false;
    struct terms each = plan->terms;
    each.to_beat /= minors;
    each.budget.threads = 1;
    plan->steps = alloc_array(1, sizeof *plan->steps);
    plan_add_step_under(plan, each, ASK_COUNT, board_copy(board), question->hi, question->hi);
    if (has_orbits && plan_is_timely(plan))
        minors = count_orbits(plan);
    plan->seconds += minors * (setup + plan->steps->seconds) / NOMINAL_THREADS;
    return true;
}

/* The board's cells from `first` on, but for those in a line with one of the rooks. */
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
    board_tidy(&minor);
    return minor;
}

/* The weight of the ways to complete `placed` rooks with cells from `first` on. */
static void count_minor(mpz_t ways, const struct plan *plan, size_t first, const struct cell *rooks,
                        size_t placed)
{
    struct question question = plan->steps->question;
    double allowance = plan->steps->seconds / 4;
    question.board = minor_of(&plan->question.board, first, rooks, placed);
    question.lo = question.hi = plan->question.hi - placed;
    struct terms terms = plan->steps->terms;
    terms.allowance = &allowance;
    terms.to_beat = INFINITY;
    struct plan minor = plan_choose(question, terms);
    mpz_t *counts = poly_new(question.hi + 1);
    plan_count(&minor, counts);
    mpz_swap(ways, counts[question.hi]);
    poly_free(counts, question.hi + 1);
    plan_free(&minor);
    board_free(&question.board);
}

struct minors {
    const struct plan *plan;
    mpz_t *counts;
    size_t tasks;
    size_t *cells; /* whose marginals are worked out */
    double *marginals;
    struct draw *draws;
};

static void find_marginal(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct minors *minors = context;
    const struct question *question = &minors->plan->question;
    const size_t cell = minors->cells[task];
    const struct cell rook = board_cell(&question->board, cell);
    mpz_t ways;
    mpz_init(ways);
    count_minor(ways, minors->plan, 0, &rook, 1);
    mpz_mul_si(ways, ways, board_weight(&question->board, cell));
    minors->marginals[cell] = ratio_of(ways, minors->counts[question->hi]);
    mpz_clear(ways);
    plan_progress(minors->plan, 1 / (double)minors->tasks);
}

/* A uniform rank among the placements picks the first of their cells, which bisection finds. */
static void draw_one(void *context, size_t task, unsigned thread)
{
    (void)thread;
    const struct minors *minors = context;
    const struct plan *plan = minors->plan;
    struct draw *draw = &minors->draws[task];
    mpz_t rank, ways;
    mpz_inits(rank, ways, NULL);
    for (size_t placed = 0, low = 0; placed < draw->rooks; placed++) {
        count_minor(ways, plan, low, draw->cells, placed);
        pick_big(rank, &draw->random, ways);
        for (size_t high = plan->question.board.cells; high - low > 1;) {
            const size_t middle = (low + high) / 2;
            count_minor(ways, plan, middle, draw->cells, placed);
            *(mpz_cmp(rank, ways) < 0 ? &low : &high) = middle;
        }
        draw->cells[placed] = board_cell(&plan->question.board, low);
    }
    mpz_clears(rank, ways, NULL);
    plan_progress(plan, 1 / (double)minors->tasks);
}

static void marginals(const struct plan *plan, const double *mix, double *out)
{
    (void)mix;
    const size_t cells = plan->question.board.cells, size = plan->question.hi + 1;
    const uint32_t *like = plan->notes;
    struct minors minors = {plan, poly_new(size), 0, alloc_array(cells, sizeof(size_t)),
                            .marginals = out};
    for (size_t cell = 0; cell < cells; cell++)
        if (!like || like[cell] == cell)
            minors.cells[minors.tasks++] = cell;
    plan_count(plan->steps, minors.counts);
    parallel_for(threads_for(plan), minors.tasks, find_marginal, &minors);
    for (size_t cell = 0; like && cell < cells; cell++)
        out[cell] = out[like[cell]];
    poly_free(minors.counts, size);
    free(minors.cells);
}

static void draw(const struct plan *plan, struct draw *draws, size_t samples)
{
    struct minors minors = {plan, .tasks = samples, .draws = draws};
    parallel_for(threads_for(plan), samples, draw_one, &minors);
}

const struct method method_minors = {"minors", true, price, NULL, marginals, draw, NULL};
