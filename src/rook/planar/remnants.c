#include "rook/planar/remnants.h"

#include <math.h>

#include "base/alloc.h"
#include "base/parallel.h"

struct keeping {
    struct remnants *remnants;
    size_t *sizes; /* of each batch's block */
    struct effort effort;
};

/* A placement on a subtree that is part of a whole one weighs no more than all whole ones. */
static void find_bits(struct remnants *remnants, double most, double spare)
{
    const struct pivot_schedule *schedule = remnants->schedule;
    const struct fronts *fronts = schedule->fronts;
    for (size_t front = 0; front < fronts->count; front++) {
        struct remnant *remnant = &remnants->at[front];
        const uint32_t *rows = pivot_schedule_rows(schedule, front);
        for (size_t i = 0; i < schedule->at[front].pivots; i++)
            remnant->bits += fronts->row_bits[rows[i]];
        if (fronts->at[front].parent != NO_FRONT)
            remnants->at[fronts->at[front].parent].bits += remnant->bits;
        for (size_t i = schedule->at[front].pivots; i < schedule->at[front].rows; i++)
            remnant->bits += fronts->row_bits[rows[i]];
        remnant->bits = fmin(remnant->bits, most);
        remnant->batches = primes_batches_for(remnant->bits + spare);
    }
}

static size_t batches_kept(const struct remnants *remnants, size_t front)
{
    const size_t parent = remnants->schedule->fronts->at[front].parent;
    return parent == NO_FRONT ? 0 : remnants->at[parent].batches;
}

/* Puts the fronts that keep the most batches first, so that each has one place in all its blocks.
 * Returns the size of each block. */
static size_t *lay_out(struct remnants *remnants, size_t batches)
{
    const struct pivot_schedule *schedule = remnants->schedule;
    size_t *sizes = alloc_zeroed(batches + 1, sizeof *sizes);
    for (size_t front = 0; front + 1 < schedule->fronts->count; front++) {
        const struct front_lines *lines = &schedule->at[front];
        size_t *size = &sizes[batches_kept(remnants, front) - 1];
        remnants->at[front].start = *size;
        *size += 1 + (lines->rows - lines->pivots) * (lines->cols - lines->pivots);
    }
    for (size_t batch = batches; batch-- > 0;)
        sizes[batch] += sizes[batch + 1];
    for (size_t front = 0; front + 1 < schedule->fronts->count; front++)
        remnants->at[front].start += sizes[batches_kept(remnants, front)];
    return sizes;
}

static void keep_batch(void *context, size_t batch, unsigned thread)
{
    (void)thread;
    const struct keeping *keeping = context;
    const struct remnants *remnants = keeping->remnants;
    const struct fronts *fronts = remnants->schedule->fronts;
    const struct prime_batch *mod = &remnants->primes.batch[batch];
    struct elimination room = {0};
    octet *products = alloc_aligned(fronts->count, sizeof *products);
    remnants->blocks[batch] = alloc_aligned(keeping->sizes[batch], sizeof(octet));
    for (size_t front = 0; front + 1 < fronts->count; front++) {
        octet_set(&products[front], 1, mod);
        for (size_t i = fronts->at[front].child; i != NO_FRONT; i = fronts->at[i].sibling)
            octet_multiply(&products[front], &products[i], mod);
        const struct slab slab =
            elimination_step(&room, remnants->schedule, front, &products[front], mod);
        if (batch >= batches_kept(remnants, front))
            continue;
        const size_t pivots = remnants->schedule->at[front].pivots;
        const struct slab rest = slab_part(&slab, pivots, slab.rows, pivots, slab.cols);
        const struct slab kept = remnants_complement(remnants, front, batch);
        slab_copy(&kept, &rest);
        *remnants_product(remnants, front, batch) = products[front];
    }
    free(products);
    elimination_free(&room);
    progress_add(keeping->effort.progress, keeping->effort.portion);
}

struct remnants remnants_new(const struct determinant *det, double spare, struct effort effort)
{
    const size_t count = det->schedule.fronts->count;
    struct remnants remnants = {&det->schedule, .at = alloc_zeroed(count, sizeof *remnants.at)};
    find_bits(&remnants, (double)mpz_sizeinbase(det->value, 2), spare);
    const size_t batches = primes_batches_for((double)mpz_sizeinbase(det->value, 2) + spare);
    primes_extend(&remnants.primes, batches);
    remnants.blocks = alloc_array(batches, sizeof(octet *));
    effort.portion /= (double)batches;
    struct keeping keeping = {&remnants, lay_out(&remnants, batches), effort};
    parallel_for(effort.threads, batches, keep_batch, &keeping);
    free(keeping.sizes);
    return remnants;
}

void remnants_free(struct remnants *remnants)
{
    for (size_t batch = 0; batch < remnants->primes.batches; batch++)
        free(remnants->blocks[batch]);
    free(remnants->blocks);
    free(remnants->at);
    primes_free(&remnants->primes);
}
