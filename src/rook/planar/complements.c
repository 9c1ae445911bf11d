#include "rook/planar/complements.h"

#include <math.h>

#include "base/alloc.h"
#include "base/parallel.h"

struct keeping {
    struct complements *complements;
    size_t *sizes; /* of each batch's block */
    struct effort effort;
};

/* A placement on a subtree that is part of a whole one weighs no more than all whole ones. */
static void find_bits(struct complements *complements, double most, double spare)
{
    const struct pivot_schedule *schedule = complements->schedule;
    const struct fronts *fronts = schedule->fronts;
    for (size_t front = 0; front < fronts->count; front++) {
        struct complement *complement = &complements->at[front];
        const uint32_t *rows = pivot_schedule_rows(schedule, front);
        for (size_t i = 0; i < schedule->at[front].pivots; i++)
            complement->bits += fronts->row_bits[rows[i]];
        if (fronts->at[front].parent != NO_FRONT)
            complements->at[fronts->at[front].parent].bits += complement->bits;
        for (size_t i = schedule->at[front].pivots; i < schedule->at[front].rows; i++)
            complement->bits += fronts->row_bits[rows[i]];
        complement->bits = fmin(complement->bits, most);
        complement->batches = primes_batches_for(complement->bits + spare);
    }
}

static size_t batches_kept(const struct complements *complements, size_t front)
{
    const size_t parent = complements->schedule->fronts->at[front].parent;
    return parent == NO_FRONT ? 0 : complements->at[parent].batches;
}

/* Puts the fronts that keep the most batches first, so that each has one place in all its blocks.
 * Returns the size of each block. */
static size_t *lay_out(struct complements *complements, size_t batches)
{
    const struct pivot_schedule *schedule = complements->schedule;
    size_t *sizes = alloc_zeroed(batches + 1, sizeof *sizes);
    for (size_t front = 0; front + 1 < schedule->fronts->count; front++) {
        const struct front_lines *lines = &schedule->at[front];
        size_t *size = &sizes[batches_kept(complements, front) - 1];
        complements->at[front].start = *size;
        *size += 1 + (lines->rows - lines->pivots) * (lines->cols - lines->pivots);
    }
    for (size_t batch = batches; batch-- > 0;)
        sizes[batch] += sizes[batch + 1];
    for (size_t front = 0; front + 1 < schedule->fronts->count; front++)
        complements->at[front].start += sizes[batches_kept(complements, front)];
    return sizes;
}

static void keep_batch(void *context, size_t batch, unsigned thread)
{
    (void)thread;
    const struct keeping *keeping = context;
    const struct complements *complements = keeping->complements;
    const struct fronts *fronts = complements->schedule->fronts;
    const struct prime_batch *mod = &complements->primes.batch[batch];
    struct elimination room = {0};
    rns *products = alloc_aligned(fronts->count, sizeof *products);
    complements->blocks[batch] = alloc_aligned(keeping->sizes[batch], sizeof(rns));
    for (size_t front = 0; front + 1 < fronts->count; front++) {
        rns_set(&products[front], 1, mod);
        for (size_t i = fronts->at[front].child; i != NO_FRONT; i = fronts->at[i].sibling)
            rns_multiply(&products[front], &products[i], mod);
        const struct view view =
            elimination_step(&room, complements->schedule, front, &products[front], mod);
        if (batch >= batches_kept(complements, front))
            continue;
        const size_t pivots = complements->schedule->at[front].pivots;
        const struct view rest = view_part(&view, pivots, view.rows, pivots, view.cols);
        const struct view kept = complements_matrix(complements, front, batch);
        view_copy(&kept, &rest);
        *complements_product(complements, front, batch) = products[front];
    }
    free(products);
    elimination_free(&room);
    progress_add(keeping->effort.progress, keeping->effort.portion);
}

struct complements complements_new(const struct determinant *det, double spare,
                                   struct effort effort)
{
    const size_t count = det->schedule.fronts->count;
    struct complements complements = {&det->schedule,
                                      .at = alloc_zeroed(count, sizeof *complements.at)};
    find_bits(&complements, (double)mpz_sizeinbase(det->value, 2), spare);
    const size_t batches = primes_batches_for((double)mpz_sizeinbase(det->value, 2) + spare);
    primes_extend(&complements.primes, batches);
    complements.blocks = alloc_array(batches, sizeof(rns *));
    effort.portion /= (double)batches;
    struct keeping keeping = {&complements, lay_out(&complements, batches), effort};
    parallel_for(effort.threads, batches, keep_batch, &keeping);
    free(keeping.sizes);
    return complements;
}

void complements_free(struct complements *complements)
{
    for (size_t batch = 0; batch < complements->primes.batches; batch++)
        free(complements->blocks[batch]);
    free(complements->blocks);
    free(complements->at);
    primes_free(&complements->primes);
}
