/* Sparse boards: closes the lines one by one, in an order that keeps few others open, and counts
 * the placements for each state of the open ones. The search for that order takes a share of the
 * time that the best one so far would need. */
#include "base/alloc.h"
#include "base/clock.h"
#include "base/util.h"
#include "rook/bound.h"
#include "rook/numbers.h"
#include "rook/plan.h"
#include "rook/sweep/order.h"
#include "rook/sweep/table.h"

/* Each search has a beam this many times wider than the last, and takes as much longer. */
enum { WIDENING = 4 };

/* The next search may take this share of the time that there is to beat. */
#define SEARCH_SHARE 0.25

/* Takes the sweep, and keeps it if it is the plan's best in any of its settings. */
static void consider(struct plan *plan, struct sweep *sweep)
{
    const struct job *job = &plan->job;
    struct setting kept = {0};
    for (unsigned moduli = 1; moduli <= TABLE_MAX_MODULI; moduli *= 2) {
        const struct table_cost cost = table_cost(job, sweep, moduli);
        const double passes = ceil(bound_bits(&job->board, job->lo, job->hi) / cost.bits);
        const unsigned threads = plan_threads(job->budget.threads, passes * cost.seconds);
        /* Threads take a pass each, or else share one table and split its larger stages. */
        for (unsigned tables = threads; tables >= 1; tables /= 2) {
            const struct setting setting = {moduli, tables, threads / tables};
            const double pass = cost.seconds - cost.shared_seconds * (1 - 1.0 / setting.helpers);
            const struct plan bid = {
                .job = *job, .seconds = ceil(passes / tables) * pass, .bytes = tables * cost.bytes};
            if (plan_is_better(&bid, plan)) {
                plan->seconds = bid.seconds;
                plan->bytes = bid.bytes;
                kept = setting;
            }
        }
    }
    sweep->setting = kept;
    free(kept.moduli ? plan->notes : sweep);
    if (kept.moduli)
        plan->notes = sweep;
}

static bool price(struct plan *plan)
{
    const struct job *job = &plan->job;
    if (job->board.cells > SWEEP_MAX_OPEN * (job->board.rows + job->board.cols))
        return false;
    struct graph graph = graph_new(&job->board);
    plan->seconds = INFINITY;
    /* A board for which the first, greedy search is too slow is too slow to sweep. */
    double limit = clock_now() + fmin(job->rival, job->budget.seconds);
    for (size_t beam = 1;; beam *= WIDENING) {
        const double start = clock_now();
        struct sweep *sweep = order_search(&graph, beam, limit);
        const double now = clock_now(), next = WIDENING * (now - start);
        if (sweep)
            consider(plan, sweep);
        const double to_beat = fmin(job->rival, plan_fits(plan) ? plan->seconds : INFINITY);
        limit = job->deadline;
        if (next > SEARCH_SHARE * to_beat || now + next > limit ||
            (!plan->notes && beam > WIDENING) ||
            order_bytes(&graph, beam * WIDENING) > job->budget.bytes / 4)
            break;
    }
    graph_free(&graph);
    return plan->notes;
}

static void count(const struct plan *plan, mpz_t *counts)
{
    table_count(&plan->job, plan->notes, counts);
}

const struct method method_sweep = {"sweep", price, count};
