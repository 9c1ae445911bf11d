/* Random layouts. Each cell gets a height, and the highest cells get the mines. */
#include <math.h>

#include "base/random.h"
#include "base/util.h"
#include "mine/generate/draft.h"

/* Height 0 is for reserved cells. */
enum { HEIGHTS = 1024 };

static const double FLAT_FRACTION = 0.2, LAND_FRACTION = 0.48;

/* The finest hills are this many cells apart. Each octave doubles that, up to a quarter of the
 * board, and counts that much more. */
static const double FINEST = 2.5, GAIN = 1.3;
enum { MOST_OCTAVES = 4 };

/* Fractions of the height, chosen by eye: for the fall towards the edge, and for the grain that
 * frays the outline. A smooth outline is solved by its zeros and nines alone. */
static const double SINK = 0.4, GRAIN = 0.1;

/* Each step of roughness adds this much grain, and so has fewer zeros and nines. */
static const double ROUGH_GRAIN = 0.06;

static double corner(uint64_t seed, size_t row, size_t col)
{
    uint64_t state = seed + (row << 32) + col;
    return random_unit(&state);
}

static double blend(double from, double to, double t)
{
    return from + (to - from) * t * t * (3 - 2 * t);
}

/* Value noise, from 0 to 1: random at whole points, and smooth between them. */
static double noise(uint64_t seed, double y, double x)
{
    const size_t row = (size_t)y, col = (size_t)x;
    const double down = y - (double)row, right = x - (double)col;
    return blend(blend(corner(seed, row, col), corner(seed, row, col + 1), right),
                 blend(corner(seed, row + 1, col), corner(seed, row + 1, col + 1), right), down);
}

/* Hills that sink towards the edge, so that they read as a figure. It has no symmetry, which would
 * let a player copy one part from another. */
static double island(const struct draft *draft, uint64_t seed, size_t row, size_t col)
{
    const double rows = (double)draft->order->rows, cols = (double)draft->order->cols;
    const double y = (double)row + 0.5, x = (double)col + 0.5;
    double sum = 0, weights = 0, weight = 1, step = FINEST;
    for (int octave = 0; !octave || (octave < MOST_OCTAVES && 4 * step <= fmax(rows, cols));
         octave++) {
        sum += weight * noise(random_next(&seed), y / step, x / step);
        weights += weight;
        weight *= GAIN;
        step *= 2;
    }
    const double grain = GRAIN + ROUGH_GRAIN * draft->roughness;
    const double hills = sum / weights * (1 - grain) + corner(seed, row, col) * grain;
    const double down = 2 * y / rows - 1, across = 2 * x / cols - 1;
    const double outwards = (down * down + across * across) / 2;
    return hills * (1 - SINK) + (1 - outwards) * SINK;
}

void terrain_lay(struct draft *draft)
{
    const struct generate_order *order = draft->order;
    const bool flat = draft->field.safe_clues;
    const size_t area = draft->cells.count;
    const uint64_t seed = random_next(&draft->random);
    uint16_t *heights = alloc_zeroed(area, sizeof *heights);
    size_t counts[HEIGHTS] = {0};
    for (size_t i = 0; i < area; i++) {
        const double height = flat ? 0 : island(draft, seed, i / order->cols, i % order->cols);
        if (!draft->reserved[draft->cells.items[i]])
            heights[i] = (uint16_t)(1 + height * (HEIGHTS - 2));
        counts[heights[i]]++;
    }

    size_t wanted = (size_t)((flat ? FLAT_FRACTION : LAND_FRACTION) * (double)area + 0.5);
    wanted = order->has_total ? order->total : wanted;
    size_t shore = HEIGHTS - 1;
    for (; wanted > counts[shore]; shore--)
        wanted -= counts[shore];
    for (size_t i = 0; i < area; i++) {
        const bool drawn =
            heights[i] == shore && random_below(&draft->random, counts[shore]--) < wanted;
        wanted -= drawn;
        if (drawn || heights[i] > shore)
            draft_flip(draft, draft->cells.items[i]);
    }
    free(heights);
}
