/* The next cell comes from the half-filled fact that is closest to full. A tilt across the board
 * adds to that distance: a gentle one settles ties, and a steep one makes a straight sweep. */
#include "mine/diagram/schedule.h"

#include <assert.h>
#include <math.h>

#include "base/random.h"
#include "base/util.h"

/* A try costs about as much for each cell as TRY_NODES nodes of the estimate, which is some ten
 * times the true number. On drafts and pegboards, the best of 64 tilts gave diagrams 2 to 100 times
 * smaller than the level order. The steepest tilts that won were near 3. */
enum { TRY_NODES = 400, MOST_TRIES = 256, MOST_TURNS = 1 << 17 };
static const double GENTLEST = 0.1, STEEPEST = 4;

struct tilt {
    double down, right;
};

/* A half-filled fact. Vacant while `fact` is 0. */
struct slot {
    fact_id fact;
    int32_t least, most, cells, cells_left;
    uint32_t passed; /* entries of a long fact's list that are known to be placed */
    double height;
};

struct ordering {
    const struct region *region;
    const uint8_t *layout;
    struct tilt tilt;
    bool *placed; /* by place in the region */
    struct slot *slots;
    uint32_t slot_count;
    struct schedule schedule;
    size_t touch_count, touch_capacity;
};

static double height(const struct region *region, struct tilt tilt, spot at)
{
    if (tilt.down == 0 && tilt.right == 0)
        return 0;
    const struct cell cell = plane_cell(&region->field->plane, at);
    return tilt.down * (double)cell.row + tilt.right * (double)cell.col;
}

static bool is_sooner(const struct slot *a, const struct slot *b)
{
    const double lead = b->cells_left + b->height - (a->cells_left + a->height);
    return lead != 0 ? lead > 0 : a->fact < b->fact;
}

/* The lowest cell that is left of the soonest fact, or just the next of a long one. */
static spot next_cell(const struct ordering *ordering)
{
    const struct region *region = ordering->region;
    struct slot *soonest = NULL;
    for (struct slot *slot = ordering->slots; slot < ordering->slots + ordering->slot_count; slot++)
        if (slot->fact && (!soonest || is_sooner(slot, soonest)))
            soonest = slot;
    assert(soonest);
    struct walk cell = minefield_cells(region->field, soonest->fact);
    const bool is_long = soonest->cells > LONG_FACT;
    if (is_long)
        cell.next += soonest->passed;
    spot best = 0;
    double lowest = INFINITY;
    for (; !(is_long && best) && walk_on(&cell); soonest->passed++) {
        if (!region_is_inner(region, cell.at) || ordering->placed[region->places[cell.at]])
            continue;
        const double here = height(region, ordering->tilt, cell.at);
        best = here < lowest ? cell.at : best;
        lowest = fmin(here, lowest);
    }
    return best;
}

static int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* A clue lies at its own cell, and any other fact at the mean of its cells. */
static struct slot open_slot(const struct ordering *ordering, fact_id fact)
{
    const struct region *region = ordering->region;
    const bool is_clue = fact < region->field->size;
    struct slot slot = {fact, .height = is_clue ? height(region, ordering->tilt, fact) : 0};
    int32_t held = 0;
    for (struct walk cell = minefield_cells(region->field, fact); walk_on(&cell);)
        if (region_is_inner(region, cell.at)) {
            slot.cells++;
            slot.height +=
                is_clue ? 0 : (height(region, ordering->tilt, cell.at) - slot.height) / slot.cells;
        } else {
            assert(ordering->layout);
            held += ordering->layout[cell.at];
        }
    const struct fact left = minefield_fact(region->field, fact);
    slot.least = clamp(fact_least(left) - held, 0, INT32_MAX);
    slot.most = clamp(left.mines - held, -1, slot.cells);
    slot.cells_left = slot.cells;
    return slot;
}

static struct touch touch_fact(struct ordering *ordering, fact_id fact)
{
    uint32_t index = ordering->slot_count;
    for (uint32_t i = ordering->slot_count; i--;) {
        index = ordering->slots[i].fact && ordering->slots[i].fact != fact ? index : i;
        if (ordering->slots[i].fact == fact)
            break;
    }
    struct slot *slot = &ordering->slots[index];
    if (index == ordering->slot_count || !slot->fact) {
        ordering->slot_count += index == ordering->slot_count;
        *slot = open_slot(ordering, fact);
        const int32_t largest = slot->most < slot->cells ? slot->most : slot->least;
        ordering->schedule.largest = clamp(largest, ordering->schedule.largest, INT32_MAX);
    }
    return (struct touch){index, slot->least, slot->most, --slot->cells_left};
}

/* The product of how many states each half-filled fact may be in. The counts of mines with which it
 * is sure to hold are one state. One that is not exact seldom reaches all of its states, and counts
 * for less: that made the diagram of 10 queens six times smaller. */
static double count_states(const struct ordering *ordering)
{
    double states = 1;
    for (const struct slot *slot = ordering->slots; slot < ordering->slots + ordering->slot_count;
         slot++) {
        if (!slot->fact)
            continue;
        const int32_t fewest = clamp(slot->least - slot->cells_left, 0, INT32_MAX);
        const int32_t most = clamp(slot->cells - slot->cells_left, 0, slot->most);
        const int32_t merged = clamp(slot->most - slot->cells_left, 0, most) - slot->least;
        const double own = 1 + most - fewest - clamp(merged, 0, INT32_MAX);
        states *= slot->least == slot->most ? own : sqrt(own);
    }
    return states;
}

static void place_cell(struct ordering *ordering, spot cell)
{
    struct schedule *schedule = &ordering->schedule;
    const size_t first = ordering->touch_count;
    for (struct walk fact = minefield_facts(ordering->region->field, cell); walk_on(&fact);) {
        if (ordering->touch_count == ordering->touch_capacity)
            schedule->touches = alloc_grow(schedule->touches, &ordering->touch_capacity,
                                           ordering->touch_count + 1, sizeof(struct touch));
        schedule->touches[ordering->touch_count++] = touch_fact(ordering, fact.at);
    }
    for (size_t i = first; i < ordering->touch_count; i++)
        if (!schedule->touches[i].cells_left)
            ordering->slots[schedule->touches[i].slot].fact = 0;
    ordering->placed[ordering->region->places[cell]] = true;
    const double states = count_states(ordering);
    schedule->nodes += states;
    schedule->turns[schedule->count++] =
        (struct turn){cell, ordering->slot_count, (uint32_t)(ordering->touch_count - first),
                      (float)fmin(states, 1e38)};
}

/* Starts with the `count` cells of `first`, and goes on greedily. Gives up, with a schedule that is
 * unfinished, once the estimate passes `to_beat`. */
static struct schedule schedule_from(const struct region *region, const uint8_t *layout,
                                     struct tilt tilt, const spot *first, size_t count,
                                     double to_beat)
{
    struct ordering ordering = {region,
                                layout,
                                tilt,
                                .placed = alloc_zeroed(region->inner + 1, sizeof(bool)),
                                .slots = alloc_array(region->facts.count, sizeof(struct slot)),
                                .schedule = {alloc_array(region->inner, sizeof(struct turn)),
                                             alloc_array(2 * region->inner, sizeof(struct touch))},
                                .touch_capacity = 2 * region->inner};
    for (size_t i = 0; i < region->inner && !(ordering.schedule.nodes > to_beat); i++)
        place_cell(&ordering, i < count ? first[i] : next_cell(&ordering));
    free(ordering.slots);
    free(ordering.placed);
    return ordering.schedule;
}

struct schedule schedule_greedily(const struct region *region, const uint8_t *layout)
{
    /* The region grew from its middle, so its last cell is at an end. */
    return schedule_from(region, layout, (struct tilt){0}, &region->cells.items[region->inner - 1],
                         1, INFINITY);
}

static void keep_better(struct schedule *best, struct schedule other)
{
    const bool is_better = other.nodes < best->nodes;
    schedule_free(is_better ? best : &other);
    *best = is_better ? other : *best;
}

/* Row by row, or column by column. Where every line has a total, no greedy order finds these. */
static void try_sweep(const struct region *region, bool by_cols, struct schedule *best)
{
    const struct plane *plane = &region->field->plane;
    struct ids order = {0};
    for (size_t i = 0; i < region->inner; i++) {
        const struct cell at = plane_cell(plane, region->cells.items[i]);
        ids_add(&order,
                by_cols ? (uint32_t)(at.col * plane->rows + at.row) : region->cells.items[i]);
    }
    ids_sort(&order);
    for (size_t i = 0; by_cols && i < order.count; i++)
        order.items[i] = plane_spot(
            plane, (struct cell){order.items[i] % plane->rows, order.items[i] / plane->rows});
    keep_better(
        best, schedule_from(region, NULL, (struct tilt){0}, order.items, order.count, best->nodes));
    free(order.items);
}

static void try_tilt(const struct region *region, struct tilt tilt, struct schedule *best)
{
    spot first = 0;
    double lowest = INFINITY;
    for (size_t i = 0; i < region->inner; i++) {
        const double here = height(region, tilt, region->cells.items[i]);
        first = here < lowest ? region->cells.items[i] : first;
        lowest = fmin(here, lowest);
    }
    keep_better(best, schedule_from(region, NULL, tilt, &first, 1, best->nodes));
}

struct schedule schedule_with_care(const struct region *region)
{
    struct schedule best = schedule_greedily(region, NULL);
    assert(best.count);
    const double try_nodes = (double)best.count * TRY_NODES;
    for (int by_cols = 0; by_cols <= 1; by_cols++)
        if (minefield_has_lists(region->field) && try_nodes < best.nodes)
            try_sweep(region, by_cols, &best);
    const size_t most_tries = min_size(MOST_TRIES, 2 + MOST_TURNS / best.count);
    uint64_t seed = 1;
    for (size_t tries = 1; tries <= most_tries && (double)tries * try_nodes < best.nodes; tries++) {
        /* Steps of the golden angle spread any number of directions evenly. */
        const double angle = (double)tries * M_PI * (3 - sqrt(5));
        const double steepness = GENTLEST * pow(STEEPEST / GENTLEST, random_unit(&seed));
        try_tilt(region, (struct tilt){steepness * sin(angle), steepness * cos(angle)}, &best);
    }
    return best;
}

void schedule_free(struct schedule *schedule)
{
    free(schedule->turns);
    free(schedule->touches);
}
