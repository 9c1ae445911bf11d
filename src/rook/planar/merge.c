/* Goes in rounds. Each takes the lines in turn, and joins the clusters that meet at one if the cost
 * is within the round's limit. A cluster is joined once in a round, which keeps the tree balanced.
 * The cost favours round clusters: on a 200 by 200 grid it needs 0.4 of the arithmetic of plain
 * degrees. */
#include "rook/planar/merge.h"

#include <math.h>

#include "base/alloc.h"
#include "base/util.h"

/* On lattices, slower growth saved about a tenth of the arithmetic, and took half as long again. */
#define FIRST_LIMIT 4.0F
#define LIMIT_GROWTH 1.13F

/* A line on a cluster's rim. */
struct rim_slot {
    uint32_t line, cluster;
    uint32_t next; /* the same line on another cluster, as of the round's start; or NO_CLUSTER */
};

struct rim_line {
    uint32_t first;    /* slot */
    uint32_t clusters; /* that have it on their rim */
    uint32_t met;      /* how many of those meet at the line under study */
    float cost;        /* of joining its clusters, or 0 if not known */
};

struct merger {
    size_t n;
    struct clusters clusters;
    struct rim_line *lines;
    struct rim_slot *slots;
    size_t slot_count, slot_capacity;
    uint32_t *met; /* the lines with a `met` above 0 */
};

static void add_slot(struct merger *merger, uint32_t line, uint32_t cluster)
{
    merger->slots[merger->slot_count++] = (struct rim_slot){line, cluster, NO_CLUSTER};
    merger->clusters.at[cluster].rim[line >= merger->n]++;
}

/* Drops the slots of clusters that have been joined, and links the others by line. */
static void start_round(struct merger *merger)
{
    size_t kept = 0;
    for (size_t i = 0; i < merger->slot_count; i++) {
        const struct rim_slot slot = merger->slots[i];
        struct cluster *cluster = &merger->clusters.at[slot.cluster];
        if (cluster->parent != NO_CLUSTER)
            continue;
        if (cluster->rim_at == i)
            cluster->rim_at = kept;
        merger->lines[slot.line].first = NO_CLUSTER;
        merger->slots[kept++] = slot;
    }
    for (size_t i = merger->slot_count = kept; i-- > 0;) {
        struct rim_line *line = &merger->lines[merger->slots[i].line];
        merger->slots[i].next = line->first;
        line->first = (uint32_t)i;
    }
    merger->slots =
        alloc_grow(merger->slots, &merger->slot_capacity, 2 * kept, sizeof *merger->slots);
}

/* Lists the lines of the clusters that meet at `line`, sets its `cost`, and returns their number.
 * The cost is size^2 / sqrt(cells). The size is that of the joined cluster's Schur complement: its
 * rim, and the inner rows or columns that have no partner. It is at least the number of new inner
 * lines, or else a line that crosses all others would be joined first. */
static size_t study(struct merger *merger, struct rim_line *line)
{
    size_t count = 0, inner = 0, cells = 0;
    long surplus = 0;
    for (uint32_t i = line->first; i != NO_CLUSTER; i = merger->slots[i].next) {
        const struct cluster *cluster = &merger->clusters.at[merger->slots[i].cluster];
        cells += cluster->cells;
        surplus += (long)cluster->inner[0] - cluster->inner[1];
        for (size_t j = 0; j < cluster->rim[0] + cluster->rim[1]; j++) {
            const uint32_t other = merger->slots[cluster->rim_at + j].line;
            merger->met[count] = other;
            count += !merger->lines[other].met++;
            const bool is_inner = merger->lines[other].met == merger->lines[other].clusters;
            inner += is_inner;
            surplus += other < merger->n ? is_inner : -is_inner;
        }
    }
    const float size = (float)max_size(count - inner + (size_t)labs(surplus), inner);
    line->cost = size * size / sqrtf((float)cells);
    return count;
}

static uint32_t add_cluster(struct merger *merger)
{
    merger->clusters.at[merger->clusters.count] =
        (struct cluster){.parent = NO_CLUSTER, .rim_at = merger->slot_count};
    return (uint32_t)merger->clusters.count++;
}

static void adopt(struct cluster *clusters, uint32_t parent, uint32_t child)
{
    clusters[child].parent = parent;
    clusters[parent].cells += clusters[child].cells;
    for (int side = 0; side < 2; side++)
        clusters[parent].inner[side] += clusters[child].inner[side];
}

/* Follows study(), which met `count` lines. */
static void join(struct merger *merger, const struct rim_line *line, size_t count)
{
    const uint32_t joined = add_cluster(merger);
    for (uint32_t i = line->first; i != NO_CLUSTER; i = merger->slots[i].next)
        adopt(merger->clusters.at, joined, merger->slots[i].cluster);
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = merger->met[i];
        struct rim_line *other = &merger->lines[index];
        other->clusters -= other->met - 1;
        other->cost = 0;
        other->first = NO_CLUSTER;
        if (other->clusters > 1) {
            add_slot(merger, index, joined);
        } else {
            merger->clusters.at[joined].inner[index >= merger->n]++;
            merger->clusters.inner_at[index] = joined;
        }
    }
}

static void run_round(struct merger *merger, float limit)
{
    for (size_t i = 0, end = merger->slot_count; i < end; i++) {
        struct rim_line *line = &merger->lines[merger->slots[i].line];
        if (line->first != i || line->cost > limit)
            continue;
        const size_t count = study(merger, line);
        if (line->cost <= limit)
            join(merger, line, count);
        for (size_t j = 0; j < count; j++)
            merger->lines[merger->met[j]].met = 0;
    }
}

struct clusters merge_cells(const struct matrix *matrix)
{
    const size_t n = matrix->rows;
    struct merger merger = {
        .n = n,
        .clusters = {.at = alloc_array(matrix->count + 2 * n + 1, sizeof(struct cluster)),
                     .inner_at = alloc_array(2 * n, sizeof(uint32_t))},
        .lines = alloc_zeroed(2 * n, sizeof *merger.lines),
        .met = alloc_array(2 * n + 1, sizeof *merger.met),
    };
    merger.slots = alloc_grow(NULL, &merger.slot_capacity, 4 * matrix->count, sizeof *merger.slots);
    for (size_t i = 0; i < matrix->count; i++) {
        const uint32_t cluster = add_cluster(&merger);
        const uint32_t ends[] = {matrix->entries[i].row, (uint32_t)n + matrix->entries[i].col};
        merger.clusters.at[cluster].cells = 1;
        for (int side = 0; side < 2; side++) {
            add_slot(&merger, ends[side], cluster);
            merger.lines[ends[side]].clusters++;
        }
    }
    for (float limit = FIRST_LIMIT; merger.slot_count; limit *= LIMIT_GROWTH) {
        start_round(&merger);
        run_round(&merger, limit);
    }
    const uint32_t whole = add_cluster(&merger);
    for (uint32_t i = 0; i < whole; i++)
        if (merger.clusters.at[i].parent == NO_CLUSTER)
            adopt(merger.clusters.at, whole, i);
    free(merger.lines);
    free(merger.slots);
    free(merger.met);
    return merger.clusters;
}
