/* The terms through a cell add up to a whole number N, from 0 to the determinant Z, and the inverse
 * gives N / Z modulo each prime p. If the primes have the product M > 2 Z, then N / M is the sum of
 * (N / Z mod p) c / p, modulo 1, where c = Z / (M / p) mod p. Only the leading limbs of these
 * fractions are needed. They are rounded up, so that each sum stays from 0 to 1. */
#include "rook/planar/planar.h"

#include <math.h>

#include "base/alloc.h"
#include "base/parallel.h"
#include "base/util.h"
#include "rook/modular/lu.h"

/* A sum of 2^19 terms is off by under 2^44 in its last place, and M <= 2^26 Z. So a marginal keeps
 * 53 bits if the fractions have GUARD_BITS more than its own first bit needs. */
enum { GUARD_BITS = 128, SMALLEST_DOUBLE_BITS = 1074 };

struct inversion_room {
    struct elimination elimination;
    rns *factors, *gradients;
    mp_limb_t *sums; /* a fraction for each cell */
};

struct inversion {
    const struct determinant *det;
    struct effort effort; /* of each batch */
    size_t limbs;
    mp_limb_t *fractions; /* c / p for each prime, or 0 for one that is left out */
    size_t *factors_at;   /* of each front: its pivots' columns, and then their rows */
    size_t *gradient_at;  /* of each front: after its parent's */
    size_t factor_count, gradient_count;
    struct inversion_room *rooms;
};

size_t planar_marginal_limbs(double bits)
{
    return (size_t)(fmin(bits, SMALLEST_DOUBLE_BITS) + GUARD_BITS) / GMP_NUMB_BITS + 1;
}

static void lay_out(struct inversion *inversion)
{
    const struct pivot_schedule *schedule = &inversion->det->schedule;
    const struct fronts *fronts = schedule->fronts;
    inversion->factors_at = alloc_array(fronts->count, sizeof *inversion->factors_at);
    inversion->gradient_at = alloc_zeroed(fronts->count, sizeof *inversion->gradient_at);
    for (size_t front = fronts->count; front-- > 0;) {
        const struct front_lines *lines = &schedule->at[front];
        const size_t end = inversion->gradient_at[front] + lines->rows * lines->cols;
        for (size_t i = fronts->at[front].child; i != NO_FRONT; i = fronts->at[i].sibling)
            inversion->gradient_at[i] = end;
        inversion->gradient_count = max_size(inversion->gradient_count, end);
        inversion->factors_at[front] = inversion->factor_count;
        inversion->factor_count += lines->pivots * (lines->rows + lines->cols);
    }
}

/* Takes primes until their `product` passes 2 Z, and returns how many batches they lie in. */
static size_t choose_primes(struct inversion *inversion, mpz_t product)
{
    const struct determinant *det = inversion->det;
    size_t count = 0;
    mpz_t x;
    mpz_init(x);
    mpz_mul_2exp(x, det->value, 1);
    for (mpz_set_ui(product, 1); mpz_cmp(product, x) <= 0; count++)
        if (det->pivots[count / RNS_LANES].at[count % RNS_LANES] != 0)
            mpz_mul_ui(product, product, det->primes.moduli.values[count]);
    const size_t batches = (count + RNS_LANES - 1) / RNS_LANES;
    const size_t limbs = inversion->limbs =
        planar_marginal_limbs((double)mpz_sizeinbase(det->value, 2));
    inversion->fractions = alloc_zeroed(batches * RNS_LANES * limbs, sizeof(mp_limb_t));
    for (size_t i = 0; i < count; i++) {
        const uint64_t prime = det->primes.moduli.values[i];
        if (mpz_fdiv_q_ui(x, product, prime))
            continue;
        const uint64_t inverse = inverse_modulo(x, prime);
        mpz_set_ui(x, inverse * mpz_fdiv_ui(det->value, prime) % prime);
        mpz_mul_2exp(x, x, limbs * GMP_NUMB_BITS);
        mpz_cdiv_q_ui(x, x, prime);
        mpn_copyi(inversion->fractions + i * limbs, mpz_limbs_read(x), (mp_size_t)mpz_size(x));
    }
    mpz_clear(x);
    return batches;
}

static struct view lower_of(const struct inversion *inversion, rns *factors, size_t front)
{
    const struct front_lines *lines = &inversion->det->schedule.at[front];
    return view_over(factors + inversion->factors_at[front], lines->rows, lines->pivots);
}

static struct view upper_of(const struct inversion *inversion, rns *factors, size_t front)
{
    const struct front_lines *lines = &inversion->det->schedule.at[front];
    return view_over(factors + inversion->factors_at[front] + lines->rows * lines->pivots,
                     lines->pivots, lines->cols);
}

static struct view gradient_of(const struct inversion *inversion, rns *gradients, size_t front)
{
    const struct front_lines *lines = &inversion->det->schedule.at[front];
    return view_over(gradients + inversion->gradient_at[front], lines->rows, lines->cols);
}

static void go_up(const struct inversion *inversion, struct inversion_room *room,
                  const struct prime_batch *mod)
{
    const struct pivot_schedule *schedule = &inversion->det->schedule;
    rns unused = {0};
    for (size_t front = 0; front < schedule->fronts->count; front++) {
        const struct view view =
            elimination_step(&room->elimination, schedule, front, &unused, mod);
        const struct view lower = lower_of(inversion, room->factors, front);
        const struct view upper = upper_of(inversion, room->factors, front);
        view_copy(&lower, &view);
        view_copy(&upper, &view);
    }
}

/* A front's Schur complement is a term of its parent, and so has the same gradient. */
static struct view inherit(const struct inversion *inversion, struct inversion_room *room,
                           size_t front)
{
    const struct pivot_schedule *schedule = &inversion->det->schedule;
    const size_t parent = schedule->fronts->at[front].parent, pivots = schedule->at[front].pivots;
    const uint32_t *rows = pivot_schedule_rows(schedule, front),
                   *cols = pivot_schedule_cols(schedule, front);
    const uint32_t *place = room->elimination.place;
    const struct view gradient = gradient_of(inversion, room->gradients, front);
    struct view above = {0};
    if (parent != NO_FRONT) {
        above = gradient_of(inversion, room->gradients, parent);
        pivot_schedule_place(schedule, parent, room->elimination.place);
    }
    for (size_t i = 0; i < gradient.rows; i++)
        for (size_t j = 0; j < gradient.cols; j++)
            *view_at(&gradient, i, j) = i < pivots || j < pivots
                                            ? (rns){0}
                                            : *view_at(&above, place[rows[i]], place[cols[j]]);
    return gradient;
}

static void add_cells(const struct inversion *inversion, struct inversion_room *room, size_t front,
                      size_t batch)
{
    const struct fronts *fronts = inversion->det->schedule.fronts;
    const struct prime_batch *mod = &inversion->det->primes.batch[batch];
    const struct view gradient = gradient_of(inversion, room->gradients, front);
    const uint32_t *place = room->elimination.place;
    const size_t limbs = inversion->limbs;
    pivot_schedule_place(&inversion->det->schedule, front, room->elimination.place);
    for (size_t i = fronts->at[front].first_cell; i < fronts->at[front].end_cell; i++) {
        const struct entry *cell = &fronts->cells[i];
        rns marginal;
        rns_set(&marginal, cell->weight, mod);
        rns_multiply(&marginal, view_at(&gradient, place[cell->row], place[fronts->n + cell->col]),
                     mod);
        for (size_t j = 0; j < RNS_LANES; j++)
            mpn_addmul_1(
                room->sums + i * limbs, inversion->fractions + (batch * RNS_LANES + j) * limbs,
                (mp_size_t)limbs,
                (mp_limb_t)(int64_t)(marginal.at[j] + (marginal.at[j] < 0) * mod->primes.at[j]));
    }
}

static void invert_batch(void *context, size_t batch, unsigned thread)
{
    const struct inversion *inversion = context;
    const struct fronts *fronts = inversion->det->schedule.fronts;
    const struct prime_batch *mod = &inversion->det->primes.batch[batch];
    struct inversion_room room = inversion->rooms[thread];
    if (!room.sums) {
        room.factors = alloc_aligned(inversion->factor_count, sizeof *room.factors);
        room.gradients = alloc_aligned(inversion->gradient_count, sizeof *room.gradients);
        room.sums = alloc_zeroed(fronts->cell_count * inversion->limbs, sizeof *room.sums);
    }
    go_up(inversion, &room, mod);
    for (size_t front = fronts->count; front-- > 0;) {
        const struct view gradient = inherit(inversion, &room, front);
        const struct view lower = lower_of(inversion, room.factors, front);
        const struct view upper = upper_of(inversion, room.factors, front);
        lu_gradient(&gradient, &lower, &upper, mod);
        add_cells(inversion, &room, front, batch);
    }
    inversion->rooms[thread] = room;
    progress_add(inversion->effort.progress, inversion->effort.portion);
}

static void read_sums(const struct inversion *inversion, const mpz_t product, double *marginals)
{
    const size_t limbs = inversion->limbs;
    long above, below, exponent;
    const double ratio =
        mpz_get_d_2exp(&above, product) / mpz_get_d_2exp(&below, inversion->det->value);
    mpz_t sum;
    mpz_init(sum);
    for (size_t cell = 0; cell < inversion->det->schedule.fronts->cell_count; cell++) {
        mp_limb_t *total = mpz_limbs_write(sum, (mp_size_t)limbs);
        mpn_zero(total, (mp_size_t)limbs);
        for (unsigned i = 0; i < inversion->effort.threads; i++)
            if (inversion->rooms[i].sums)
                mpn_add_n(total, total, inversion->rooms[i].sums + cell * limbs, (mp_size_t)limbs);
        mpz_limbs_finish(sum, (mp_size_t)limbs);
        const double leading = mpz_get_d_2exp(&exponent, sum) * ratio;
        marginals[cell] =
            ldexp(leading, (int)(exponent + above - below - (long)limbs * GMP_NUMB_BITS));
    }
    mpz_clear(sum);
}

void planar_marginals(const struct determinant *det, double *marginals, struct effort effort)
{
    struct inversion inversion = {det, effort,
                                  .rooms = alloc_zeroed(effort.threads, sizeof *inversion.rooms)};
    mpz_t product;
    mpz_init(product);
    const size_t batches = choose_primes(&inversion, product);
    inversion.effort.portion /= (double)batches;
    lay_out(&inversion);
    parallel_for(effort.threads, batches, invert_batch, &inversion);
    read_sums(&inversion, product, marginals);
    for (struct inversion_room *room = inversion.rooms; effort.threads--; room++) {
        elimination_free(&room->elimination);
        free(room->factors);
        free(room->gradients);
        free(room->sums);
    }
    free(inversion.rooms);
    free(inversion.fractions);
    free(inversion.factors_at);
    free(inversion.gradient_at);
    mpz_clear(product);
}
