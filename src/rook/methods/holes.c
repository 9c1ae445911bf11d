/* Counts on the holes instead. If they have the rook numbers h_j, then by inclusion and exclusion
 *
 *     r_k = sum over j of (-1)^j h_j (ways to place k - j rooks on n - j full rows of m - j cells).
 *
 * Horner's scheme evaluates this a full row at a time, with no large factor. */
#include "base/alloc.h"
#include "base/util.h"
#include "rook/numbers.h"
#include "rook/plan.h"
#include "rook/poly.h"

/* The complement of a board without dense lines is connected, and denser. A full line is better
 * peeled off first. */
static bool price(struct plan *plan)
{
    const struct job *job = &plan->job;
    const struct census lines = board_census(&job->board);
    if (job->parent == &method_holes || job->depth >= MAX_DEPTH || !lines.dense || lines.full)
        return false;
    plan->seconds = poly_rows_seconds(0, job->board.rows, job->board.cols, job->lo, job->hi);
    plan->steps = alloc_array(1, sizeof *plan->steps);
    plan_add_step(plan, board_complement(&job->board), 0, job->hi);
    return true;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    const struct job *job = &plan->job;
    mpz_t *holes = poly_new(job->hi + 1);
    plan_count(&plan->steps[0], holes);
    mpz_set_ui(counts[0], 1);
    for (size_t j = 1; j <= job->board.rows; j++) {
        poly_add_row(counts, excess(job->lo, job->board.rows - j), min_size(job->hi, j),
                     job->board.cols);
        if (j <= job->hi)
            (j % 2 ? mpz_sub : mpz_add)(counts[j], counts[j], holes[j]);
    }
    poly_free(holes, job->hi + 1);
}

const struct method method_holes = {"holes", price, count};
