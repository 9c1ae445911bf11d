/* Goes through a sweep's stages from the last to the first, with the totals before each at hand. It
 * keeps some as checkpoints, and works the others out again from there, to the same bits. This is
 * Griewank's binomial checkpointing. */
#pragma once

#include "rook/sweep/totals.h"

struct rewind_work {
    struct layout_work layout; /* of one pass through all stages */
    double passes;             /* how often it works out the mean total, the visits left aside */
    double bytes;              /* what the visits need included; more than the budget if need be */
    size_t largest;            /* the totals of the largest stage */
};

/* `visit_bytes` is what the visits need beside it, for each total of the largest stage. */
struct rewind_work rewind_work(const struct plan *plan, const struct sweep *sweep,
                               size_t visit_bytes);

typedef void rewind_visit(void *context, const struct totals_step *step);

/* Calls `visit` for each stage, and reports progress. */
void rewind_run(const struct plan *plan, const struct sweep *sweep, size_t visit_bytes,
                rewind_visit *visit, void *context);

/* As a method's values(): one pass forward, in the room of two stages. */
void sweep_values(const struct plan *plan, const struct sweep *sweep, struct wide *values);

/* What sweep_marginals() needs for each total of the largest stage. */
#define SWEEP_MARGINALS_BYTES (2 * sizeof(double))

/* As a method's marginals() and draw(). A placement that has come to some total came by each of
 * that total's terms with a probability in proportion to the term. */
void sweep_marginals(const struct plan *plan, const struct sweep *sweep, const double *mix,
                     double *marginals);
void sweep_draw(const struct plan *plan, const struct sweep *sweep, struct draw *draws,
                size_t count);
