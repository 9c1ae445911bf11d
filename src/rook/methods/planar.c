/* A rook in every line of a board whose graph is planar, such as the tilings of a region by
 * dominoes or lozenges. With Kasteleyn's signs the count is a determinant, the marginals come from
 * the inverse, and a draw from the inverses of ever smaller pieces. The work is in rook/planar/. */
#include <math.h>

#include "base/alloc.h"
#include "rook/matching.h"
#include "rook/planar/planar.h"

/* What the work takes on one core, fitted on lattices of 32 to 20,000 rows. A batch is one vector
 * of primes. */
#define START_SECONDS 60e-6
#define PLANNING_SECONDS 0.4e-6 /* for each cell */
#define PRODUCT_SECONDS 0.45e-9 /* of two numbers, in one batch */
#define ENTRY_SECONDS 3.5e-9    /* of a front, in one batch */
#define PIVOT_SECONDS 0.22e-6   /* in one batch */
#define LIMB_SECONDS 5e-9       /* of a cell's marginal, in one batch */
#define INVERSE_FACTOR 2.5      /* the eliminations that an inverse is worth */
#define DRAW_CUBE_SECONDS 4e-9  /* for a front's side cubed, in one batch of one draw, */
#define DRAW_ROW_SECONDS 0.7e-6 /* and for each of its rows */

/* One stage of the work. */
struct planar_stage {
    double seconds;    /* of one thread */
    double tasks;      /* that can run side by side */
    double bytes;      /* that all threads share */
    double bytes_each; /* thread */
};

/* Every goal starts with the count. Marginals then invert. Draws keep the Schur complements, and
 * then draw. */
enum { COUNTING, INVERTING, KEEPING, DRAWING, STAGES };

struct planar_costs {
    struct planar_stage stages[STAGES];
    double seconds;
};

static double batches_of(const struct fronts *fronts, const struct front *front)
{
    const double rows = front->all_pivots + front->rows - front->pivots;
    return (double)primes_batches_for(fronts->bits * fmin(1, rows / (double)fronts->n) +
                                      DRAW_SPARE_BITS);
}

/* Adds what a front costs: in one batch, but for what it keeps; and in one draw. */
static void add_front(struct planar_stage *stages, const struct fronts *fronts,
                      const struct front *front)
{
    const double rows = front->rows, cols = front->cols, pivots = front->pivots;
    const double rest = (rows - pivots) * (cols - pivots), batches = batches_of(fronts, front);
    const double products =
        pivots * (rows * cols - (rows + cols) * pivots / 2 + pivots * pivots / 3);
    const double side = (fmin(rows, cols) + pivots) / 2; /* about half of a rim is handed down */
    stages[COUNTING].seconds +=
        PRODUCT_SECONDS * products + ENTRY_SECONDS * rows * cols + PIVOT_SECONDS * pivots;
    /* The stacks of fronts were seen to reach up to 8 times the largest. */
    stages[COUNTING].bytes_each = fmax(stages[COUNTING].bytes_each, 8 * sizeof(rns) * rows * cols);
    stages[INVERTING].bytes_each += sizeof(rns) * pivots * (rows + cols);
    if (front->parent != NO_FRONT)
        stages[KEEPING].bytes +=
            sizeof(rns) * (rest + 1) * batches_of(fronts, &fronts->at[front->parent]);
    stages[DRAWING].seconds +=
        batches * side * (DRAW_CUBE_SECONDS * side * side + DRAW_ROW_SECONDS);
    stages[DRAWING].bytes_each =
        fmax(stages[DRAWING].bytes_each, 2 * sizeof(rns) * (batches + 2) * side * side);
}

static struct planar_costs costs_of(const struct question *question, const struct fronts *fronts)
{
    struct planar_costs costs = {0};
    struct planar_stage *stages = costs.stages;
    for (size_t i = 0; i < fronts->count; i++)
        add_front(stages, fronts, &fronts->at[i]);
    const double batches = (double)primes_batches_for(fronts->bits);
    const double limbs = (double)(fronts->cell_count * planar_marginal_limbs(fronts->bits));
    stages[COUNTING].tasks = stages[INVERTING].tasks = stages[KEEPING].tasks = batches;
    stages[COUNTING].seconds *= batches;
    stages[INVERTING].seconds =
        INVERSE_FACTOR * stages[COUNTING].seconds + LIMB_SECONDS * limbs * batches;
    stages[INVERTING].bytes_each += 1.5 * stages[COUNTING].bytes_each + sizeof(mp_limb_t) * limbs;
    stages[KEEPING].seconds = stages[COUNTING].seconds + FRESH_BYTE_SECONDS * stages[KEEPING].bytes;
    stages[KEEPING].bytes_each = stages[COUNTING].bytes_each;
    stages[DRAWING].tasks = (double)question->samples;
    stages[DRAWING].seconds *= stages[DRAWING].tasks;
    stages[DRAWING].bytes = stages[KEEPING].bytes;
    if (question->goal != ASK_MARGINALS)
        stages[INVERTING] = (struct planar_stage){0};
    if (question->goal != ASK_DRAWS)
        stages[KEEPING] = stages[DRAWING] = (struct planar_stage){0};
    for (int i = 0; i < STAGES; i++)
        costs.seconds += stages[i].seconds;
    return costs;
}

/* As many as are worth starting, and fit in half of the memory that is left. */
static unsigned threads_for(const struct plan *plan, const struct planar_stage *stage)
{
    const double room = ((double)plan->terms.budget.bytes - stage->bytes) / 2;
    const double most = fmin(stage->tasks, room / (stage->bytes_each + 1));
    return (unsigned)fmax(1, fmin(most, plan_threads(plan->effort.threads, stage->seconds)));
}

static struct effort effort_of(const struct plan *plan, int stage)
{
    const struct planar_costs costs = costs_of(&plan->question, plan->notes);
    return (struct effort){threads_for(plan, &costs.stages[stage]), plan->effort.progress,
                           plan->effort.portion * costs.stages[stage].seconds / costs.seconds};
}

/* NULL if the board is not planar, or has no full placement. */
static struct fronts *signed_fronts(const struct board *board)
{
    struct matrix matrix = {board->rows, board->cols, .count = board->cells,
                            .entries = alloc_array(board->cells, sizeof *matrix.entries)};
    for (uint32_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            matrix.entries[at.cell] =
                (struct entry){row, (uint32_t)at.col, board_weight(board, at.cell)};
    struct matching matching = matching_find(board, board->rows);
    struct fronts *fronts = matching.size == board->rows && kasteleyn_sign(&matrix, matching.col_of)
                                ? fronts_new(&matrix)
                                : NULL;
    matching_free(&matching);
    matrix_free(&matrix);
    return fronts;
}

static bool price(struct plan *plan)
{
    const struct question *question = &plan->question;
    const struct board *board = &question->board;
    /* By Euler's formula, as every face has at least four sides. */
    const bool may_be_planar = board->cells + 4 <= 2 * (board->rows + board->cols);
    if (question->lo < board->cols || !may_be_planar ||
        plan->terms.to_beat < START_SECONDS + PLANNING_SECONDS * (double)board->cells)
        return false;
    const struct fronts *fronts = plan->notes = signed_fronts(board);
    if (!fronts || fronts->bits > PRIMES_MAX_BITS)
        return false;
    const struct planar_costs costs = costs_of(question, fronts);
    plan->seconds = START_SECONDS;
    for (const struct planar_stage *stage = costs.stages; stage < costs.stages + STAGES; stage++) {
        const unsigned threads = threads_for(plan, stage);
        plan->seconds += stage->seconds / threads;
        plan->bytes = fmax(plan->bytes, stage->bytes + threads * stage->bytes_each);
    }
    return true;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    struct determinant det;
    determinant_find(&det, plan->notes, effort_of(plan, COUNTING));
    mpz_swap(counts[plan->question.hi], det.value);
    determinant_free(&det);
}

static void find_marginals(const struct plan *plan, const double *mix, double *marginals)
{
    const struct fronts *fronts = plan->notes;
    double *found = alloc_array(fronts->cell_count, sizeof *found);
    struct determinant det;
    determinant_find(&det, fronts, effort_of(plan, COUNTING));
    planar_marginals(&det, found, effort_of(plan, INVERTING));
    for (size_t i = 0; i < fronts->cell_count; i++)
        marginals[board_find(&plan->question.board, fronts->cells[i].row, fronts->cells[i].col)] =
            mix[plan->question.hi] * found[i];
    determinant_free(&det);
    free(found);
}

static void draw(const struct plan *plan, struct draw *draws, size_t wanted)
{
    struct determinant det;
    determinant_find(&det, plan->notes, effort_of(plan, COUNTING));
    planar_draw(&det, draws, wanted, effort_of(plan, KEEPING), effort_of(plan, DRAWING));
    determinant_free(&det);
}

const struct method method_planar = {.name = "planar",
                                     .takes_weights = true,
                                     .price = price,
                                     .count = count,
                                     .marginals = find_marginals,
                                     .draw = draw};
