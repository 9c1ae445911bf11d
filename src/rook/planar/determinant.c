#include "rook/planar/planar.h"

#include <math.h>

#include "base/alloc.h"
#include "base/parallel.h"

/* The batches from `first` on. */
struct replay {
    struct determinant *det;
    struct effort effort; /* of each */
    size_t first;
    struct elimination *rooms;
};

static void replay_batch(void *context, size_t task, unsigned thread)
{
    const struct replay *replay = context;
    const struct determinant *det = replay->det;
    const struct prime_batch *mod = &det->primes.batch[replay->first + task];
    struct elimination room = replay->rooms[thread];
    rns product;
    rns_set(&product, 1, mod);
    for (size_t front = 0; front < det->schedule.fronts->count; front++)
        elimination_step(&room, &det->schedule, front, &product, mod);
    replay->rooms[thread] = room;
    det->pivots[replay->first + task] = product;
    progress_add(replay->effort.progress, replay->effort.portion);
}

static void add_batches(struct determinant *det, size_t more)
{
    const size_t known = det->primes.batches;
    rns *pivots = alloc_aligned(known + more, sizeof *pivots);
    for (size_t i = 0; i < known; i++)
        pivots[i] = det->pivots[i];
    free(det->pivots);
    det->pivots = pivots;
    primes_extend(&det->primes, known + more);
}

/* Tries batches until one finds a schedule, and returns how many it took. Returns 0 once so many
 * primes divide the determinant that it is 0. */
static size_t find_schedule(struct determinant *det, const struct fronts *fronts,
                            struct effort each)
{
    double bits = 0;
    for (size_t batch = 0; bits <= fronts->bits + 1; batch++) {
        if (batch == det->primes.batches)
            add_batches(det, 1);
        const struct prime_batch *mod = &det->primes.batch[batch];
        const bool found = pivot_schedule_find(&det->schedule, fronts, &det->pivots[batch], mod);
        progress_add(each.progress, each.portion);
        if (found)
            return batch + 1;
        for (int i = 0; i < RNS_LANES; i++)
            bits += det->pivots[batch].at[i] == 0 ? 0 : log2(mod->primes.at[i]);
        rns_set(&det->pivots[batch], 0, mod);
        pivot_schedule_free(&det->schedule);
        det->schedule = (struct pivot_schedule){0};
    }
    return 0;
}

void determinant_find(struct determinant *det, const struct fronts *fronts, struct effort effort)
{
    *det = (struct determinant){0};
    mpz_init(det->value);
    add_batches(det, primes_batches_for(fronts->bits));
    effort.portion /= (double)det->primes.batches;
    struct replay replay = {det, effort, find_schedule(det, fronts, effort),
                            alloc_zeroed(effort.threads, sizeof *replay.rooms)};
    while (replay.first) {
        parallel_for(effort.threads, det->primes.batches - replay.first, replay_batch, &replay);
        const double missing = primes_recover(det->value, fronts->bits, &det->primes,
                                              det->primes.batches, det->pivots, det->pivots);
        if (missing == 0)
            break;
        replay.first = det->primes.batches;
        replay.effort.portion = 0;
        add_batches(det, primes_batches_for(missing));
    }
    if (det->schedule.odd)
        mpz_neg(det->value, det->value);
    for (unsigned i = 0; i < effort.threads; i++)
        elimination_free(&replay.rooms[i]);
    free(replay.rooms);
}

void determinant_free(struct determinant *det)
{
    mpz_clear(det->value);
    pivot_schedule_free(&det->schedule);
    primes_free(&det->primes);
    free(det->pivots);
}
