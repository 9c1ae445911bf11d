/* The breakout method: make a flip that lowers the weighted error of the clues, and where there is
 * none, make the unmet clue weigh more. */
#include "mine/guess/descent.h"

#include "base/alloc.h"
#include "base/random.h"

/* Sweeps without a new best before giving up. 16 left more to mend, and 256 gained nothing. */
enum { PATIENCE = 64, FIRST_WEIGHT = 4 };

struct pull {
    int8_t excess;
    bool listed;
    uint16_t weight; /* 0 where there is no clue */
};

struct descent {
    const struct minefield *field;
    uint8_t *layout;
    struct pull *pulls; /* by spot */
    struct spots unmet;
    uint64_t seed;
};

static void list_if_unmet(struct descent *descent, spot clue)
{
    struct pull *pull = &descent->pulls[clue];
    if (pull->excess && !pull->listed) {
        pull->listed = true;
        spots_add(&descent->unmet, clue);
    }
}

/* How much the weighted error falls if a cell's count changes by `step`. */
static int gain(const struct descent *descent, spot cell, int step)
{
    int sum = 0;
    for (unsigned mask = descent->field->shape; mask; mask &= mask - 1) {
        const struct pull pull = descent->pulls[cell + descent->field->around[__builtin_ctz(mask)]];
        sum += pull.excess * step < 0 ? pull.weight : -pull.weight;
    }
    return sum;
}

static void improve(struct descent *descent, spot clue)
{
    const bool too_many = descent->pulls[clue].excess > 0;
    const int step = too_many ? -1 : 1;
    spot spots[BLOCK], best = 0;
    int best_gain = 0;
    for (size_t i = 0, count = minefield_cells_of(descent->field, clue, spots); i < count; i++) {
        if (descent->layout[spots[i]] != too_many)
            continue;
        const int cell_gain = gain(descent, spots[i], step);
        if (cell_gain > best_gain || (cell_gain == best_gain && random_next(&descent->seed) & 1)) {
            best = spots[i];
            best_gain = cell_gain;
        }
    }
    if (!best) {
        descent->pulls[clue].weight++;
        return;
    }
    descent->layout[best] = !too_many;
    for (size_t i = 0, count = minefield_clues_of(descent->field, best, spots); i < count; i++) {
        descent->pulls[spots[i]].excess = (int8_t)(descent->pulls[spots[i]].excess + step);
        list_if_unmet(descent, spots[i]);
    }
}

/* Gives each unmet clue one turn. */
static void sweep(struct descent *descent, struct spots *spare)
{
    const struct spots turns = descent->unmet;
    descent->unmet = (struct spots){spare->items, 0, spare->capacity};
    for (size_t i = 0; i < turns.count; i++) {
        const spot clue = turns.items[i];
        if (descent->pulls[clue].excess)
            improve(descent, clue);
        descent->pulls[clue].listed = false;
        list_if_unmet(descent, clue);
    }
    *spare = turns;
}

size_t descent_improve(const struct minefield *field, uint8_t *layout)
{
    struct descent descent = {field, layout,
                              .pulls = alloc_zeroed(field->size, sizeof(struct pull))};
    for (spot at = 0; at < field->size; at++)
        if (field->clues[at].open) {
            descent.pulls[at] = (struct pull){(int8_t)minefield_excess(field, layout, at), false,
                                              (uint16_t)FIRST_WEIGHT};
            list_if_unmet(&descent, at);
        }
    struct spots spare = {0};
    size_t fewest = SIZE_MAX;
    for (int idle = 0; descent.unmet.count && idle < PATIENCE; idle++) {
        sweep(&descent, &spare);
        if (descent.unmet.count < fewest) {
            fewest = descent.unmet.count;
            idle = 0;
        }
    }
    free(spare.items);
    free(descent.unmet.items);
    free(descent.pulls);
    return descent.unmet.count;
}
