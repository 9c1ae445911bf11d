#include "rook/sampling/particles.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/random.h"

#define STEP_SECONDS 3.2e-9    /* a step of one particle, */
#define OPTION_SECONDS 0.13e-9 /* each of its options, */
#define MISS_SECONDS 5e-9      /* and more once the particles outgrow */
#define CACHE_BYTES 8e6        /* the caches */
#define UPDATE_SECONDS 0.4e-9  /* updating an option's messages */

/* So many states take a step together. */
enum { ABREAST = 4 };

static size_t count_planes(const struct sampler *sampler)
{
    const struct sequence *sequence = &sampler->proposal->sequence;
    return (sampler->bethe ? bethe_planes(sequence) : sequence->padding + 1) +
           (sampler->remembers ? sequence->steps : 0);
}

double sampler_seconds(const struct sampler *sampler)
{
    const struct sequence *sequence = &sampler->proposal->sequence;
    const double misses = fmin(1, sampler_bytes(sampler) / CACHE_BYTES);
    return (double)sampler->size *
           ((STEP_SECONDS + misses * MISS_SECONDS) * (double)sequence->steps +
            OPTION_SECONDS * (double)(sequence->options + sequence->padding) +
            (sampler->bethe ? UPDATE_SECONDS * bethe_updates(sequence) : 0));
}

double sampler_bytes(const struct sampler *sampler)
{
    return (double)sampler->size * (4 * (double)count_planes(sampler) + 32);
}

struct particles particles_new(const struct sampler *sampler)
{
    const size_t planes = count_planes(sampler);
    return (struct particles){
        .sampler = *sampler,
        .planes = planes,
        .states = alloc_aligned(sampler->size / LANES * planes, sizeof(union bit_plane)),
        .sums = alloc_aligned(ABREAST * (sampler->proposal->sequence.widest + 1),
                              sizeof(union bit_plane)),
        .weight = alloc_aligned(sampler->size, sizeof(double)),
        .exponent = alloc_aligned(sampler->size, sizeof(int)),
    };
}

void particles_free(struct particles *particles)
{
    free(particles->states);
    free(particles->sums);
    free(particles->weight);
    free(particles->exponent);
}

void particles_start(struct particles *particles, uint64_t seed)
{
    const struct sampler *sampler = &particles->sampler;
    const struct sequence *sequence = &sampler->proposal->sequence;
    particles->random = seed;
    for (size_t i = 0; i < sampler->size; i++) {
        particles->weight[i] = 1;
        particles->exponent[i] = 0;
    }
    for (size_t i = 0; i < sampler->size; i += LANES) {
        union bit_plane *state = particles_state(particles, i);
        if (sampler->bethe)
            memcpy(state, sampler->bethe->start, bethe_planes(sequence) * sizeof *state);
        else
            for (size_t col = 0; col <= sequence->padding; col++)
                state[col].ints = (lane_ints){0} + (int32_t)sequence_room(sequence, col, 0);
    }
}

/* Exactly uniform below `bound`, or 0 if that is (Lemire). */
KERNEL int32_t draw_below(uint64_t *random, uint64_t bound)
{
    for (;;) {
        const unsigned __int128 product = (unsigned __int128)random_next(random) * bound;
        if ((uint64_t)product >= bound || (uint64_t)product >= -bound % bound)
            return (int32_t)(product >> 64);
    }
}

/* As bethe_step(), by the fixed proposal. */
KERNEL void sum_masses(const struct proposal *proposal, const union bit_plane *room, size_t step,
                       union bit_plane *sums)
{
    const size_t first = proposal->sequence.first[step],
                 count = proposal->sequence.first[step + 1] - first;
    const uint32_t *col = proposal->sequence.col + first;
    const int32_t *mass = proposal->mass + first;
    lane_ints sum = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        sum += mass[i] * room[col[i]].ints;
        sums[i].ints = sum;
    }
}

/* A step of LANES particles, in the making. */
struct lane_step {
    union bit_plane *state;
    union bit_plane *sums; /* for each i, the masses of the step's first i options */
    lane_ints target, index, mass;
};

KERNEL void draw_targets(struct lane_step *turn, size_t count, uint64_t *random)
{
    for (int lane = 0; lane < LANES; lane++)
        turn->target[lane] = draw_below(random, (uint64_t)turn->sums[count].ints[lane]);
}

KERNEL void find_targets(struct lane_step *turn, size_t count)
{
    const lane_ints beyond = ~turn->target;
    lane_ints index = {0};
#pragma GCC unroll 4
    for (size_t i = 1; i < count; i++)
        index -= (turn->sums[i].ints + beyond) >> 31; /* counts the sums up to the target */
    turn->index = index;
}

KERNEL void take_options(struct lane_step *turn, const uint32_t *col)
{
    const union bit_plane *sums = turn->sums;
    union bit_plane *room = turn->state;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++) {
        const int32_t i = turn->index[lane], mass = sums[i + 1].ints[lane] - sums[i].ints[lane];
        turn->mass[lane] = mass;
        room[col[i]].ints[lane] -= mass > 0;
    }
}

/* For the LANES particles from `at`. */
KERNEL void reweigh(struct particles *particles, size_t at, size_t step,
                    const struct lane_step *turn)
{
    const struct sequence *sequence = &particles->sampler.proposal->sequence;
    const size_t first = sequence->first[step];
    const lane_ints total = turn->sums[sequence->first[step + 1] - first].ints;
    const lane_ints mass = turn->mass - ((turn->mass - 1) >> 31); /* at a dead end, 0 / 1 */
    double *weight = particles->weight + at;
    for (int lane = 0; sequence->weight && lane < LANES; lane++)
        weight[lane] *= sequence->weight[first + (size_t)turn->index[lane]];
    *(lane_doubles *)weight *=
        __builtin_convertvector(total, lane_doubles) / __builtin_convertvector(mass, lane_doubles);
    /* A step multiplies by less than 2^32, and by less than 1 only with weights. */
    for (int lane = 0; (sequence->weight || step % 16 == 15) && lane < LANES; lane++) {
        if (weight[lane] > 0x1p256 || (weight[lane] < 0x1p-256 && weight[lane] > 0)) {
            int exponent;
            weight[lane] = frexp(weight[lane], &exponent);
            particles->exponent[at + (size_t)lane] += exponent;
        }
    }
}

/* Ends those of the LANES particles from `at` that have placed too many rooks before `step`. */
KERNEL void check_padding(struct particles *particles, size_t at, size_t step)
{
    const struct sequence *sequence = &particles->sampler.proposal->sequence;
    union bit_plane *room = particles_state(particles, at) + sequence->padding;
    for (int lane = 0; lane < LANES; lane++, at++) {
        if ((size_t)room->ints[lane] > sequence->steps - step) {
            room->ints[lane] = 0;
            particles->weight[at] = 0;
        }
    }
}

/* For `width` states from particle `at`. Each stage runs for all of them before the next, so that
 * what it stored lane by lane has arrived when it is loaded whole. */
KERNEL void take_turns(struct particles *particles, size_t at, size_t step, struct lane_step *turns,
                       size_t width)
{
    const struct sampler *sampler = &particles->sampler;
    const struct sequence *sequence = &sampler->proposal->sequence;
    const size_t first = sequence->first[step], count = sequence->first[step + 1] - first;
    for (size_t i = 0; i < width; i++)
        if (sampler->bethe)
            bethe_step(sampler->bethe, turns[i].state, step, turns[i].sums + 1);
        else
            sum_masses(sampler->proposal, turns[i].state, step, turns[i].sums + 1);
    uint64_t random = particles->random;
    for (size_t i = 0; i < width; i++)
        draw_targets(&turns[i], count, &random);
    particles->random = random;
    for (size_t i = 0; i < width; i++)
        find_targets(&turns[i], count);
    for (size_t i = 0; sampler->pinned && !at && i < count; i++)
        if (sequence->col[first + i] == sampler->pinned[sequence->row[step]])
            turns->index[0] = (int32_t)i;
    for (size_t i = 0; i < width; i++)
        take_options(&turns[i], sequence->col + first);
    for (size_t i = 0; i < width; i++, at += LANES) {
        reweigh(particles, at, step, &turns[i]);
        if (sampler->remembers)
            turns[i].state[particles->planes - sequence->steps + step].ints =
                turns[i].index + (int32_t)first;
        if (step >= sequence->rooks)
            check_padding(particles, at, step + 1);
    }
}

KERNEL void advance(struct particles *particles, size_t from, size_t to)
{
    const size_t size = particles->sampler.size,
                 widest = particles->sampler.proposal->sequence.widest;
    for (size_t at = 0; at < size; at += ABREAST * LANES) {
        struct lane_step turns[ABREAST];
        const size_t width = min_size(ABREAST, (size - at) / LANES);
        for (size_t i = 0; i < width; i++)
            turns[i] = (struct lane_step){.state = particles_state(particles, at + i * LANES),
                                          .sums = particles->sums + i * (widest + 1)};
        for (size_t step = from; step < to; step++)
            take_turns(particles, at, step, turns, width);
    }
}

KERNEL_VERSIONS(advance, (struct particles * particles, size_t from, size_t to),
                advance(particles, from, to))

void particles_advance(struct particles *particles, size_t from, size_t to)
{
    KERNEL_PICK(advance)(particles, from, to);
}

int particles_align(struct particles *particles)
{
    int top = INT_MIN / 2;
    for (size_t i = 0; i < particles->sampler.size; i++)
        if (particles->weight[i] > 0 && particles->exponent[i] > top)
            top = particles->exponent[i];
    for (size_t i = 0; i < particles->sampler.size; i++) {
        particles->weight[i] = ldexp(particles->weight[i], particles->exponent[i] - top);
        particles->exponent[i] = top;
    }
    return top;
}
