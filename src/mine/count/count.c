/* Components are independent but for the total. Each has a polynomial that counts its layouts by
 * their mines, and the count is the total's term in the product of them all. Without a total, every
 * layout is taken to have no mines. */
#include "mine/count/count.h"

#include <string.h>

#include "base/util.h"
#include "mine/count/paths.h"
#include "mine/count/pool.h"

/* A diagram with CELL_NODES for each cell is narrow: any search would take longer over it. One of
 * QUICK_NODES takes about 10 ms, as does proving the forced cells of a hard 30x30 grid. */
enum { CELL_NODES = 256, QUICK_NODES = 1 << 17 };

/* A node takes 8 bytes for its edges, as much again while the diagram grows or is trimmed, and if
 * it is on a path, 12 for its spread and 8 or more for its counts. */
enum { NODE_BYTES = 18, PATH_NODE_BYTES = 28 };

/* Most components are counted by the paths of a diagram. One that has none is a pool. */
struct component {
    struct paths paths;
    struct pool pool;
};

struct count {
    spot size;
    uint8_t *layout; /* by spot: the closed cells, and in the open ones the last layout */
    bool by_mines;
    size_t mines; /* that the open cells hold */
    struct component *components;
    size_t count, capacity;
    struct pool isolated;
    /* The isolated cells have by far the longest numbers, so they join last: the board is the
     * product of two leaves, all components together and those cells. */
    struct product bound, board;
    struct factor *all_bound; /* the root of the first */
    mpz_t layouts;
};

enum outcome { COUNTED, NO_LAYOUT, TOO_WIDE };

struct limits {
    size_t nodes, bytes;
};

static struct component *add_component(struct count *count)
{
    count->components =
        alloc_grow(count->components, &count->capacity, count->count + 1, sizeof(struct component));
    count->components[count->count] = (struct component){0};
    return &count->components[count->count++];
}

static bool add_if_pool(struct count *count, const struct region *region)
{
    const struct fact left = minefield_fact(region->field, region->facts.items[0]);
    if (region->facts.count > 1 || left.mines != fact_least(left))
        return false;
    struct pool *pool = &add_component(count)->pool;
    *pool = (struct pool){.kind = POOL_FIXED, .mines = (size_t)left.mines};
    for (size_t i = 0; i < region->inner; i++)
        ids_add(&pool->cells, region->cells.items[i]);
    return true;
}

static enum outcome add_diagram(struct count *count, const struct region *region,
                                struct limits limits, struct gauge *gauge)
{
    const size_t narrow = CELL_NODES * region->inner;
    struct diagram diagram = diagram_new(SIZE_MAX, limits.nodes + narrow);
    diagram.gauge = gauge;
    diagram_append(&diagram, schedule_with_care(region));
    const bool is_finished = !diagram.too_wide && !diagram.has_no_path;
    if (is_finished && diagram.nodes > QUICK_NODES)
        diagram_trim(&diagram);
    if (!is_finished || diagram.nodes > limits.bytes / PATH_NODE_BYTES + narrow) {
        diagram_free(&diagram);
        return diagram.has_no_path ? NO_LAYOUT : TOO_WIDE;
    }
    add_component(count)->paths = paths_new(diagram, count->by_mines, limits.bytes / 2);
    return COUNTED;
}

static enum outcome find_components(struct count *count, const struct minefield *field,
                                    struct limits limits, struct gauge *gauge)
{
    struct region region = region_new(field);
    bool *taken = alloc_zeroed(field->size, sizeof *taken);
    enum outcome outcome = COUNTED;
    for (spot at = 0, done = 0; outcome == COUNTED && at < field->size; at++) {
        if (!minefield_is_open(field, at) || taken[at])
            continue;
        if (!walk_first(minefield_facts(field, at))) {
            ids_add(&count->isolated.cells, at);
            continue;
        }
        region_move(&region, at, SIZE_MAX, NULL);
        for (size_t i = 0; i < region.inner; i++)
            taken[region.cells.items[i]] = true;
        /* The gauge follows the layers of a component that is most of the work. */
        if (!add_if_pool(count, &region))
            outcome =
                add_diagram(count, &region, limits, 2 * region.inner > field->open ? gauge : NULL);
        gauge_reach(gauge, done += (spot)region.inner, field->open);
    }
    free(taken);
    region_free(&region);
    return outcome;
}

/* Fills in a leaf for each component, and a last that is 1, so that there always is a leaf. Returns
 * the fewest mines that they hold together, and sets the most. */
static size_t fill_leaves(struct count *count, size_t *most)
{
    size_t least = *most = 0;
    count->bound = product_new(count->count + 1);
    mpz_set_ui(*product_leaf(&count->bound, count->count, 0, 1), 1);
    for (size_t i = 0; i < count->count; i++) {
        struct component *component = &count->components[i];
        const struct spread spread =
            component->paths.spreads
                ? component->paths.spreads[ROOT]
                : (struct spread){0, count->by_mines ? (uint32_t)component->pool.mines : 0, 1};
        mpz_t *ways = product_leaf(&count->bound, i, spread.low, spread.size);
        if (component->paths.spreads)
            paths_count(&component->paths, ways);
        else
            pool_count(&component->pool, 0, 1, ways);
        least += spread.low;
        *most += spread.low + spread.size - 1;
    }
    return least;
}

static void multiply(struct count *count)
{
    size_t most, least = fill_leaves(count, &most);
    least = max_size(least, excess(count->mines, count->isolated.cells.count));
    most = min_size(most, count->mines);
    if (least > most)
        return;
    const size_t size = most - least + 1;
    count->all_bound = product_multiply(&count->bound, least, most, true);
    count->board = product_new(2);
    mpz_t *ways = product_leaf(&count->board, 0, least, size);
    for (size_t k = 0; k < size; k++)
        mpz_set(ways[k], count->all_bound->ways[k]);
    const size_t fewest = count->mines - most;
    pool_count(&count->isolated, fewest, size, product_leaf(&count->board, 1, fewest, size));
    mpz_set(count->layouts,
            product_multiply(&count->board, count->mines, count->mines, true)->ways[0]);
}

static struct count *count_within(const struct minefield *field, struct limits limits,
                                  struct gauge *gauge)
{
    struct count *count = alloc_array(1, sizeof *count);
    *count =
        (struct count){field->size, memcpy(alloc_array(field->size, 1), field->values, field->size),
                       field->has_total, field->has_total ? field->total - field->mines : 0,
                       .isolated.kind = field->has_total ? POOL_BY_TOTAL : POOL_FREE};
    mpz_init(count->layouts);
    if (field->has_total && field->total < field->mines)
        return count;
    const enum outcome outcome = find_components(count, field, limits, gauge);
    if (outcome == COUNTED)
        multiply(count);
    if (outcome != TOO_WIDE)
        return count;
    count_free(count);
    return NULL;
}

struct count *count_new(const struct minefield *field, size_t bytes, struct gauge *gauge)
{
    return count_within(field, (struct limits){bytes / NODE_BYTES, bytes}, gauge);
}

struct count *count_if_quick(const struct minefield *field, size_t bytes)
{
    return count_within(field, (struct limits){QUICK_NODES, bytes}, NULL);
}

void count_free(struct count *count)
{
    if (count->bound.factors)
        product_free(&count->bound);
    if (count->board.factors)
        product_free(&count->board);
    for (size_t i = 0; i < count->count; i++) {
        if (count->components[i].paths.spreads)
            paths_free(&count->components[i].paths);
        free(count->components[i].pool.cells.items);
    }
    free(count->components);
    free(count->isolated.cells.items);
    free(count->layout);
    mpz_clear(count->layouts);
    free(count);
}

mpz_srcptr count_layouts(const struct count *count)
{
    return count->layouts;
}

void count_marginals(struct count *count, double *marginals)
{
    product_marginals(&count->board, &(double){1});
    product_marginals(&count->bound, count->board.factors[0].marginals);
    for (spot at = 0; at < count->size; at++)
        marginals[at] = count->layout[at];
    for (size_t i = 0; i < count->count; i++)
        if (count->components[i].paths.spreads)
            paths_marginals(&count->components[i].paths, count->bound.factors[i].marginals,
                            marginals);
        else
            pool_marginals(&count->components[i].pool, &count->bound.factors[i], marginals);
    pool_marginals(&count->isolated, &count->board.factors[1], marginals);
}

const uint8_t *count_layout(struct count *count, mpz_srcptr rank, uint64_t *seed)
{
    product_unrank(&count->board, count->mines, rank);
    product_unrank(&count->bound, count->board.factors[0].pieces, count->board.factors[0].rank);
    for (size_t i = 0; i < count->count; i++) {
        struct factor *factor = &count->bound.factors[i];
        if (count->components[i].paths.spreads)
            paths_follow(&count->components[i].paths, factor->pieces, factor->rank, count->layout);
        else
            pool_fill(&count->components[i].pool, factor, seed, count->layout);
    }
    pool_fill(&count->isolated, &count->board.factors[1], seed, count->layout);
    return count->layout;
}
