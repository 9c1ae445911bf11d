/* Counts go backwards, from the last node to the root. Probability then goes forwards, and splits
 * at each node in proportion to the counts on either branch. */
#include "mine/count/paths.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "base/util.h"
#include "mine/count/marginal.h"

/* Layers from one checkpoint to the next. That cuts the memory of a long diagram 30-fold. */
enum { CHECKPOINT = 64 };

/* A layer may have millions of nodes. Adding their terms so many at a time keeps the rounding
 * small. */
enum { BATCH = 1024 };

static uint32_t first_node(const struct diagram *diagram, size_t layer)
{
    return layer ? diagram->ends.items[layer - 1] : ROOT;
}

static mp_limb_t *entry(const struct path_counts *layer, size_t index)
{
    return layer->entries + index * layer->limbs;
}

/* The spread after one of a node's edges, with the mine on that edge included. */
static struct spread branch(const struct paths *paths, size_t node, uint32_t value)
{
    struct spread spread = paths->spreads[paths->diagram.next[node][value]];
    spread.low += value * paths->mine_weight;
    return spread;
}

static struct spread hull(struct spread a, struct spread b)
{
    if (!a.size || !b.size)
        return a.size ? a : b;
    const size_t low = min_size(a.low, b.low), end = max_size(a.low + a.size, b.low + b.size);
    return (struct spread){0, (uint32_t)low, (uint32_t)(end - low)};
}

/* Enough for the sum of any two of the layer's counts. */
static size_t limbs_for_sums(const struct path_counts *layer)
{
    mp_limb_t tops = 0;
    for (size_t i = 0; i < layer->count; i++)
        tops |= entry(layer, i)[layer->limbs - 1];
    return layer->limbs + (tops >> (GMP_LIMB_BITS - 1));
}

static void add_counts(const struct path_counts *sums, size_t to, const struct path_counts *terms,
                       struct spread from)
{
    mp_limb_t *restrict sum = entry(sums, to);
    const mp_limb_t *restrict term = entry(terms, from.first);
    if (sums->limbs == 1)
        for (size_t i = 0; i < from.size; i++)
            sum[i] += term[i];
    else
        for (size_t i = 0; i < from.size; i++, sum += sums->limbs, term += terms->limbs)
            mpn_add(sum, sum, (mp_size_t)sums->limbs, term, (mp_size_t)terms->limbs);
}

static void count_layer(struct paths *paths, size_t layer)
{
    struct path_counts *sums = &paths->layers[layer];
    const size_t first = first_node(&paths->diagram, layer), end = paths->diagram.ends.items[layer];
    *sums = (struct path_counts){.limbs = limbs_for_sums(sums + 1)};
    for (size_t node = first; node < end; node++) {
        paths->spreads[node] = hull(branch(paths, node, 0), branch(paths, node, 1));
        paths->spreads[node].first = (uint32_t)sums->count;
        sums->count += paths->spreads[node].size;
    }
    if (sums->count > UINT32_MAX)
        alloc_fail();
    sums->entries = alloc_zeroed(sums->count * sums->limbs, sizeof(mp_limb_t));
    for (size_t node = first; node < end; node++)
        for (uint32_t value = 0; value <= 1; value++) {
            const struct spread here = paths->spreads[node], there = branch(paths, node, value);
            if (there.size)
                add_counts(sums, here.first + there.low - here.low, sums + 1, there);
        }
}

static void drop_layer(struct paths *paths, size_t layer)
{
    if (layer % CHECKPOINT && layer < paths->diagram.cells.count) {
        free(paths->layers[layer].entries);
        paths->layers[layer].entries = NULL;
    }
}

/* Makes sure that a layer has its counts, at the cost of those that were restored before. */
static void restore_layer(struct paths *paths, size_t layer)
{
    if (paths->layers[layer].entries)
        return;
    for (size_t i = 1; paths->restored != SIZE_MAX && i < CHECKPOINT; i++)
        drop_layer(paths, paths->restored + i);
    paths->restored = layer - layer % CHECKPOINT;
    size_t kept = layer;
    while (!paths->layers[kept].entries)
        kept++;
    while (--kept > paths->restored)
        count_layer(paths, kept);
}

struct paths paths_new(struct diagram diagram, bool by_mines, size_t bytes)
{
    const size_t layers = diagram.cells.count;
    struct paths paths = {diagram, by_mines, alloc_zeroed(diagram.nodes, sizeof(struct spread)),
                          alloc_array(layers + 1, sizeof(struct path_counts)), SIZE_MAX};
    assert(!diagram.too_wide && first_node(&diagram, layers) == diagram.nodes - 1);
    paths.spreads[diagram.nodes - 1].size = 1;
    paths.layers[layers] = (struct path_counts){alloc_array(1, sizeof(mp_limb_t)), 1, 1};
    paths.layers[layers].entries[0] = 1;
    for (size_t layer = layers, taken = 0; layer--;) {
        count_layer(&paths, layer);
        taken += paths.layers[layer].count * paths.layers[layer].limbs * sizeof(mp_limb_t);
        if (taken > bytes)
            drop_layer(&paths, layer + 1);
    }
    return paths;
}

void paths_free(struct paths *paths)
{
    for (size_t layer = 0; layer <= paths->diagram.cells.count; layer++)
        free(paths->layers[layer].entries);
    free(paths->layers);
    free(paths->spreads);
    diagram_free(&paths->diagram);
}

/* A count as a read-only integer, which is 0 outside the spread. */
static mpz_srcptr view(mpz_t integer, const struct path_counts *layer, struct spread spread,
                       size_t mines)
{
    const bool inside = mines >= spread.low && mines - spread.low < spread.size;
    return mpz_roinit_n(integer, entry(layer, inside ? spread.first + mines - spread.low : 0),
                        inside ? (mp_size_t)layer->limbs : 0);
}

void paths_count(const struct paths *paths, mpz_t *counts)
{
    const struct spread spread = paths->spreads[ROOT];
    mpz_t integer;
    for (size_t k = 0; k < spread.size; k++)
        mpz_set(counts[k], view(integer, paths->layers, spread, spread.low + k));
}

void paths_follow(struct paths *paths, size_t mines, mpz_t rank, uint8_t *layout)
{
    for (size_t layer = 0, node = ROOT; layer < paths->diagram.cells.count; layer++) {
        restore_layer(paths, layer + 1);
        mpz_t integer;
        mpz_srcptr if_safe =
            view(integer, &paths->layers[layer + 1], branch(paths, node, 0), mines);
        const bool mine = mpz_cmp(rank, if_safe) >= 0;
        if (mine) {
            mpz_sub(rank, rank, if_safe);
            mines -= paths->mine_weight;
        }
        layout[paths->diagram.cells.items[layer]] = mine;
        node = paths->diagram.next[node][mine];
    }
    assert(!mines && !mpz_sgn(rank));
}

/* A count as a double times 2 to the power `*bits`. */
static inline double leading(const struct path_counts *layer, size_t index, int *bits)
{
    const mp_limb_t *limbs = entry(layer, index);
    size_t top = layer->limbs - 1;
    while (top && !limbs[top])
        top--;
    *bits = (int)top * GMP_LIMB_BITS;
    return (double)limbs[top] + (top ? (double)limbs[top - 1] / ((double)GMP_NUMB_MAX + 1) : 0);
}

/* Moves the probability that takes one edge of a node into the next layer, and returns it. */
static double pass_on(const struct path_counts *layer, struct spread here, struct spread there,
                      const double *reached, double *next_reached)
{
    double passed = 0;
    for (size_t i = 0; i < there.size; i++) {
        const size_t from = here.first + there.low - here.low + i, to = there.first + i;
        int part_bits, whole_bits;
        const double part = leading(layer + 1, to, &part_bits);
        if (part == 0 || reached[from] == 0)
            continue;
        double fraction = part / leading(layer, from, &whole_bits);
        if (part_bits != whole_bits)
            fraction = ldexp(fraction, part_bits - whole_bits);
        const double taken = above_zero(reached[from] * fraction);
        next_reached[to] += taken;
        passed += taken;
    }
    return passed;
}

void paths_marginals(struct paths *paths, const double *mix, double *marginals)
{
    const struct diagram *diagram = &paths->diagram;
    size_t widest = 0;
    for (size_t layer = 0; layer <= diagram->cells.count; layer++)
        widest = max_size(widest, paths->layers[layer].count);
    double *space = alloc_array(2 * widest, sizeof *space);
    memcpy(space, mix, paths->layers[0].count * sizeof *mix);
    for (size_t layer = 0, node = ROOT; layer < diagram->cells.count; layer++) {
        double *now = space + layer % 2 * widest, *then = space + (1 - layer % 2) * widest;
        memset(then, 0, paths->layers[layer + 1].count * sizeof *then);
        restore_layer(paths, layer + 1);
        double sums[2] = {0};
        while (node < diagram->ends.items[layer]) {
            double batch[2] = {0};
            for (const size_t end = min_size(node + BATCH, diagram->ends.items[layer]); node < end;
                 node++)
                for (uint32_t value = 0; value <= 1; value++)
                    batch[value] += pass_on(&paths->layers[layer], paths->spreads[node],
                                            branch(paths, node, value), now, then);
            sums[0] += batch[0];
            sums[1] += batch[1];
        }
        marginals[diagram->cells.items[layer]] = marginal_of(sums[0], sums[1]);
    }
    free(space);
}
