#include "rook/sampling/resample.h"

#include <assert.h>
#include <math.h>

#include "base/alloc.h"
#include "base/random.h"

#define CHECKPOINT_SECONDS 35e-9 /* one particle at one checkpoint, */
#define PLANE_SECONDS 0.4e-9     /* and weighing and perhaps copying a number of its state */

/* Between two checkpoints. On power grids, 28 steps had nearly twice the variance of 16. */
enum { CHECKPOINT_STEPS = 12 };

/* Checkpoints times columns, which bounds their memory. */
enum { MOST_ENTRIES = 1000000 };

/* For a free column that must be taken and no longer can be. */
#define HOPELESS (-10000.0)

/* `potential` is as it stands before `step`, and the checkpoint before this one is at `since`. */
static struct checkpoint checkpoint_new(const struct proposal *proposal, const double *potential,
                                        size_t since, size_t step)
{
    const struct sequence *sequence = &proposal->sequence;
    struct checkpoint checkpoint = {.step = step};
    checkpoint.col = alloc_array(sequence->padding + 1, sizeof *checkpoint.col);
    for (uint32_t col = 0; col <= sequence->padding; col++)
        if (sequence->opens[col] < step &&
            sequence->closes[col] >= (proposal->leftover > 0 ? step : since))
            checkpoint.col[checkpoint.count++] = col;
    checkpoint.col = alloc_resize(checkpoint.col, checkpoint.count, sizeof *checkpoint.col);
    checkpoint.log_potential = alloc_array(checkpoint.count, sizeof *checkpoint.log_potential);
    const double unit = proposal->leftover > 0 ? proposal->leftover : 1;
    for (size_t i = 0; i < checkpoint.count; i++)
        checkpoint.log_potential[i] =
            (float)fmax(log2(potential[checkpoint.col[i]] / unit), HOPELESS);
    return checkpoint;
}

struct checkpoints checkpoints_new(const struct proposal *proposal)
{
    const struct sequence *sequence = &proposal->sequence;
    const size_t count =
        1 + min_size(sequence->steps / CHECKPOINT_STEPS, MOST_ENTRIES / sequence->padding);
    struct checkpoints checkpoints = {
        .list = alloc_array(count, sizeof *checkpoints.list),
        .count = count,
        .log_factorial = alloc_array(sequence->idle + 1, sizeof *checkpoints.log_factorial),
    };
    for (size_t n = 0; n <= sequence->idle; n++)
        checkpoints.log_factorial[n] = (float)(lgamma((double)n + 1) / M_LN2);
    double *potential = alloc_array(sequence->padding + 1, sizeof *potential);
    proposal_last_potentials(proposal, potential);
    for (size_t i = count, step = sequence->steps; i--;) {
        while (step > sequence->steps * (i + 1) / (count + 1)) {
            step--;
            for (size_t j = sequence->first[step]; j < sequence->first[step + 1]; j++)
                potential[sequence->col[j]] += proposal->scale[step] * sequence_weight(sequence, j);
        }
        checkpoints.list[i] =
            checkpoint_new(proposal, potential, sequence->steps * i / (count + 1), step);
    }
    free(potential);
    return checkpoints;
}

double checkpoints_seconds(const struct checkpoints *checkpoints, const struct sampler *sampler)
{
    size_t planes = 0;
    for (size_t i = 0; i < checkpoints->count; i++)
        planes += checkpoints->list[i].count + (sampler->remembers ? checkpoints->list[i].step : 0);
    return (double)sampler->size *
           (CHECKPOINT_SECONDS * (double)checkpoints->count + PLANE_SECONDS * (double)planes);
}

void checkpoints_free(struct checkpoints *checkpoints)
{
    for (size_t i = 0; i < checkpoints->count; i++) {
        free(checkpoints->list[i].col);
        free(checkpoints->list[i].log_potential);
    }
    free(checkpoints->list);
    free(checkpoints->log_factorial);
}

/* A particle's lookahead is the proposal's guess at its ways to go on. Any guess keeps the estimate
 * unbiased, so long as just what multiplies a weight divides it again. */
struct lookahead {
    double fraction; /* from 1 to 2 */
    int exponent;
    uint32_t copies; /* that it becomes */
};

static void weigh_lookaheads(struct particles *particles, const struct checkpoints *checkpoints,
                             const struct checkpoint *checkpoint, struct lookahead *lookaheads)
{
    const size_t padding = particles->sampler.proposal->sequence.padding;
    for (size_t at = 0; at < particles->sampler.size;) {
        const union bit_plane *room = particles_state(particles, at);
        lane_floats sum = {0};
        for (size_t i = 0; i < checkpoint->count; i++)
            sum += checkpoint->log_potential[i] *
                   __builtin_convertvector(room[checkpoint->col[i]].ints, lane_floats);
        for (int lane = 0; lane < LANES; lane++, at++) {
            const float bits = sum[lane] - checkpoints->log_factorial[room[padding].ints[lane]];
            const int whole = (int)bits - (bits < 0);
            lookaheads[at] = (struct lookahead){1.0 + bits - whole, whole, 0};
            particles->weight[at] *= lookaheads[at].fraction;
            particles->exponent[at] += whole;
        }
    }
}

static void copy_particle(struct particles *particles, const struct checkpoint *checkpoint,
                          size_t from, size_t to)
{
    const union bit_plane *source = particles_state(particles, from);
    union bit_plane *target = particles_state(particles, to);
    for (size_t i = 0; i < checkpoint->count; i++)
        target[checkpoint->col[i]].ints[to % LANES] = source[checkpoint->col[i]].ints[from % LANES];
    if (particles->sampler.remembers) {
        const size_t taken = particles->planes - particles->sampler.proposal->sequence.steps;
        for (size_t plane = taken; plane < taken + checkpoint->step; plane++)
            target[plane].ints[to % LANES] = source[plane].ints[from % LANES];
    }
    particles->weight[to] = particles->weight[from];
    particles->exponent[to] = particles->exponent[from];
}

/* Systematic resampling. Returns the logarithm of the factor that it takes out of all weights. */
static double resample(struct particles *particles, const struct checkpoint *checkpoint,
                       struct lookahead *lookaheads)
{
    const size_t size = particles->sampler.size;
    const int exponent = particles_align(particles);
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += particles->weight[i];
    if (sum == 0)
        return -INFINITY;
    /* A pinned particle is raised to the weight that makes it survive. */
    const double raise =
        particles->sampler.pinned ? fmax(sum / (double)(size - 2) - particles->weight[0], 0) : 0;
    particles->weight[0] += raise;
    const double stride = (double)size / (sum + raise);
    double reach = random_unit(&particles->random);
    for (size_t i = 0, given = 0; i < size; i++) {
        reach += particles->weight[i] * stride;
        const size_t due = i + 1 < size ? min_size((size_t)reach, size) : size;
        lookaheads[i].copies = (uint32_t)(due - given);
        given = due;
        particles->weight[i] = particles->weight[i] > 0 ? 1 / lookaheads[i].fraction : 0;
        particles->exponent[i] = -lookaheads[i].exponent;
    }
    for (size_t i = 0, vacant = 0; i < size; i++) {
        for (size_t copy = 1; copy < lookaheads[i].copies; copy++) {
            while (lookaheads[vacant].copies)
                vacant++;
            copy_particle(particles, checkpoint, i, vacant++);
        }
    }
    return M_LN2 * exponent + log(sum / (double)size);
}

double resample_run(struct particles *particles, const struct checkpoints *checkpoints,
                    uint64_t seed)
{
    assert(!checkpoints || !particles->sampler.bethe);
    struct lookahead *lookaheads = alloc_zeroed(particles->sampler.size, sizeof *lookaheads);
    double log_unit =
        particles->sampler.proposal->log_factor - log((double)particles->sampler.size);
    size_t step = 0;
    particles_start(particles, seed);
    for (size_t i = 0; checkpoints && i < checkpoints->count && log_unit > -INFINITY; i++) {
        const struct checkpoint *checkpoint = &checkpoints->list[i];
        particles_advance(particles, step, checkpoint->step);
        weigh_lookaheads(particles, checkpoints, checkpoint, lookaheads);
        log_unit += resample(particles, checkpoint, lookaheads);
        step = checkpoint->step;
    }
    free(lookaheads);
    if (log_unit == -INFINITY)
        return log_unit;
    particles_advance(particles, step, particles->sampler.proposal->sequence.steps);
    return log_unit + M_LN2 * particles_align(particles);
}
