/* The next cell comes from the half-filled clue that is closest to full. A slope across the board
 * adds to that distance: a gentle one settles ties, and a steep one makes a straight sweep. */
#include "mine/count/schedule.h"

#include <assert.h>
#include <math.h>

#include "base/random.h"
#include "base/util.h"

/* A try costs about as much for each cell as TRY_NODES nodes of the bound, which is some ten times
 * the true number. On drafts and pegboards, the best of 64 slopes gave diagrams 2 to 100 times
 * smaller than the level order. The steepest slopes that won were near 3. */
enum { TRY_NODES = 400, MOST_TRIES = 256, MOST_TURNS = 1 << 17 };
static const double GENTLEST = 0.1, STEEPEST = 4;

struct slope {
    double down, right;
};

/* A half-filled clue. Vacant while `clue` is 0. */
struct open_clue {
    spot clue;
    uint8_t mines, safes, cells_left;
    double height;
};

struct ordering {
    const struct region *region;
    const uint8_t *layout;
    struct slope slope;
    bool *placed; /* by place in the region */
    struct open_clue *slots;
    uint32_t slot_count;
};

static double height(struct slope slope, struct cell cell)
{
    return slope.down * (double)cell.row + slope.right * (double)cell.col;
}

static bool is_sooner(const struct open_clue *a, const struct open_clue *b)
{
    const double lead = b->cells_left + b->height - (a->cells_left + a->height);
    return lead != 0 ? lead > 0 : a->clue < b->clue;
}

static spot next_cell(const struct ordering *ordering)
{
    const struct region *region = ordering->region;
    const struct open_clue *soonest = NULL;
    for (const struct open_clue *slot = ordering->slots;
         slot < ordering->slots + ordering->slot_count; slot++)
        if (slot->clue && (!soonest || is_sooner(slot, soonest)))
            soonest = slot;
    assert(soonest);
    spot best = 0;
    double lowest = INFINITY;
    for (unsigned mask = region->field->clues[soonest->clue].open; mask; mask &= mask - 1) {
        const size_t i = (size_t)__builtin_ctz(mask);
        const spot cell = soonest->clue + region->field->around[i];
        const double here = height(ordering->slope, (struct cell){i / 3, i % 3});
        if (here < lowest && region_is_inner(region, cell) &&
            !ordering->placed[region->places[cell]]) {
            best = cell;
            lowest = here;
        }
    }
    return best;
}

static struct touch touch_clue(struct ordering *ordering, spot clue)
{
    uint32_t vacant = ordering->slot_count;
    for (uint32_t i = ordering->slot_count; i--;) {
        struct open_clue *slot = &ordering->slots[i];
        if (slot->clue == clue)
            return (struct touch){i, 0, --slot->cells_left};
        if (!slot->clue)
            vacant = i;
    }
    ordering->slot_count += vacant == ordering->slot_count;
    const struct minefield *field = ordering->region->field;
    assert(ordering->layout || !region_has_rim(ordering->region));
    uint8_t mines = (uint8_t)field->clues[clue].mines, inner = 0;
    spot cells[BLOCK];
    for (size_t i = minefield_cells_of(field, clue, cells); i--;)
        if (region_is_inner(ordering->region, cells[i]))
            inner++;
        else if (ordering->layout)
            mines -= ordering->layout[cells[i]];
    ordering->slots[vacant] =
        (struct open_clue){clue, mines, inner - mines, inner - 1,
                           height(ordering->slope, minefield_cell(field, clue))};
    return (struct touch){vacant, mines, inner - 1};
}

static struct turn place_cell(struct ordering *ordering, spot cell)
{
    spot clues[BLOCK];
    struct turn turn = {.cell = cell};
    turn.touch_count = (uint32_t)minefield_clues_of(ordering->region->field, cell, clues);
    for (size_t i = 0; i < turn.touch_count; i++)
        turn.touches[i] = touch_clue(ordering, clues[i]);
    for (size_t i = 0; i < turn.touch_count; i++)
        if (!turn.touches[i].cells_left)
            ordering->slots[turn.touches[i].slot].clue = 0;
    turn.slots = ordering->slot_count;
    ordering->placed[ordering->region->places[cell]] = true;
    return turn;
}

/* The product of how many numbers of mines each half-filled clue may lack. */
static double count_states(const struct ordering *ordering)
{
    double states = 1;
    for (size_t i = 0; i < ordering->slot_count; i++) {
        const struct open_clue slot = ordering->slots[i];
        if (slot.clue)
            states *= (double)(1 + min_size(slot.mines, slot.cells_left) -
                               excess(slot.cells_left, slot.safes));
    }
    return states;
}

static struct schedule schedule_from(const struct region *region, const uint8_t *layout,
                                     struct slope slope, spot first)
{
    struct ordering ordering = {
        region, layout, slope, .placed = alloc_zeroed(region->inner + 1, sizeof(bool)),
        .slots = alloc_array(region->clues.count, sizeof(struct open_clue))};
    struct schedule schedule = {alloc_array(region->inner, sizeof(struct turn)), region->inner, 0};
    for (size_t i = 0; i < schedule.count; i++) {
        schedule.turns[i] = place_cell(&ordering, i ? next_cell(&ordering) : first);
        schedule.nodes += count_states(&ordering);
    }
    free(ordering.slots);
    free(ordering.placed);
    return schedule;
}

struct schedule schedule_greedily(const struct region *region, const uint8_t *layout)
{
    /* The region grew from its middle, so its last cell is at an end. */
    return schedule_from(region, layout, (struct slope){0}, region->cells.items[region->inner - 1]);
}

static spot lowest_cell(const struct region *region, struct slope slope)
{
    spot best = 0;
    double lowest = INFINITY;
    for (size_t i = 0; i < region->inner; i++) {
        const double here = height(slope, minefield_cell(region->field, region->cells.items[i]));
        if (here < lowest) {
            best = region->cells.items[i];
            lowest = here;
        }
    }
    return best;
}

struct schedule schedule_with_care(const struct region *region)
{
    struct schedule best = schedule_greedily(region, NULL);
    const size_t most_tries = min_size(MOST_TRIES, 2 + MOST_TURNS / best.count);
    uint64_t seed = 1;
    for (size_t tries = 1;
         tries <= most_tries && (double)(tries * best.count * TRY_NODES) < best.nodes; tries++) {
        /* Steps of the golden angle spread any number of directions evenly. */
        const double angle = (double)tries * M_PI * (3 - sqrt(5));
        const double steepness = GENTLEST * pow(STEEPEST / GENTLEST, random_unit(&seed));
        const struct slope slope = {steepness * sin(angle), steepness * cos(angle)};
        const struct schedule other =
            schedule_from(region, NULL, slope, lowest_cell(region, slope));
        const bool better = other.nodes < best.nodes;
        free(better ? best.turns : other.turns);
        best = better ? other : best;
    }
    return best;
}
