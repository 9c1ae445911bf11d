/* Draws a few rooks on a large board: throws each at a random cell, and starts again if two attack
 * one another. Every placement is hit in as many orders, so each is drawn in
 * proportion to its weight. */
#include <math.h>

#include "base/alloc.h"
#include "base/pick.h"
#include "base/random.h"
#include "rook/plan.h"

#define THROW_SECONDS 150e-9 /* picking a cell and finding its place */

/* The pilot ends after so many placements, which prices it within about 25%, or so many darts. */
enum { PILOT_HITS = 16, PILOT_DARTS = 1 << 16 };

struct darts {
    const struct board *board;
    double heaviest;
    size_t *last_try; /* in which each line was taken */
    size_t tries, thrown;
};

static struct darts darts_new(const struct board *board)
{
    struct darts darts = {board, 0, alloc_zeroed(board->rows + board->cols, sizeof(size_t)), 0, 0};
    for (size_t cell = 0; board->weights && cell < board->cells; cell++)
        darts.heaviest = fmax(darts.heaviest, board_real(board, cell));
    return darts;
}

/* A dart sticks in proportion to its cell's weight, and is else thrown again. */
static bool sticks(const struct darts *darts, size_t cell, uint64_t *random)
{
    const struct board *board = darts->board;
    return board->is_real
               ? random_unit(random) < board_real(board, cell) / darts->heaviest
               : pick_below(random, (uint64_t)darts->heaviest) < (uint64_t)board->weights[cell];
}

static bool try_once(struct darts *darts, struct draw *draw)
{
    const struct board *board = darts->board;
    darts->tries++;
    for (size_t placed = 0; placed < draw->rooks; placed++) {
        size_t cell;
        do {
            cell = pick_below(&draw->random, board->cells);
            darts->thrown++;
        } while (board->weights && !sticks(darts, cell, &draw->random));
        const struct cell at = draw->cells[placed] = board_cell(board, cell);
        size_t *row = &darts->last_try[at.row], *col = &darts->last_try[board->rows + at.col];
        if (*row == darts->tries || *col == darts->tries)
            return false;
        *row = *col = darts->tries;
    }
    return true;
}

/* Two darts share a row at least once in `rows` times, so many more than its root are hopeless. */
static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const size_t k = question->hi;
    if (k * k > 16 * question->board.rows)
        return false;
    struct darts darts = darts_new(&question->board);
    struct draw pilot = {k, question->seed, alloc_array(k, sizeof *pilot.cells)};
    size_t hits = 0;
    while (hits < PILOT_HITS && darts.thrown < PILOT_DARTS &&
           (double)darts.thrown * THROW_SECONDS < plan->terms.to_beat)
        hits += try_once(&darts, &pilot);
    plan->seconds = THROW_SECONDS * (double)darts.thrown / (double)hits * (double)question->samples;
    free(pilot.cells);
    free(darts.last_try);
    return hits;
}

static void draw(const struct plan *plan, struct draw *draws, size_t count)
{
    struct darts darts = darts_new(&plan->question.board);
    for (size_t i = 0; i < count; i++) {
        while (!try_once(&darts, &draws[i]))
            continue;
        plan_progress(plan, 1 / (double)count);
    }
    free(darts.last_try);
}

const struct method method_darts = {
    .name = "darts", .takes_weights = true, .price = price, .draw = draw, .takes_reals = true};
